//! Potentials: weights that move cost between sites without changing its total.
//!
//! The **charge** of a state is scale × its cost, plus the weights of its true atoms. If the weights
//! of each atom cancel, a solution's charges add up to scale × its cost. So the sum of each site's
//! least charge, its **floor**, is a lower bound. What a state pays above the floor is its **slack**.
//! Weights may also add up to a **price** on every atom of a count, whose total is then known.
//! A potential may be about the costs of one cap instead, and then weights only that cap's sites.
//!
//! A certificate's numbers have 64 bits, costs and counts have 32, and there are fewer than 2^30
//! terms in any sum here, so no value of 128 bits overflows.

use std::collections::HashMap;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::kernel::structure::{Site, SiteId, State, Structure, least_cost};
use crate::checker::watch::Watch;

/// A balanced potential: in every solution, scale × cost = base + the sum of the slacks.
pub(crate) struct Potential {
    pub cap: Option<usize>,
    scale: i128,
    /// One weight for each atom of a site's scope. At any other site the weights are 0.
    weights: HashMap<SiteId, Vec<i64>>,
    base: i128,
}

impl Potential {
    /// Takes weights by the name of their site, and prices by the name of their count.
    pub(crate) fn new(
        structure: &Structure,
        cap: Option<usize>,
        scale: i64,
        weights: Vec<(&str, Vec<i64>)>,
        prices: &[(&str, i64)],
        watch: &Watch,
    ) -> Result<Self> {
        require!(scale >= 1, "the scale must be at least 1");
        let scale = i128::from(scale);
        let least = cap.map_or(structure.least_cost, |cap| structure.caps[cap].least_cost);
        let mut new = Self { cap, scale, weights: HashMap::new(), base: scale * least };
        let mut surplus = vec![0_i128; structure.atom_count()];
        for (name, weights) in weights {
            watch.spend(weights.len())?;
            let site = structure.site_named(name)?;
            require!(
                site.cap == cap,
                "`{name}` is not a site of the sum that this potential is about"
            );
            let (given, atoms) = (weights.len(), site.scope.len());
            require!(
                given == atoms,
                "`{name}` has {given} weights, but {atoms} atoms in its scope"
            );
            for (&atom, &weight) in site.scope.iter().zip(&weights) {
                surplus[atom] += i128::from(weight);
            }
            require!(new.weights.insert(site.id, weights).is_none(), "`{name}` is weighted twice");
            // The base so far holds the floor that this site would have with no weights.
            new.base += new.charges(&site).min().unwrap_or(0) - scale * least_cost(&site.states);
        }
        for &(name, price) in prices {
            let count = structure.count_named(name)?;
            for &atom in &count.atoms {
                surplus[atom] -= i128::from(price);
            }
            new.base -= i128::from(price) * i128::from(count.number);
        }
        match surplus.iter().position(|&surplus| surplus != 0) {
            None => Ok(new),
            Some(atom) => Err(Fault::rejected(format_args!(
                "the potential does not balance at `{}`: its weights less its prices are {}",
                structure.atom_name(atom),
                surplus[atom]
            ))),
        }
    }

    fn charges(&self, site: &Site) -> impl Iterator<Item = i128> {
        let weights = self.weights.get(&site.id).map_or(&[][..], Vec::as_slice);
        site.states.iter().map(move |&State { truths, cost }| {
            let of_true_atoms =
                weights.iter().enumerate().filter(|(place, _)| truths >> place & 1 == 1);
            let weight: i128 = of_true_atoms.map(|(_, &weight)| i128::from(weight)).sum();
            self.scale * i128::from(cost) + weight
        })
    }

    /// The slack of each state of a site, in whole units.
    pub(crate) fn slacks(&self, site: &Site, unit: i64) -> Vec<i128> {
        let charges: Vec<i128> = self.charges(site).collect();
        let floor = charges.iter().copied().min().unwrap_or(0);
        charges.into_iter().map(|charge| (charge - floor) / i128::from(unit)).collect()
    }

    pub(crate) fn weighted_sites(&self) -> impl Iterator<Item = SiteId> {
        self.weights.keys().copied()
    }

    /// Every solution costs at least this: base / scale, rounded up since costs are whole.
    pub(crate) fn bound(&self) -> i128 {
        -(-self.base).div_euclid(self.scale)
    }

    /// The most slack that a solution can have in all if it costs less than `bound`.
    pub(crate) fn room_below(&self, bound: i64) -> i128 {
        self.scale * (i128::from(bound) - 1) - self.base
    }
}
