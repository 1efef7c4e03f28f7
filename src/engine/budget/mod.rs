//! The one way to stop. Every long loop is handed a [`Budget`] and asks it, often, whether to go on.
//!
//! Asking costs one atomic load, because the clock, the interrupt, the memory and the disk are looked
//! at by a watcher on another thread. Nothing is ever abandoned: work that cannot ask, such as HiGHS,
//! runs in a child process that can be killed.

mod child;
mod watch;

use std::io::ErrorKind;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use serde::Serialize;

pub use watch::{Allowed, Meter, descendants, most_memory};

/// What ended a piece of work early. As an error, it means that the work has nothing to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    #[error("stopped at the time limit")]
    Time,
    /// A signal, or the caller's flag.
    #[error("stopped by an interrupt")]
    Interrupt,
    /// The memory limit, or the end of the machine's memory.
    #[error("stopped at the memory limit")]
    Memory,
    /// The disk limit, or a full disk.
    #[error("stopped at the disk limit, or by a full disk")]
    Disk,
    /// The effort that one step of a larger search was given.
    #[error("stopped at the limit of effort")]
    Effort,
}

impl Limit {
    /// The limit that caused an error, if one did.
    pub(crate) fn behind(error: &anyhow::Error) -> Option<Self> {
        error.chain().find_map(|cause| {
            let Some(error) = cause.downcast_ref::<std::io::Error>() else {
                return cause.downcast_ref().copied();
            };
            match error.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Some(Self::Disk),
                ErrorKind::OutOfMemory => Some(Self::Memory),
                _ => error.get_ref()?.downcast_ref().copied(),
            }
        })
    }
}

/// Limits that are counted in steps, so that a run under them repeats exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// The conflicts of each call of a SAT solver.
    pub conflicts: Option<u32>,
    /// The assignments that a search may examine in all.
    pub candidates: Option<usize>,
}

/// What a piece of work may still spend. Clones are the same budget.
#[derive(Clone, Default)]
pub struct Budget(Arc<State>);

#[derive(Default)]
struct State {
    is_spent: AtomicBool,
    reached: OnceLock<Limit>,
    deadline: Option<Instant>,
    effort: Effort,
    candidates: AtomicUsize,
    usage: Arc<watch::Usage>,
    /// The budget of which this is a part.
    whole: Option<Budget>,
}

impl Budget {
    /// For the short work that must follow a limit, such as saving the best result.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// A budget that ends with this one, and that can also be ended alone.
    pub fn part(&self, effort: Effort) -> Self {
        let (deadline, usage) = (self.0.deadline, Arc::clone(&self.0.usage));
        let whole = Some(self.clone());
        Self(Arc::new(State { deadline, effort, usage, whole, ..State::default() }))
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_spent.load(Ordering::Acquire) || self.0.whole.as_ref().is_some_and(Self::is_spent)
    }

    /// The limit that was reached, if any.
    pub fn reached(&self) -> Option<Limit> {
        self.0.whole.as_ref().and_then(Self::reached).or(self.0.reached.get().copied())
    }

    /// For work that has no partial result: `budget.check()?` leaves it at a limit.
    pub fn check(&self) -> Result<(), Limit> {
        if self.is_spent() { Err(self.reached().unwrap_or(Limit::Interrupt)) } else { Ok(()) }
    }

    /// Ends this budget and its parts. The first limit given is the one that is reported.
    pub fn end(&self, limit: Limit) {
        self.0.reached.get_or_init(|| limit);
        self.0.is_spent.store(true, Ordering::Release);
    }

    /// Turns an error that a limit caused, such as a full disk, into the end of the whole budget,
    /// so that the caller goes on to report its best result. Any other error is passed on.
    pub fn absorb<T>(&self, result: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
        match result.as_ref().err().and_then(Limit::behind) {
            Some(Limit::Effort) => self.end(Limit::Effort),
            Some(limit) => self.holder_of(limit).end(limit),
            None => return result.map(Some),
        }
        Ok(None)
    }

    /// The outermost budget, except that a part with a deadline of its own runs out of time alone.
    fn holder_of(&self, limit: Limit) -> &Self {
        let shares = |whole: &&Self| limit != Limit::Time || whole.deadline() == self.deadline();
        self.0.whole.as_ref().filter(shares).map_or(self, |whole| whole.holder_of(limit))
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.0.deadline
    }

    pub fn effort(&self) -> Effort {
        self.0.effort
    }

    /// Counts one examined assignment against the effort.
    pub fn count_candidate(&self) {
        let examined = self.0.candidates.fetch_add(1, Ordering::Relaxed) + 1;
        if self.0.effort.candidates.is_some_and(|most| examined >= most) {
            self.end(Limit::Effort);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_ends_with_its_whole_but_not_the_reverse() {
        let whole = Budget::unlimited();
        let rationed = whole.part(Effort { candidates: Some(2), ..Effort::default() });
        rationed.count_candidate();
        assert_eq!(rationed.check(), Ok(()));
        rationed.count_candidate();
        assert_eq!((rationed.check(), whole.check()), (Err(Limit::Effort), Ok(())));
        let other = whole.part(Effort::default());
        whole.end(Limit::Time);
        assert_eq!(other.check(), Err(Limit::Time));
    }

    #[test]
    fn a_full_disk_is_a_limit_and_a_missing_file_is_not() {
        let failing = |kind| Err::<(), _>(anyhow::Error::from(std::io::Error::from(kind)));
        let budget = Budget::unlimited();
        assert!(budget.absorb(failing(ErrorKind::NotFound)).is_err() && !budget.is_spent());
        assert!(budget.absorb(failing(ErrorKind::StorageFull)).unwrap().is_none());
        assert_eq!(budget.reached(), Some(Limit::Disk));
    }
}
