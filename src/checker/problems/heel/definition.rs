//! What a heel is: moves in a strip along one side of the board, repeating along it, that join in
//! pairs the straight lines which come to the strip. Cells are those of the unrolled strip, in any
//! period. `docs/formats/heel.md` has the definition.

use serde::{Deserialize, Serialize};

use crate::checker::fault::{Result, require};
use crate::checker::geometry::{
    Board, Cell, Codes, FORWARD, Leaper, crossings, each_code, opposite,
};
use crate::checker::problems::cover::Objective;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Side {
    Bottom,
    Top,
    Left,
    Right,
}

impl Side {
    /// Whether the strip repeats up the board, and not across it.
    pub(super) fn is_upright(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// How far a step leads away from this side.
    pub(super) fn rise(self, Cell(x, y): Cell) -> isize {
        match self {
            Self::Bottom => y,
            Self::Top => -y,
            Self::Left => x,
            Self::Right => -x,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Heel {
    /// One period of the strip.
    pub(super) pattern: Board,
    pub(super) side: Side,
    pub(super) leaper: Leaper,
    /// The code of the interior's that leads away from the side.
    pub(super) exit: usize,
    pub(super) rule: Joining,
    pub(super) objective: Objective,
    /// The codes of [`FORMATION`], if the rule is `boxed`.
    pub(super) formation: Option<Vec<Codes>>,
}

impl Heel {
    fn wrapped(&self, Cell(x, y): Cell) -> Cell {
        if self.side.is_upright() {
            Cell(x, y.rem_euclid(self.pattern.height()))
        } else {
            Cell(x.rem_euclid(self.pattern.width()), y)
        }
    }

    fn is_in_strip(&self, cell: Cell) -> bool {
        self.pattern.contains(self.wrapped(cell))
    }

    /// The index in the pattern of a cell of the strip.
    pub(super) fn index(&self, cell: Cell) -> usize {
        self.pattern.index(self.wrapped(cell))
    }

    /// Whether a line of the interior comes to this cell of the strip.
    pub(super) fn is_entry(&self, cell: Cell) -> bool {
        !self.is_in_strip(cell + self.leaper.step(self.exit))
    }

    /// The codes of a cell's moves that stay in the strip. One to the cell's own copy is left out,
    /// since it would be on an endless path.
    pub(super) fn inner_codes(&self, cell: Cell) -> Codes {
        let stays = |&code: &usize| {
            let end = cell + self.leaper.step(code);
            self.is_in_strip(end) && self.index(end) != self.index(cell)
        };
        each_code(self.leaper.codes()).filter(stays).fold(0, |codes, code| codes | 1 << code)
    }

    /// What forbids a cell of the pattern to have exactly these codes, if anything does.
    pub(super) fn objection(&self, cell: Cell, codes: Codes) -> Option<String> {
        let inner = self.inner_codes(cell);
        let leaving = if self.is_entry(cell) { 1 << self.exit } else { 0 };
        let breaks_a_wall = |formation: &Vec<Codes>| {
            let changed = (codes ^ formation[self.index(cell)]) & inner;
            each_code(changed).any(|code| !self.pattern.contains(cell + self.leaper.step(code)))
        };
        if codes.count_ones() != 2 {
            Some("does not have two moves".into())
        } else if codes & !inner != leaving {
            Some(format!(
                "breaks the rule that the entries, and no other cells, leave the strip, by move {}",
                self.exit
            ))
        } else if self.formation.as_ref().is_some_and(breaks_a_wall) {
            Some("does not have the formation heel's moves across the walls of the box".into())
        } else {
            None
        }
    }

    /// Whether the rule lets a path join the lines through these two entries.
    pub(super) fn may_join(&self, one: Cell, other: Cell) -> bool {
        // Only a knight's heel at the bottom has a rule about lines, which x + 2y numbers. Eight in
        // a row make two lanes of four.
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

    /// The cells of the strip with a move that could cross a move from this one.
    fn near(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let far = 2 * self.leaper.leap().1;
        let square = (-far..=far).flat_map(move |y| (-far..=far).map(move |x| cell + Cell(x, y)));
        square.filter(|&other| self.is_in_strip(other))
    }

    /// The work of looking at the cells near one.
    pub(super) fn neighbourhood(&self) -> usize {
        (4 * self.leaper.leap().1 + 1).pow(2).cast_unsigned()
    }

    fn cross(&self, (cell, code): (Cell, usize), (other, second): (Cell, usize)) -> bool {
        crossings::cross(self.leaper.step(code), other - cell, self.leaper.step(second))
    }

    /// The moves of the strip that cross this one and come later in the order of the pattern.
    /// Copies of one move never cross, so over one period this lists each crossing once.
    pub(super) fn crossed_by(&self, first: (Cell, usize)) -> impl Iterator<Item = (Cell, usize)> {
        let codes = self.leaper.codes() & FORWARD;
        self.near(first.0)
            .flat_map(move |other| each_code(codes).map(move |code| (other, code)))
            .filter(move |&second| self.cross(first, second))
            .filter(move |&(other, code)| {
                (self.index(other), code) > (self.index(first.0), first.1)
            })
            .filter(|&(other, code)| self.inner_codes(other) >> code & 1 == 1)
    }

    /// How many of the moves by which lines leave the strip cross this move of the strip.
    pub(super) fn exits_crossed(&self, first: (Cell, usize)) -> usize {
        let entries = self.near(first.0).filter(|&other| self.is_entry(other));
        entries.filter(|&entry| self.cross(first, (entry, self.exit))).count()
    }

    /// Confirms that every cell is on a path between two lines that the rule lets it join.
    pub(super) fn expect_paths(&self, codes: &[Codes]) -> Result<()> {
        let mut reached = vec![false; codes.len()];
        for start in self.pattern.cells().filter(|&cell| self.is_entry(cell)) {
            // Each cell has two moves, listed at both ends, so the walk ends at an entry.
            let (mut cell, mut back) = (start, self.exit);
            loop {
                reached[self.index(cell)] = true;
                let code = (codes[self.index(cell)] & !(1 << back)).trailing_zeros() as usize;
                if self.is_entry(cell) && code == self.exit {
                    break;
                }
                (cell, back) = (cell + self.leaper.step(code), opposite(code));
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
