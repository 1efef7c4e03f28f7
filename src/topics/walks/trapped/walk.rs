//! The walk itself. It keeps a bit per label, and a byte per move that it may have to take back.

use std::fmt;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::labels::Labels;
use super::{Numbering, Record, Summary};
use crate::board::{Cell, Leaper, opposite};
use crate::engine::budget::Budget;

const MAX_STEPS: u64 = 100_000_000;
const MAX_START: u64 = 10_u64.pow(15);
/// Below this, coordinates fit 32 bits. Only a piece that runs off along a side gets so far.
const MAX_LABEL: u64 = 10_u64.pow(18);

/// A piece, its board, and when to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Walk {
    pub leaper: Leaper,
    pub numbering: Numbering,
    pub start: u64,
    /// The trap to stop at, from 1. With none, the walk goes on to the step limit.
    pub traps: Option<u64>,
    /// The most moves to a new square. Steps back are not counted.
    pub steps: u64,
}

/// A square reached for the first time. The start comes from itself.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub from: Cell,
    pub cell: Cell,
    pub label: u64,
    pub traps_before: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Trapped,
    StepLimit,
    LabelLimit,
    /// By a limit of the budget.
    Stopped,
}

impl Walk {
    pub const DEFAULT_STEPS: u64 = 1_000_000;

    pub fn validate(&self) -> Result<()> {
        let Self { start, steps, .. } = *self;
        ensure!(start >= 1, "the start 0 is off the board, whose labels begin at 1");
        ensure!(start <= MAX_START, "the start is past the limit: its label is above 10^15");
        ensure!(steps <= MAX_STEPS, "{steps} steps are past the limit of 10^8");
        ensure!(self.traps != Some(0), "the number of traps must be at least 1");
        Ok(())
    }

    /// Walks to the end, or until the budget is spent.
    pub fn summary(&self, budget: &Budget) -> Result<Summary> {
        let (status, mut record, seen) = self.run(budget, |_| Ok(()))?;
        record.primes = seen.count_primes(budget).ok();
        let stopped =
            budget.reached().filter(|_| status == Ending::Stopped || record.primes.is_none());
        Ok(Summary { walk: *self, status, record, stopped })
    }

    /// Hands over each new square in turn. The error is the limit, if one comes before the end.
    pub(super) fn replay(
        &self,
        budget: &Budget,
        on_visit: impl FnMut(Visit) -> Result<()>,
    ) -> Result<()> {
        budget.check()?;
        self.run(budget, on_visit)?;
        Ok(budget.check()?)
    }

    fn run(
        &self,
        budget: &Budget,
        mut on_visit: impl FnMut(Visit) -> Result<()>,
    ) -> Result<(Ending, Record, Labels)> {
        self.validate()?;
        let moves: Vec<(u8, (i32, i32))> =
            self.leaper.codes().map(|code| (code, self.leaper.step(code))).collect();
        let mut seen = Labels::with_room_for(self.steps);
        let mut way_back: Vec<u8> = Vec::new();
        let (mut traps, mut strides) = (Vec::new(), Vec::new());
        let (mut cell, mut label) = (self.numbering.cell(self.start), self.start);
        let (mut visited, mut stride, mut largest) = (1, 1, label);
        seen.insert(label);
        on_visit(Visit { from: cell, cell, label, traps_before: 0 })?;

        let status = loop {
            let mut lowest = (u64::MAX, None);
            for &(code, step) in &moves {
                let next = self.numbering.label(cell.shifted(step)).unwrap_or(u64::MAX);
                if next < lowest.0 && !seen.contains(next) {
                    lowest = (next, Some(code));
                }
            }
            match lowest {
                (_, None) => {
                    traps.push(label);
                    strides.push(std::mem::take(&mut stride));
                    if Some(traps.len() as u64) == self.traps {
                        break Ending::Trapped;
                    }
                    let code = way_back.pop().expect("a search of an endless board never ends");
                    cell = cell.shifted(self.leaper.step(code));
                    label = self.numbering.label(cell).expect("the piece has been there");
                }
                _ if visited > self.steps => break Ending::StepLimit,
                _ if visited.is_multiple_of(1024) && budget.is_spent() => break Ending::Stopped,
                (next, _) if next > MAX_LABEL => break Ending::LabelLimit,
                (next, Some(code)) => {
                    let from = cell;
                    (cell, label) = (cell.shifted(self.leaper.step(code)), next);
                    (visited, stride, largest) = (visited + 1, stride + 1, largest.max(label));
                    seen.insert(label);
                    way_back.push(opposite(code));
                    on_visit(Visit { from, cell, label, traps_before: traps.len() })?;
                }
            }
        };
        let record = Record {
            squares: strides.first().copied(),
            last: traps.first().copied(),
            traps,
            strides,
            visited,
            stopped_on: label,
            largest,
            least_missed: seen.least_missing(),
            primes: None,
        };
        Ok((status, record, seen))
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.leaper {
            Leaper::KNIGHT => write!(out, "The knight")?,
            leaper => write!(out, "The leaper {leaper}")?,
        }
        write!(out, " on the {}, from {}", self.numbering, self.start)
    }
}
