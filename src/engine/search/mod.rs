//! The search that all problems share: find a solution, raise the lower bound until the two meet,
//! and have the checker verify both.
//!
//! `schedule` chooses the questions ("is there a solution this cheap?"), `decide` puts each to a
//! solver, and `state` holds what has been learnt. `cubes` and `outside` let other machines and
//! other solvers take part, and `direct` is for answers that need no solver.

mod caps;
pub mod cubes;
mod decide;
pub mod direct;
pub mod outside;
pub mod potential;
mod refutation;
mod schedule;
mod state;

use anyhow::Result;

use super::budget::Budget;
use super::encoding::Encoding;
use super::{Options, Outcome};
use state::Search;

/// Finds a best solution and proves it best, as far as the budget allows.
pub fn solve(encoding: &dyn Encoding, options: &Options, budget: &Budget) -> Result<Outcome> {
    let search = Search::new(encoding, options, budget)?;
    budget.absorb(search.run())?;
    if let Some(theorem) = search.stronger_theorem() {
        budget.absorb(search.store.cite(&theorem.claim))?;
    }
    Ok(search.conclude())
}
