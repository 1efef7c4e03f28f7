//! How a caller stops a check. Every long loop reports its work to a [`Watch`], which asks the
//! caller now and then whether to go on. A stopped check ends in a fault of its own kind, so it is
//! neither verified nor rejected.

use std::cell::Cell;

use crate::checker::fault::{Fault, Result};

/// Returns true once the check should give up, and from then on. Any thread may call it.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A unit of work is about one cell, literal or byte, so this is at most a fraction of a second.
const WORK_BETWEEN_QUESTIONS: usize = 1 << 13;

/// One thread's count of the work done since it last asked whether to stop.
pub(crate) struct Watch<'a> {
    pub stop: Stop<'a>,
    work: Cell<usize>,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(stop: Stop<'a>) -> Self {
        Self { stop, work: Cell::new(0) }
    }

    /// Counts some work. It is cheap enough for an inner loop.
    #[inline]
    pub(crate) fn spend(&self, work: usize) -> Result<()> {
        self.work.set(self.work.get().wrapping_add(work));
        if self.work.get() < WORK_BETWEEN_QUESTIONS { Ok(()) } else { self.ask() }
    }

    /// Asks the caller at once.
    #[cold]
    pub(crate) fn ask(&self) -> Result<()> {
        self.work.set(0);
        if (self.stop)() { Err(Fault::interrupted()) } else { Ok(()) }
    }
}
