//! A potential for each large cap, which turns its limit into a small allowance of slack.

use anyhow::Result;

use super::potential::Relaxation;
use super::state::Search;
use crate::engine::model::{Model, Potential};

/// A refutation has room for this many beside the potential of its cost.
const MAX_CAP_POTENTIALS: usize = 15;

impl Search<'_> {
    /// By cap, as far as the last one that has a potential.
    pub fn find_cap_potentials(&self, model: &Model) -> Result<Vec<Potential>> {
        let with_unknowns = |cap| Some((cap, self.encoding.cap_unknowns(cap)?));
        let mut found = Vec::new();
        for (cap, unknowns) in
            (0..model.caps.len()).filter_map(with_unknowns).take(MAX_CAP_POTENTIALS)
        {
            if self.is_over() {
                break;
            }
            self.announce(format!("finding a potential for {}", model.caps[cap].name));
            let alone = Model { atoms: model.atoms.clone(), ..model.of_cap(cap, true) };
            found.resize(cap, Potential::zero());
            found.push(
                Relaxation::new(&alone, &unknowns, self.options, self.budget)?.coarse(self.budget),
            );
        }
        Ok(found)
    }
}
