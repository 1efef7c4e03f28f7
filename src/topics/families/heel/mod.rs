//! Heels: repeating patterns that lead the straight lines of the interior back from an edge of the
//! board. One period is modelled, with its ends wrapped round. `models/heels.md` has the mathematics.

mod build;
mod complete;
mod spec;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

pub use spec::{HeelRows, Heels, Joining, read_heel};

use crate::board::{Board, Cell, Leaper, Move, Pattern, codes_in, opposite};
use crate::engine::encoding::{Encoding, Unknowns};
use crate::engine::model::{Atom, Constraint, Model};
use crate::engine::store::Problem;
use crate::topics::tours::Objective;

const KNIGHT: Leaper = Leaper::KNIGHT;
/// The move by which each cell of the top row goes up its line.
const UP: u8 = 6;

pub struct HeelEncoding {
    heels: Heels,
    /// One period of the strip.
    window: Board,
    /// The moves of one period, by their first cell and code.
    atoms: FxHashMap<(Cell, u8), Atom>,
    model: Model,
}

impl HeelEncoding {
    pub fn new(heels: Heels) -> Result<Self> {
        heels.validate()?;
        let window = Board::rectangle(heels.period as usize, heels.depth as usize)?;
        let mut encoding =
            Self { heels, window, atoms: FxHashMap::default(), model: Model::default() };
        let moves: Vec<Move> = encoding.moves().collect();
        encoding.atoms = moves.iter().map(|step| (step.from, step.code)).zip(0..).collect();
        encoding.model = encoding.build(&moves);
        Ok(encoding)
    }

    /// The moves inside the strip that start in the window, in the order of their atoms.
    fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let all = self
            .window
            .cells()
            .flat_map(|cell| (0..4).map(move |code| Move::new(KNIGHT, cell, code)));
        all.filter(|step| (0..self.window.height()).contains(&step.to.y))
    }

    fn wrapped(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.rem_euclid(self.window.width()), cell.y)
    }

    /// The atom of a move from any cell of the strip, unless the move leaves it.
    fn atom(&self, cell: Cell, code: u8) -> Option<Atom> {
        let step = Move::new(KNIGHT, cell, code);
        self.atoms.get(&(self.wrapped(step.from), step.code)).copied()
    }

    fn is_top(&self, cell: Cell) -> bool {
        cell.y + 1 == self.window.height()
    }

    fn decode(&self, assignment: &[bool]) -> Pattern {
        Pattern::from_fn(self.window.width(), self.window.height(), |cell| {
            let used =
                (0..8).filter(|&code| self.atom(cell, code).is_some_and(|atom| assignment[atom]));
            used.fold(u8::from(self.is_top(cell)) << UP, |bits, code| bits | 1 << code)
        })
    }

    /// The constraint that not all moves of this walk are used, if no heel may have it.
    fn forbid(&self, start: Cell, codes: &[u8]) -> Option<Constraint> {
        let mut atoms = Vec::new();
        let mut cell = start;
        for &code in codes {
            atoms.push(self.atom(cell, code)?);
            cell = cell.shifted(KNIGHT.step(code));
        }
        atoms.sort_unstable();
        atoms.dedup();
        let line = |cell: Cell| cell.x + 2 * cell.y;
        let joins_wrongly = self.is_top(start)
            && self.is_top(cell)
            && !self.heels.joining.joins(line(start), line(cell));
        let is_simple = !codes.is_empty() && atoms.len() == codes.len();
        let word: String = codes.iter().map(|code| char::from(b'0' + code)).collect();
        (is_simple && (joins_wrongly || self.wrapped(cell) == start)).then(|| Constraint {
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
        // The top row comes first, so that what is left after it lies on cycles.
        let tops = self.window.cells().filter(|&cell| self.is_top(cell));
        for start in tops.chain(self.window.cells()) {
            let mut codes = Vec::new();
            let (mut cell, mut back) = (start, if self.is_top(start) { 1 << UP } else { 0 });
            while seen.insert(self.wrapped(cell))
                && let Some(code) = codes_in(pattern.at(cell) & !back).next()
                && self.atom(cell, code).is_some()
            {
                codes.push(code);
                (cell, back) = (cell.shifted(KNIGHT.step(code)), 1 << opposite(code));
            }
            if self.forbid(start, &codes).is_some() {
                let shifts = (0..self.window.width()).step_by(self.heels.joining.stride());
                let starts = shifts.map(|shift| self.wrapped(start.shifted((shift, 0))));
                cuts.extend(starts.filter_map(|start| self.forbid(start, &codes)));
            }
        }
        cuts
    }

    fn cut_named(&self, rule: &str) -> Option<Constraint> {
        let (start, word) = rule.strip_prefix("path ")?.split_once(' ')?;
        let start = start.parse().ok().filter(|&cell| self.window.contains(cell))?;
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
