//! What a heel is: moves in a strip of bottom rows, repeating sideways, that join in pairs the
//! straight lines which come down to the strip. Cells are those of the unrolled strip, in any
//! column. `docs/formats/heel.md` has the definition.

use serde::{Deserialize, Serialize};

use crate::checker::fault::{Result, require};
use crate::checker::geometry::{
    Board, Cell, Codes, FORWARD, Leaper, crossings, each_code, opposite,
};
use crate::checker::problems::cover::Objective;

/// The code by which each cell of the top row leaves the strip, up its line.
const UP_THE_LINE: usize = 6;
/// The heel of the 2 x 2 formation, whose moves across its walls are part of the rule `boxed`.
pub(super) const FORMATION: [&str; 4] = [
    "36 46 26 26 26 26 26 26",
    "36 46 23 24 26 26 36 46",
    "02 27 25 25 26 26 56 56",
    "01 17 06 67 16 16 06 67",
];

/// Which lines a heel's paths may join. Certificates call it the `rule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Joining {
    Boxed,
    Lanes,
    Free,
}

#[derive(Clone)]
pub(crate) struct Heel {
    /// One period of the strip.
    pub(super) pattern: Board,
    pub(super) knight: Leaper,
    pub(super) rule: Joining,
    pub(super) objective: Objective,
    /// The codes of [`FORMATION`], if the rule is `boxed`.
    pub(super) formation: Option<Vec<Codes>>,
}

impl Heel {
    /// The index in the pattern of a cell of the strip.
    pub(super) fn index(&self, Cell(x, y): Cell) -> usize {
        self.pattern.index(Cell(x.rem_euclid(self.pattern.width()), y))
    }

    pub(super) fn is_top(&self, cell: Cell) -> bool {
        cell.1 == self.pattern.height() - 1
    }

    /// The codes of a cell's moves that stay in the strip.
    pub(super) fn inner_codes(&self, cell: Cell) -> Codes {
        let stays =
            |&code: &usize| (0..self.pattern.height()).contains(&(cell + self.knight.step(code)).1);
        (0..8).filter(stays).fold(0, |codes, code| codes | 1 << code)
    }

    /// What forbids a cell of the pattern to have exactly these codes, if anything does.
    pub(super) fn objection(&self, cell: Cell, codes: Codes) -> Option<&'static str> {
        let inner = self.inner_codes(cell);
        let leaving = if self.is_top(cell) { 1 << UP_THE_LINE } else { 0 };
        let breaks_a_wall = |formation: &Vec<Codes>| {
            let changed = (codes ^ formation[self.index(cell)]) & inner;
            each_code(changed).any(|code| !self.pattern.contains(cell + self.knight.step(code)))
        };
        if codes.count_ones() != 2 {
            Some("does not have two moves")
        } else if codes & !inner != leaving {
            Some("breaks the rule that the top row, and no other, leaves the strip, by move 6")
        } else if self.formation.as_ref().is_some_and(breaks_a_wall) {
            Some("does not have the formation heel's moves across the walls of the box")
        } else {
            None
        }
    }

    /// Whether the rule lets a path join the lines through these two cells of the top row.
    pub(super) fn may_join(&self, one: Cell, other: Cell) -> bool {
        // Lines are numbered by x + 2y. Eight in a row make two lanes of four.
        let [one, other] = [one, other].map(|Cell(x, y)| x + 2 * y - 4);
        let same_lanes = one.div_euclid(8) == other.div_euclid(8);
        let (low, high) = (one.min(other).rem_euclid(8), one.max(other).rem_euclid(8));
        match self.rule {
            Joining::Boxed => {
                same_lanes && matches!((low, high), (0, 5) | (1, 4) | (2, 7) | (3, 6))
            }
            Joining::Lanes => same_lanes && low < 4 && high >= 4,
            Joining::Free => true,
        }
    }

    /// The moves of one period, each as its cell and its code from 0 to 3, in the format's order.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.pattern.cells().flat_map(|cell| {
            each_code(self.inner_codes(cell) & FORWARD).map(move |code| (cell, code))
        })
    }

    /// The moves of the strip that cross this one and come later in the order of the pattern.
    /// Copies of one move are parallel, so over one period this lists each crossing once.
    pub(super) fn crossed_by(
        &self,
        (cell, code): (Cell, usize),
    ) -> impl Iterator<Item = (Cell, usize)> {
        let offsets = (-4..=4).flat_map(|y| (-2..=2).map(move |x| Cell(x, y)));
        let in_strip = move |&offset: &Cell| self.pattern.contains(Cell(0, (cell + offset).1));
        offsets.filter(in_strip).flat_map(move |offset| {
            let other = cell + offset;
            each_code(self.inner_codes(other) & FORWARD)
                .filter(move |&second| (self.index(other), second) > (self.index(cell), code))
                .filter(move |&second| {
                    crossings::cross(self.knight.step(code), offset, self.knight.step(second))
                })
                .map(move |second| (other, second))
        })
    }

    /// Confirms that every cell is on a path between two lines that the rule lets it join.
    pub(super) fn expect_paths(&self, codes: &[Codes]) -> Result<()> {
        let mut reached = vec![false; codes.len()];
        for start in self.pattern.cells().filter(|&cell| self.is_top(cell)) {
            // Each cell has two moves, listed at both ends, so the walk ends at the top row.
            let (mut cell, mut back) = (start, UP_THE_LINE);
            loop {
                reached[self.index(cell)] = true;
                let code = (codes[self.index(cell)] & !(1 << back)).trailing_zeros() as usize;
                if self.is_top(cell) && code == UP_THE_LINE {
                    break;
                }
                (cell, back) = (cell + self.knight.step(code), opposite(code));
            }
            let [first, second] = [start, cell].map(|Cell(x, y)| x + 2 * y);
            require!(
                self.may_join(start, cell),
                "the rule forbids joining lines {first} and {second}"
            );
        }
        for cell in self.pattern.cells() {
            require!(reached[self.index(cell)], "square {cell} is on no path between two lines");
        }
        Ok(())
    }
}
