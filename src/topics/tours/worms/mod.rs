//! How the window search solves a window of a knight's crossings, at which a SAT solver is slow. See
//! `models/windows.md`.
//!
//! `worm` anneals the window on a `sheet`, which keeps the crossings, while `cycles` counts the cycles.

mod cycles;
mod sheet;
mod worm;

use fastrand::Rng;

use super::CoverEncoding;
use crate::board::Cell;
use crate::engine::encoding::WindowSolver;
use crate::engine::model::Atom;
pub use cycles::{Cycles, Wiring};
pub use sheet::Sheet;
pub use worm::PENALTY;

pub struct Worms<'a> {
    pub encoding: &'a CoverEncoding,
    /// Has no moves, and says which may change.
    pub blank: Sheet,
    /// One for each tour that the sheet stands for; none for a 2-factor.
    pub wirings: Vec<Wiring>,
    /// What a cycle too many counts as, in crossings, if a window may end with one.
    pub penalty: Option<f64>,
    /// The cells on which windows are wanted, if not all are alike.
    pub centres: Vec<Cell>,
}

impl Worms<'_> {
    pub fn sheet_of(&self, assignment: &[bool]) -> Sheet {
        let mut sheet = self.blank.clone();
        for (step, _) in self.encoding.moves.iter().zip(assignment).filter(|it| *it.1) {
            sheet.toggle(sheet.spot_of(step.from), step.code);
        }
        sheet
    }
}

impl WindowSolver for Worms<'_> {
    fn centre(&self, random: &mut Rng) -> Option<Cell> {
        random.choice(&self.centres).copied()
    }

    fn solve(&self, assignment: &[bool], free: &[Atom], random: &mut Rng) -> (Vec<bool>, i64) {
        let (mut sheet, moves) = (self.sheet_of(assignment), &self.encoding.moves);
        let ends = free.iter().flat_map(|&atom| [moves[atom].from, moves[atom].to]);
        let mut spots: Vec<usize> = ends.map(|cell| sheet.spot_of(cell)).collect();
        spots.sort_unstable();
        spots.dedup();
        let (before, mut cycles) = (sheet.crossings, Cycles::new(&sheet, spots, &self.wirings));
        worm::anneal(&mut sheet, &mut cycles, self.penalty, random);
        let is_used = |&atom: &Atom| {
            sheet.words[sheet.spot_of(moves[atom].from)] >> moves[atom].code & 1 == 1
        };
        (free.iter().map(is_used).collect(), (sheet.crossings - before).into())
    }
}
