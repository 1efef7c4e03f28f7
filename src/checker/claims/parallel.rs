//! Makes independent checks on all cores. The fault reported is that of the first check that has
//! one, whichever thread gets there first.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::checker::fault::{Fault, Result};
use crate::checker::watch::{Stop, Watch};

/// Runs `job` on each number below `count`, and returns the fault of the lowest that fails.
/// A job's watch stops it when `stop` says so or a lower one has failed.
pub(crate) fn in_parallel(
    count: usize,
    stop: Stop,
    job: impl Fn(usize, &Watch) -> Result<()> + Sync,
) -> Result<()> {
    let (next, lowest_failed) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let work = || {
        let mut outcomes = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let outranked = || lowest_failed.load(Ordering::Relaxed) < number;
            if number >= count || outranked() {
                return outcomes;
            }
            let outcome = job(number, &Watch::new(&|| stop() || outranked()));
            if outcome.is_err() {
                lowest_failed.fetch_min(number, Ordering::Relaxed);
            }
            outcomes.push((number, outcome));
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(count);
    let mut outcomes = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut outcomes = work();
        outcomes.extend(workers.into_iter().filter_map(|it| it.join().ok()).flatten());
        outcomes
    });
    outcomes.sort_by_key(|(number, _)| *number);
    let finished = outcomes.len();
    outcomes.into_iter().try_for_each(|(_, outcome)| outcome)?;
    if finished != count {
        return Err(Fault::unreadable("a thread of the checker failed"));
    }
    Ok(())
}
