//! Keeps the time limit and Ctrl-C, even against a solver that will not answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Options;
use crate::engine::halt::Halt;
use crate::engine::solvers::LinearLimits;

/// How long work may go on after it is told to stop, before its thread is abandoned.
const GRACE: Duration = Duration::from_millis(700);
const STACK_BYTES: usize = 256 << 20;

#[derive(Clone)]
pub struct Limits {
    deadline: Option<Instant>,
    interrupt: Arc<AtomicBool>,
    seed: u32,
    /// Set by [`supervise`] at the deadline or the interrupt.
    pub stop: Arc<AtomicBool>,
}

impl Limits {
    pub fn starting_now(options: &Options) -> Self {
        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Self {
            deadline,
            interrupt: Arc::clone(&options.stop),
            seed: options.seed,
            stop: Arc::default(),
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Whether the deadline or the interrupt has come, for work that is not supervised.
    pub fn have_run_out(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.interrupt.load(Ordering::Relaxed)
    }

    pub fn halt(&self) -> Halt {
        let stop = Arc::clone(&self.stop);
        Arc::new(move || stop.load(Ordering::Relaxed))
    }

    pub fn linear(&self) -> LinearLimits {
        LinearLimits { deadline: self.deadline, seed: self.seed, ..LinearLimits::default() }
    }
}

/// Runs the work on a thread of its own. `None` means that it was abandoned.
pub fn supervise<T: Send + 'static>(
    limits: &Limits,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
    let thread = builder.spawn(move || drop(sender.send(work()))).ok()?;
    loop {
        if limits.have_run_out() {
            limits.stop.store(true, Ordering::Relaxed);
            return receiver.recv_timeout(GRACE).ok();
        }
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(thread.join().err()?),
        }
    }
}
