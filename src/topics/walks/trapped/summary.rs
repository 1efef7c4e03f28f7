//! What came of a walk: as the command `trapped` prints it, and as the outcome of an instance.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::{Ending, Walk};
use crate::engine::budget::{Budget, Limit};
use crate::engine::{Options, Outcome, Status};
use crate::topics::walks::abridged;

#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    #[serde(skip)]
    pub walk: Walk,
    pub status: Ending,
    #[serde(flatten)]
    pub record: Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Record {
    /// The squares visited up to the first trap, and that trap's label.
    pub squares: Option<u64>,
    pub last: Option<u64>,
    pub traps: Vec<u64>,
    /// For each trap, the squares first visited since the one before.
    pub strides: Vec<u64>,
    /// The rest is about the whole walk.
    pub visited: u64,
    pub stopped_on: u64,
    pub largest: u64,
    pub least_missed: u64,
    /// None if a limit left no time to count them.
    pub primes: Option<u64>,
}

impl Summary {
    /// Whether the walk ended as it was asked to.
    pub fn is_answer(&self) -> bool {
        let wanted = if self.walk.traps.is_some() { Ending::Trapped } else { Ending::StepLimit };
        self.status == wanted && self.stopped.is_none()
    }
}

impl Walk {
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome<Record>> {
        let summary = self.summary(budget)?;
        let mut outcome =
            Outcome::new(if summary.is_answer() { Status::Computed } else { Status::Unknown });
        if summary.is_answer() && options.proof {
            outcome
                .statements
                .extend(budget.absorb(summary.certify(options.output.as_deref(), budget))?);
            outcome.certified = !outcome.statements.is_empty();
            outcome.is_decided = outcome.certified;
        }
        outcome.stopped = budget.reached().filter(|_| !outcome.is_decided);
        Ok(outcome.map(|()| summary.record))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { walk, record, .. } = self;
        let Record { traps, visited, stopped_on, largest, least_missed, .. } = record;
        write!(out, "{walk}: ")?;
        let steps = visited - 1;
        match record.squares.zip(record.last) {
            Some((squares, last)) => writeln!(out, "trapped on {last} after {squares} squares")?,
            None => {
                writeln!(out, "not trapped in {steps} steps; whether it ever is, is undecided")?;
            }
        }
        if walk.traps != Some(1) && !traps.is_empty() {
            writeln!(out, "traps ({}): {}", traps.len(), abridged(traps, 50))?;
            writeln!(out, "strides: {}", abridged(&record.strides, 50))?;
        }
        let stop = format!("stopped on {stopped_on} at the");
        match self.status {
            Ending::StepLimit => writeln!(out, "{stop} step limit of {} (--steps)", walk.steps)?,
            Ending::LabelLimit => writeln!(out, "{stop} label limit of 10^18")?,
            Ending::Trapped | Ending::Stopped => {}
        }
        self.stopped.iter().try_for_each(|limit| writeln!(out, "{limit}, on {stopped_on}"))?;
        let primes = record.primes.map_or("not counted".into(), |count| count.to_string());
        write!(
            out,
            "visited {visited}, prime {primes}, largest {largest}, least missed {least_missed}"
        )
    }
}
