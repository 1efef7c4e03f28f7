//! The members of a family. Member t is the base tour with t more copies of a band of its columns,
//! and of the same band of rows. See sections 1 and 2 of `models/families.md`.

use crate::checker::fault::Result;
use crate::checker::geometry::{Cell, Codes, Leaper, opposite};
use crate::checker::watch::Watch;

/// The straight words `04` and `37`, as one bit per code.
const STEEP: [Codes; 2] = [0x11, 0x88];
/// The straight words `15` and `26`.
const SHALLOW: [Codes; 2] = [0x22, 0x44];
const STRAIGHT: [Codes; 4] = [0x11, 0x22, 0x44, 0x88];

/// Which two directions the straight lines of the core have. The argument needs one of these pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slope {
    Steep,
    Shallow,
}

pub(crate) struct Family {
    pub knight: Leaper,
    pub size: isize,
    pub band: isize,
    pub period: isize,
    /// The base, a 2-factor: one bit per move code, row by row from the bottom.
    words: Vec<Codes>,
    /// D: in every member, every cell of this depth or more is straight.
    pub core_depth: isize,
    pub slope: Option<Slope>,
}

impl Family {
    /// The band must lie on the board and have at least two columns.
    pub(crate) fn new(
        knight: Leaper,
        size: isize,
        words: Vec<Codes>,
        band: isize,
        period: isize,
    ) -> Self {
        let mut family =
            Self { knight, size, band, period, words, core_depth: isize::MAX, slope: None };
        let fields = [
            (&STEEP[..], Some(Slope::Steep)),
            (&SHALLOW[..], Some(Slope::Shallow)),
            (&STRAIGHT[..], None),
        ];
        for (plain, slope) in fields {
            family.core_depth = family.depth_of_core(plain);
            if family.core_depth != isize::MAX {
                family.slope = slope;
                break;
            }
        }
        family
    }

    /// The depth from which all members have only these words, or `isize::MAX` if there is none.
    fn depth_of_core(&self, plain: &[Codes]) -> isize {
        let needed = |x: isize| match x {
            _ if x < self.band => x + 1,
            _ if x >= self.band + self.period => self.size - x,
            _ => isize::MAX,
        };
        let cells = (0..self.size).flat_map(|y| (0..self.size).map(move |x| Cell(x, y)));
        cells
            .filter(|&cell| !plain.contains(&self.word(cell)))
            .map(|Cell(x, y)| needed(x).min(needed(y)))
            .fold(1, isize::max)
    }

    /// The codes of a cell of the base; none for a square off the board.
    fn word(&self, Cell(x, y): Cell) -> Codes {
        let inside = (0..self.size).contains(&x) && (0..self.size).contains(&y);
        if inside { self.words[(y * self.size + x) as usize] } else { 0 }
    }

    /// A move across one edge of the band, as its cell and code, and the cell one period away
    /// that lacks it. `None` if the seams match.
    pub(crate) fn broken_seam(&self) -> Option<(Cell, usize, Cell)> {
        for code in 0..8 {
            let Cell(dx, dy) = self.knight.step(code);
            for along in 0..self.size {
                let columns =
                    (self.band - dx..self.band).map(|x| (Cell(x, along), Cell(self.period, 0)));
                let rows =
                    (self.band - dy..self.band).map(|y| (Cell(along, y), Cell(0, self.period)));
                for (near, shift) in columns.chain(rows) {
                    let far = near + shift;
                    match [near, far].map(|cell| self.word(cell) >> code & 1) {
                        [1, 0] => return Some((near, code, far)),
                        [0, 1] => return Some((far, code, near)),
                        _ => {}
                    }
                }
            }
        }
        None
    }

    /// Member t. It is a 2-factor only if the seams match.
    pub(crate) fn member(&self, t: isize) -> Member<'_> {
        let repeated = (0..self.period * t).map(|x| self.band + x % self.period);
        let source: Vec<isize> =
            (0..self.band).chain(repeated).chain(self.band..self.size).collect();
        Member { family: self, size: source.len() as isize, source }
    }
}

pub(crate) struct Member<'a> {
    pub family: &'a Family,
    pub size: isize,
    /// φ: the column of the base that each column copies.
    source: Vec<isize>,
}

impl Member<'_> {
    pub(crate) fn word(&self, Cell(x, y): Cell) -> Codes {
        self.family.word(Cell(self.source[x as usize], self.source[y as usize]))
    }

    /// The code by which a path leaves a cell, having arrived by the step `code`.
    pub(crate) fn onward(&self, cell: Cell, code: usize) -> usize {
        (self.word(cell) & !(1 << opposite(code))).trailing_zeros() as usize
    }

    /// Follows a move of a frame cell to the next frame cell, and counts the moves on the way.
    pub(crate) fn edge(&self, Cell(x, y): Cell, code: usize) -> (Cell, isize) {
        let Cell(dx, dy) = self.family.knight.step(code);
        let (low, high) = (self.family.core_depth, self.size - 1 - self.family.core_depth);
        let in_core = (low..=high).contains(&(x + dx)) && (low..=high).contains(&(y + dy));
        let room = |at: isize, by: isize| if by > 0 { (high - at) / by } else { (low - at) / by };
        let moves = if in_core { room(x, dx).min(room(y, dy)) + 1 } else { 1 };
        (Cell(x + moves * dx, y + moves * dy), moves)
    }

    /// The number of cells on the cycle through (0, 0), and the number of edges walked.
    pub(crate) fn first_cycle(&self, watch: &Watch) -> Result<(isize, isize)> {
        let (mut cell, mut code) = (Cell(0, 0), 0);
        let (mut cells, mut edges) = (0, 0);
        loop {
            watch.spend(1)?;
            let (next, moves) = self.edge(cell, code);
            (cell, code) = (next, self.onward(next, code));
            cells += moves;
            edges += 1;
            if cell == Cell(0, 0) {
                return Ok((cells, edges));
            }
        }
    }
}
