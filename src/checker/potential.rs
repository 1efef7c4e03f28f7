//! Potentials, and the claim `potential`: every solution costs at least `bound`.
//!
//! Weights move cost between sites without changing its total, so the sum of each site's cheapest
//! state is a lower bound. What a state pays above that cheapest one is its slack.
//!
//! A certificate's numbers have 64 bits, costs and counts have 32, and there are fewer than 2^30
//! terms in any sum here, so no value of 128 bits overflows.

use serde_json::Value;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::json::{self, Object};
use crate::checker::problem;
use crate::checker::statement::{Finding, Statement};
use crate::checker::structure::{Site, State, Structure};
use crate::checker::watch::Watch;

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "problem", "bound", "potential"])?;
    let problem = claim.read("problem", |value| problem::read_any(value, watch))?;
    let bound: i64 = claim.get("bound")?;
    let (structure, _) = problem.structure(watch)?;
    let potential = claim.read("potential", |value| Potential::read(value, &structure, watch))?;
    require!(
        potential.room_below(bound) < 0,
        "the bound is {bound}, but the potential proves only {}",
        -(-potential.base).div_euclid(potential.scale)
    );
    Ok(problem.statement(Finding::EveryCostAtLeast(bound)))
}

/// A balanced potential: in every solution, scale × cost = base + the sum of the slacks.
pub(crate) struct Potential<'a> {
    structure: &'a Structure,
    scale: i128,
    /// One for each entry of [`Structure::all_scopes`].
    weights: Vec<i64>,
    floors: Vec<i128>,
    base: i128,
}

impl<'a> Potential<'a> {
    pub(crate) fn read(value: &Value, structure: &'a Structure, watch: &Watch) -> Result<Self> {
        let object = Object::new(value, &["scale", "weights", "prices"])?;
        let scale: i64 = object.get("scale")?;
        require!(scale >= 1, "the scale must be at least 1");
        let mut potential = Self {
            structure,
            scale: scale.into(),
            weights: object.read("weights", |value| read_weights(value, structure, watch))?,
            floors: Vec::new(),
            base: 0,
        };

        let mut surplus = vec![0_i128; structure.atom_count()];
        for (&atom, &weight) in structure.all_scopes().iter().zip(&potential.weights) {
            surplus[atom] += i128::from(weight);
        }
        for (name, price) in object.read_optional("prices", json::entries)?.into_iter().flatten() {
            let count = &structure.counts()[structure.count_named(name)?];
            let price = i128::from(json::convert::<i64>(price).map_err(|fault| fault.at(name))?);
            for &atom in &count.atoms {
                surplus[atom] -= price;
            }
            potential.base -= price * i128::from(count.number);
        }
        if let Some(atom) = surplus.iter().position(|&surplus| surplus != 0) {
            return Err(Fault::rejected(format_args!(
                "the potential does not balance at `{}`: its weights less its prices are {}",
                structure.atom_name(atom),
                surplus[atom]
            )));
        }

        for site in 0..structure.site_count() {
            watch.spend(1)?;
            let states = structure.states(site).iter();
            let floor = states.map(|&state| potential.charge(site, state)).min().unwrap_or(0);
            potential.floors.push(floor);
            potential.base += floor;
        }
        Ok(potential)
    }

    fn charge(&self, site: Site, state: State) -> i128 {
        let weights = self.weights[self.structure.span(site)].iter().enumerate();
        let of_true_atoms = weights.filter(|(place, _)| state.truths >> place & 1 == 1);
        let weight: i128 = of_true_atoms.map(|(_, &weight)| i128::from(weight)).sum();
        self.scale * i128::from(state.cost) + weight
    }

    pub(crate) fn slack(&self, site: Site, state: State) -> i128 {
        self.charge(site, state) - self.floors[site]
    }

    /// The most slack that a solution can have in all if it costs less than `bound`.
    pub(crate) fn room_below(&self, bound: i64) -> i128 {
        self.scale * (i128::from(bound) - 1) - self.base
    }
}

fn read_weights(value: &Value, structure: &Structure, watch: &Watch) -> Result<Vec<i64>> {
    let mut weights = vec![0; structure.all_scopes().len()];
    for (name, listed) in json::entries(value)? {
        watch.spend(1)?;
        let span = structure.span(structure.site_named(name)?);
        let listed: Vec<i64> = json::convert(listed).map_err(|fault| fault.at(name))?;
        require!(
            listed.len() == span.len(),
            "`{name}` has {} weights, but {} atoms in its scope",
            listed.len(),
            span.len()
        );
        weights[span].copy_from_slice(&listed);
    }
    Ok(weights)
}
