//! Weights that cancel over every solution, and so turn the objective into a small allowance of slack.

use super::{Model, State};

/// Says which unknown gives an atom its weight: it is `sign` times that unknown at the first site
/// that holds the atom, and the opposite at the second. Atoms that share an unknown keep the
/// search for a potential small, and the result symmetric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tie {
    pub unknown: usize,
    pub sign: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Potential {
    pub scale: i64,
    /// By site, then by position in its scope. A missing weight is 0.
    pub weights: Vec<Vec<i64>>,
    /// By count. A missing price is 0.
    pub prices: Vec<i64>,
    /// By cap, a potential for its costs. A missing one is zero.
    pub caps: Vec<Self>,
}

impl Potential {
    /// The potential whose slacks are the plain costs.
    pub const fn zero() -> Self {
        Self { scale: 1, weights: Vec::new(), prices: Vec::new(), caps: Vec::new() }
    }

    pub fn charge(&self, site: usize, state: State) -> i64 {
        let weights = self.weights.get(site).into_iter().flatten().enumerate();
        let added: i64 = weights.filter(|&(at, _)| state.holds(at)).map(|(_, weight)| weight).sum();
        self.scale * i64::from(state.cost) + added
    }

    pub fn floor(&self, model: &Model, site: usize) -> i64 {
        model.sites[site].states.iter().map(|&state| self.charge(site, state)).min().unwrap_or(0)
    }

    /// The slack of each state of a site.
    pub fn slacks(&self, model: &Model, site: usize) -> Vec<i64> {
        let states = model.sites[site].states.iter();
        let charges: Vec<i64> = states.map(|&state| self.charge(site, state)).collect();
        let floor = charges.iter().copied().min().unwrap_or(0);
        charges.into_iter().map(|charge| charge - floor).collect()
    }

    /// Scale times cost, in a solution with no slack.
    pub fn base(&self, model: &Model) -> i64 {
        let floors: i64 = (0..model.sites.len()).map(|site| self.floor(model, site)).sum();
        let priced = model.counts.iter().zip(&self.prices);
        floors - priced.map(|(count, price)| price * count.number as i64).sum::<i64>()
    }

    /// No solution costs less than this.
    pub fn bound(&self, model: &Model) -> i64 {
        (self.base(model) + self.scale - 1).div_euclid(self.scale)
    }

    /// The total slack of a solution that costs `cost`.
    pub fn allowance(&self, model: &Model, cost: i64) -> i64 {
        self.scale * cost - self.base(model)
    }
}
