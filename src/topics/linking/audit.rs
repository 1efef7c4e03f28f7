//! The audit of a polygon that somebody says is a simple linking. A true one is confirmed by the
//! checker; for a false one, each wrong move is named, and any misprint that would explain it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::polygon::sides;
use super::{LinkDetails, Linking, Polygon, Subproblem};
use crate::board::{Cell, Move, Pseudotour};
use crate::engine::budget::Budget;
use crate::engine::search::direct;
use crate::engine::store::{self, Claim, Witness};
use crate::engine::{Options, Outcome, Status};

/// Looking for a misprinted square takes time quadratic in the polygon's length.
const LONGEST_TO_REPAIR: usize = 200;

/// Squares in order round a polygon. Its first move may be deleted or inserted.
#[derive(Clone, Debug)]
pub(crate) struct WrittenPolygon(Vec<Cell>);

impl FromStr for WrittenPolygon {
    type Err = Error;

    /// Reads `c8e7f5e3`, `c8 e7 f5 e3` or `(c8-e7, f5-e3)`, with or without the start repeated.
    fn from_str(text: &str) -> Result<Self> {
        let mut cells = Vec::new();
        for mut word in text.split(|mark: char| !mark.is_alphanumeric()) {
            while !word.is_empty() {
                let rank = word.trim_start_matches(|mark: char| !mark.is_ascii_digit());
                let rest = rank.trim_start_matches(|mark: char| mark.is_ascii_digit());
                let square = &word[..word.len() - rest.len()];
                let cell = Cell::from_algebraic(square);
                cells.push(cell.with_context(|| format!("{square:?} is not a square such as b3"))?);
                word = rest;
            }
        }
        if cells.len() % 2 == 1 && cells.first() == cells.last() {
            cells.pop();
        }
        ensure!(!cells.is_empty(), "list the polygon's squares in order, as in c8e7f5e3g4e5c6a7");
        Ok(Self(cells))
    }
}

/// Why a polygon is not a simple linking.
#[derive(Debug, Serialize)]
pub struct Mistakes {
    valid: bool,
    problems: Vec<String>,
    repairs: Vec<String>,
}

impl fmt::Display for Mistakes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "not a simple linking")?;
        self.problems.iter().chain(&self.repairs).try_for_each(|line| writeln!(out, "{line}"))
    }
}

impl WrittenPolygon {
    /// Has the checker verify the linking, and saves it; or else says what is wrong with it.
    pub fn audit(
        &self,
        pseudotour: &Pseudotour,
        options: &Options,
        budget: &Budget,
    ) -> Result<Result<Outcome<LinkDetails>, Mistakes>> {
        let polygon = match self.linking(pseudotour) {
            Ok(polygon) => polygon,
            Err(problems) => {
                return Ok(Err(Mistakes {
                    valid: false,
                    problems,
                    repairs: self.repairs(pseudotour),
                }));
            }
        };
        let tour = polygon.apply(pseudotour.cover());
        let problem = Linking::of(pseudotour).problem(Subproblem::Simple);
        let claim = Claim::Witness(Witness::of_cover(&problem, 0, &tour));
        // A folder that has a linking already keeps it, so this one is verified apart.
        let statements = vec![store::verify(&claim, None, budget)?];
        let (witness, status) = (claim.witness().cloned(), Status::of(Some(0), 0, true));
        direct::attempt(problem, true, options, budget, |_| Ok(Some(claim)))?;
        let outcome = Outcome { certified: true, statements, witness, ..Outcome::new(status) };
        let (polygon, details) = (Some(polygon), LinkDetails::of(pseudotour, &tour));
        Ok(Ok(outcome.map(|()| LinkDetails { valid: true, exchanged: None, polygon, ..details })))
    }

    /// The linking, or else every fault.
    fn linking(&self, pseudotour: &Pseudotour) -> Result<Polygon, Vec<String>> {
        let cover = pseudotour.cover();
        let mut seen = FxHashSet::default();
        let mut faults = Vec::new();
        for &cell in &self.0 {
            if !cover.board().contains(cell) {
                faults.push(format!("{cell} is not on the board"));
            } else if !seen.insert(cell) {
                faults.push(format!("the polygon passes through {cell} twice"));
            }
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let moves = || sides(&self.0).map(|(from, to)| Move::between(cover.leaper(), from, to));
        let used =
            |phase| moves().skip(phase).step_by(2).flatten().filter(|&m| cover.has(m)).count();
        let phase = usize::from(used(1) > used(0));
        let mut opened = FxHashMap::default();
        for (place, ((from, to), step)) in sides(&self.0).zip(moves()).enumerate() {
            let fault = match (step.map(|step| cover.has(step)), place % 2 == phase) {
                (None, _) => format!("is not a move of the leaper {}", cover.leaper()),
                (Some(false), true) => "is to be deleted, but no circuit has it".into(),
                (Some(true), false) => "is to be inserted, but a circuit has it already".into(),
                (Some(false), false) => continue,
                (Some(true), true) => {
                    match opened.insert(pseudotour.circuit_of(from), (from, to)) {
                        Some((a, b)) => {
                            format!("is deleted from the circuit that also loses {a}-{b}")
                        }
                        None => continue,
                    }
                }
            };
            faults.push(format!("move {}, {from}-{to}, {fault}", place + 1));
        }
        let (count, length) = (pseudotour.circuit_count(), self.0.len());
        if length != 2 * count {
            faults.push(format!("it has {length} moves, and {count} circuits need {}", 2 * count));
        }
        let touched: FxHashSet<_> =
            self.0.iter().map(|&cell| pseudotour.circuit_of(cell)).collect();
        if let Some(missed) = (0..count).find(|circuit| !touched.contains(circuit)) {
            let (start, _) = pseudotour.starts()[missed];
            faults.push(format!("it does not meet the circuit through {start}"));
        }
        let mut cells = self.0.clone();
        cells.rotate_left(phase);
        if faults.is_empty() { Ok(Polygon::new(cells)) } else { Err(faults) }
    }

    /// The changes of one square that make this a linking.
    fn repairs(&self, pseudotour: &Pseudotour) -> Vec<String> {
        let (board, leaper) = (pseudotour.cover().board(), pseudotour.cover().leaper());
        let length = if self.0.len() <= LONGEST_TO_REPAIR { self.0.len() } else { 0 };
        let mut repairs = Vec::new();
        for place in 0..length {
            for (_, meant) in board.neighbours(leaper, self.0[(place + 1) % length]) {
                let mut changed = self.clone();
                changed.0[place] = meant;
                if changed.linking(pseudotour).is_ok() {
                    repairs.push(format!("it is one with {meant} in place of {}", self.0[place]));
                }
            }
        }
        repairs
    }
}
