//! A second counter, for a potential whose weights are too fine to count exactly. Each site's slack
//! is rounded down to a unit. That rules out no solution, and may still guide a solver well.

use anyhow::Result;

use super::{Formula, Tally};
use crate::engine::budget::Budget;
use crate::engine::model::{Model, Potential, State};

impl Formula {
    pub fn add_rounded(
        &mut self,
        model: &Model,
        (potential, unit): (&Potential, i64),
        at_most: i64,
        budget: &Budget,
    ) -> Result<()> {
        let mut rounded = Model {
            sites: model.sites.clone(),
            regions: model.regions.clone(),
            ..Model::default()
        };
        for (index, site) in rounded.sites.iter_mut().enumerate() {
            let states = site.states.iter().zip(potential.slacks(model, index));
            site.states = states
                .map(|(&state, slack)| State { cost: (slack / unit) as i32, ..state })
                .collect();
        }
        let (tally, allowance) =
            (self.tallies.len(), potential.allowance(model, at_most).div_euclid(unit));
        let order = std::mem::take(&mut self.order);
        self.add_sites(&rounded, &Potential::zero(), Some(allowance), budget)?;
        (self.tallies[tally], self.order) = (Tally::Rounded { unit }, order);
        Ok(())
    }
}
