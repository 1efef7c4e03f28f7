//! The search that all problems share: find a solution, raise the lower bound until the two meet,
//! and have the checker verify both.
//!
//! `schedule` chooses the questions ("is there a solution this cheap?"), `decide` puts each to a
//! solver, and `state` holds what has been learnt. `potential` and `patches` give lower bounds, and
//! `improve` betters the solution by `windows`. `cubes` and `outside` let other machines and other
//! solvers take part, and `direct` is for answers that need no solver. `again` refutes a bound that is
//! known already, for export.

pub mod again;
mod caps;
pub mod cubes;
mod decide;
pub mod direct;
mod improve;
pub mod outside;
pub mod part;
mod patches;
pub mod potential;
mod refutation;
mod schedule;
mod state;
pub mod windows;

use anyhow::Result;

use super::budget::Budget;
use super::encoding::Encoding;
use super::{Options, Outcome};
pub use state::Search;

/// Finds a best solution and proves it best, as far as the budget allows.
pub fn solve(encoding: &dyn Encoding, options: &Options, budget: &Budget) -> Result<Outcome> {
    solve_by(encoding, options, budget, Search::run)
}

/// As [`solve`], for a subject that chooses the questions itself.
pub fn solve_by<'a>(
    encoding: &'a dyn Encoding,
    options: &'a Options,
    budget: &'a Budget,
    schedule: impl FnOnce(&Search<'a>) -> Result<()>,
) -> Result<Outcome> {
    let search = Search::new(encoding, options, budget)?;
    budget.absorb(schedule(&search))?;
    if let Some(theorem) = search.stronger_theorem() {
        budget.absorb(search.store.cite(&theorem.claim))?;
    }
    Ok(search.conclude())
}

/// Runs `work` on this many threads at once, giving each its number.
fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        let workers: Vec<_> = (0..threads.max(1)).map(|it| scope.spawn(move || work(it))).collect();
        let joined = workers.into_iter().map(std::thread::ScopedJoinHandle::join);
        joined.map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}
