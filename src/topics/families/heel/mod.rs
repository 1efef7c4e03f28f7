//! Heels: repeating patterns that lead the straight lines of the interior back from an edge of the
//! board. One period is modelled, with its ends wrapped round. `models/heels.md` has the mathematics.

mod build;
mod complete;
mod spec;
mod strip;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

pub use spec::{HeelRows, Heels, Joining, SavedHeel, read_heel};
pub use strip::{Direction, Side, Strip};

use crate::board::{Cell, Move, Pattern, codes_in, opposite};
use crate::engine::encoding::{Encoding, Unknowns};
use crate::engine::model::{Atom, Constraint, Model};
use crate::engine::store::Problem;
use crate::topics::tours::Objective;

pub struct HeelEncoding {
    heels: Heels,
    strip: Strip,
    /// The moves of one period, by their first cell and code.
    atoms: FxHashMap<(Cell, u8), Atom>,
    model: Model,
}

impl HeelEncoding {
    pub fn new(heels: Heels) -> Result<Self> {
        let strip = heels.strip()?;
        let mut encoding =
            Self { heels, strip, atoms: FxHashMap::default(), model: Model::default() };
        let moves: Vec<Move> = encoding.moves().collect();
        encoding.atoms = moves.iter().map(|step| (step.from, step.code)).zip(0..).collect();
        encoding.model = encoding.build(&moves);
        Ok(encoding)
    }

    /// The moves inside the strip that start in the window, in the order of their atoms.
    fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let Strip { leaper, ref window, .. } = self.strip;
        let codes = leaper.codes().filter(|&code| code < 4);
        let all = window
            .cells()
            .flat_map(move |cell| codes.clone().map(move |code| Move::new(leaper, cell, code)));
        // A move from a cell to its own copy would make an endless path.
        all.filter(|step| self.strip.contains(step.to) && self.strip.wrapped(step.to) != step.from)
    }

    /// The atom of a move from any cell of the strip, unless the move leaves it.
    fn atom(&self, cell: Cell, code: u8) -> Option<Atom> {
        let step = Move::new(self.strip.leaper, cell, code);
        self.atoms.get(&(self.strip.wrapped(step.from), step.code)).copied()
    }

    fn decode(&self, assignment: &[bool]) -> Pattern {
        Pattern::from_fn(self.strip.window.width(), self.strip.window.height(), |cell| {
            let used =
                (0..8).filter(|&code| self.atom(cell, code).is_some_and(|atom| assignment[atom]));
            used.fold(self.strip.given(cell), |bits, code| bits | 1 << code)
        })
    }

    /// The constraint that not all moves of this walk are used, if no heel may have it.
    fn forbid(&self, start: Cell, codes: &[u8]) -> Option<Constraint> {
        let mut atoms = Vec::new();
        let mut cell = start;
        for &code in codes {
            atoms.push(self.atom(cell, code)?);
            cell = cell.shifted(self.strip.leaper.step(code));
        }
        atoms.sort_unstable();
        atoms.dedup();
        let line = |cell: Cell| cell.x + 2 * cell.y;
        let joins_wrongly = self.strip.is_entry(start)
            && self.strip.is_entry(cell)
            && !self.heels.joining.joins(line(start), line(cell));
        let is_simple = !codes.is_empty() && atoms.len() == codes.len();
        let word: String = codes.iter().map(|code| char::from(b'0' + code)).collect();
        (is_simple && (joins_wrongly || self.strip.wrapped(cell) == start)).then(|| Constraint {
            literals: atoms.into_iter().map(|atom| (atom, false)).collect(),
            rule: format!("path {},{} {word}", start.x, start.y),
        })
    }
}

impl Encoding for HeelEncoding {
    fn problem(&self) -> Problem {
        Problem::new(&spec::Stated::Heel(self.heels))
    }

    fn model(&self) -> &Model {
        &self.model
    }

    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint> {
        let pattern = self.decode(assignment);
        let mut seen = FxHashSet::default();
        let mut cuts = Vec::new();
        // The entries come first, so that what is left after them lies on cycles.
        let entries = self.strip.window.cells().filter(|&cell| self.strip.is_entry(cell));
        for start in entries.chain(self.strip.window.cells()) {
            let mut codes = Vec::new();
            let (mut cell, mut back) = (start, self.strip.given(start));
            while seen.insert(self.strip.wrapped(cell))
                && let Some(code) = codes_in(pattern.at(cell) & !back).next()
                && self.atom(cell, code).is_some()
            {
                codes.push(code);
                (cell, back) = (cell.shifted(self.strip.leaper.step(code)), 1 << opposite(code));
            }
            if self.forbid(start, &codes).is_some() {
                let shifts = (0..self.strip.period).step_by(self.heels.joining.stride());
                let starts = shifts
                    .map(|shift| self.strip.wrapped(start.shifted(self.strip.side.step(shift, 0))));
                cuts.extend(starts.filter_map(|start| self.forbid(start, &codes)));
            }
        }
        cuts
    }

    fn cut_named(&self, rule: &str) -> Option<Constraint> {
        let (start, word) = rule.strip_prefix("path ")?.split_once(' ')?;
        let start = start.parse().ok().filter(|&cell| self.strip.window.contains(cell))?;
        let codes: Option<Vec<u8>> =
            word.chars().map(|digit| Some(digit.to_digit(8)? as u8)).collect();
        self.forbid(start, &codes?)
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        self.decode(assignment).rows().into()
    }

    fn unknowns(&self) -> Option<Unknowns> {
        (self.heels.objective == Objective::Turns).then(|| Unknowns::free(&self.model))
    }
}
