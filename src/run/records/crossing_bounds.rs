//! The lower bounds on crossings that hold for every size.

use anyhow::Result;
use serde::Serialize;

use super::library;
use crate::engine::Theorem;
use crate::engine::budget::Budget;
use crate::topics::tiles::{CrossingBound, CrossingsClaim};

/// A verified lower bound on the crossings of every 2-factor, and so of every closed tour.
#[derive(Clone, Debug, Serialize)]
pub struct CrossingBoundRecord {
    #[serde(flatten)]
    pub bound: CrossingBound,
    pub text: String,
    pub source: String,
}

/// All the built-in ones, each verified now.
pub fn crossing_bounds(budget: &Budget) -> Result<Vec<CrossingBoundRecord>> {
    let verified = |claim: library::BuiltIn<CrossingsClaim>| {
        let statement = claim.verify(budget)?;
        let bound = CrossingBound::of(&statement)?;
        Ok(CrossingBoundRecord { bound, text: statement.text, source: claim.source })
    };
    library::claims("bounds")?.into_iter().map(verified).collect()
}

/// The strongest of them for the n x n board, for a search to cite.
pub(super) fn best_crossing_theorem(size: usize, budget: &Budget) -> Result<Option<Theorem>> {
    let mut theorems = Vec::new();
    for claim in library::claims::<CrossingsClaim>("bounds")? {
        let statement = claim.verify(budget)?;
        if let Some(least_cost) = CrossingBound::of(&statement)?.at(size) {
            let claim = serde_json::to_value(claim.content)?;
            theorems.push(Theorem { claim, statement, least_cost });
        }
    }
    Ok(theorems.into_iter().max_by_key(|theorem| theorem.least_cost))
}
