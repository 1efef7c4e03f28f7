//! The loops that all problems share: find a solution, tighten the bound, and have both checked.

pub mod cubes;
mod decide;
pub mod direct;
pub mod ledger;
mod options;
mod outcome;
pub mod outside;
mod potential;
mod refutation;
mod schedule;
mod state;
mod supervise;

use std::sync::Arc;

use anyhow::Result;

pub use options::{HeadStart, Options, Progress};
pub use outcome::{Outcome, Status};
pub use supervise::{Limits, supervise};

use super::encoding::Problem;
use state::Search;

/// Finds a best solution and proves it best, as far as the options allow.
pub fn solve(problem: Arc<dyn Problem>, options: &Options) -> Result<Outcome> {
    let limits = Limits::starting_now(options);
    let search = Arc::new(Search::new(problem, options.clone(), limits.clone())?);
    let worker = Arc::clone(&search);
    let ended = supervise(&limits, move || worker.run());
    let outcome = search.conclude();
    ended.transpose()?;
    Ok(outcome)
}
