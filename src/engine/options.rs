//! How a caller wants a question answered: with which solver, within which limits, and saved where.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::budget::{Allowed, Budget};
use super::solvers::Solver;
use super::store::{Claim, Witness};
use crate::checker::Statement;

/// How to search. Start from [`Options::default`] and change what you need.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The solver that searches. Refutations are certified with CaDiCaL whichever it is.
    pub solver: Solver,
    /// When to give up and report the best result so far.
    pub time_limit: Option<Duration>,
    /// Gives up likewise once this process and its solvers hold this many bytes of memory. By
    /// default that is nine tenths of the machine's.
    pub memory_limit: Option<u64>,
    /// Gives up likewise once this many bytes have been added to the disk.
    pub disk_limit: Option<u64>,
    /// All cores by default. With one thread and one seed, a run repeats exactly.
    pub threads: usize,
    /// The seed of every random choice.
    pub seed: u32,
    /// Whether to certify refutations. Tours are always checked.
    pub proof: bool,
    /// A folder for the certificate. A certificate already there is checked and built on.
    pub output: Option<PathBuf>,
    /// Set this, from any thread, to stop with the best result so far.
    pub stop: Arc<AtomicBool>,
    pub(crate) progress: Arc<dyn Fn(&Progress) + Send + Sync>,
    /// Use none of the built-in records, so that the search alone gives the answer.
    pub from_scratch: bool,
    /// Give the windows all the time while they gain, and a proof only what is left.
    pub(crate) is_improving: bool,
    pub(crate) head_start: HeadStart,
    /// The search ends once no solution can cost less than this.
    pub(crate) ceiling: Option<i64>,
}

/// What is remembered of an earlier run, as in a recipe. Only the theorem is trusted.
#[derive(Clone, Debug, Default)]
pub struct HeadStart {
    pub witnesses: Vec<Witness>,
    /// The cost that no solution was found to beat.
    pub bound: Option<i64>,
    pub cuts: Vec<String>,
    pub theorem: Option<Theorem>,
    /// A lower bound for the checker to verify, unless one as high is known.
    pub proof: Option<Claim>,
}

/// A claim about many problems, this one among them, that the checker has just verified.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub claim: serde_json::Value,
    pub statement: Statement,
    /// The lower bound that it gives this problem.
    pub least_cost: i64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            time_limit: None,
            memory_limit: None,
            disk_limit: None,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            seed: 0,
            proof: true,
            output: None,
            stop: Arc::default(),
            progress: Arc::new(|_| ()),
            from_scratch: false,
            is_improving: false,
            head_start: HeadStart::default(),
            ceiling: None,
        }
    }
}

impl Options {
    /// Has `report` called whenever the work moves on. That can be very often, and on any thread.
    pub fn on_progress(&mut self, report: impl Fn(&Progress) + Send + Sync + 'static) {
        self.progress = Arc::new(report);
    }

    /// Runs `work` under these limits, which start now. Nothing else reads them.
    pub(crate) fn with_budget<T: Send>(
        &self,
        work: impl FnOnce(&Budget) -> anyhow::Result<T> + Send,
    ) -> anyhow::Result<T> {
        let (time, memory, disk) = (self.time_limit, self.memory_limit, self.disk_limit);
        Budget::spend(Allowed { time, memory, disk, interrupt: &self.stop }, work)
    }

    /// Reports a stage of work that has no best value or bound to show.
    pub(crate) fn announce(&self, stage: impl Into<String>) {
        (self.progress)(&Progress { stage: stage.into(), best: None, bound: None });
    }
}

/// What a long piece of work is doing, and what it has so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, in words that may change between releases.
    pub stage: String,
    /// The value of the best solution.
    pub best: Option<i64>,
    /// No solution is better than this, by the solver's word.
    pub bound: Option<i64>,
}

impl fmt::Display for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in [("best", self.best), ("bound", self.bound)] {
            if let Some(value) = value {
                write!(out, "{name} {value}, ")?;
            }
        }
        write!(out, "{}", self.stage)
    }
}
