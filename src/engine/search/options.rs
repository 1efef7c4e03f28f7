use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::Value;

use crate::engine::solvers::Solver;

/// How to search. Start from [`Options::default`] and change what you need.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The solver that searches. Refutations are certified with CaDiCaL whichever it is.
    pub solver: Solver,
    /// When to give up and report the best result so far.
    pub time_limit: Option<Duration>,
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
    /// A limit on the conflicts of every SAT call, for a search that need not finish.
    pub(crate) effort: Option<u32>,
    pub(crate) progress: Arc<dyn Fn(&Progress) + Send + Sync>,
    pub(crate) head_start: HeadStart,
    /// The search ends once no solution can cost less than this.
    pub(crate) ceiling: Option<i64>,
}

/// What a recipe remembers of an earlier run. None of it is trusted.
#[derive(Clone, Debug, Default)]
pub struct HeadStart {
    pub witnesses: Vec<Value>,
    /// The cost that no solution was found to beat.
    pub bound: Option<i64>,
    pub cuts: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            time_limit: None,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            seed: 0,
            proof: true,
            output: None,
            stop: Arc::default(),
            effort: None,
            progress: Arc::new(|_| ()),
            head_start: HeadStart::default(),
            ceiling: None,
        }
    }
}

pub struct Progress {
    pub stage: String,
    pub best: Option<i64>,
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
