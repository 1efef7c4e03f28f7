//! The members of a family. Member t is the base with t more copies of each band of its columns, and
//! of the same bands of rows. See sections 1 and 2 of `models/families.md`.

use crate::checker::fault::Result;
use crate::checker::geometry::{Cell, Codes, Leaper, is_turn, opposite};
use crate::checker::watch::Watch;

pub(crate) struct Family {
    pub knight: Leaper,
    pub size: isize,
    /// The first column of each band, from the left.
    pub bands: Vec<isize>,
    pub width: isize,
    /// The base, a 2-factor: one bit per move code, row by row from the bottom.
    words: Vec<Codes>,
    /// D: in every member, every cell of this depth or more is straight.
    pub core_depth: Option<isize>,
}

impl Family {
    /// The bands must lie on the board in order, apart, and have at least two columns each.
    pub(crate) fn new(
        knight: Leaper,
        size: isize,
        words: Vec<Codes>,
        bands: Vec<isize>,
        width: isize,
    ) -> Self {
        let needed = |x: isize| match x {
            _ if x < bands[0] => x + 1,
            _ if x >= bands[bands.len() - 1] + width => size - x,
            _ => isize::MAX,
        };
        let turns = (0..).zip(&words).filter(|&(_, &word)| is_turn(word));
        let depths = turns.map(|(index, _)| needed(index % size).min(needed(index / size)));
        let core_depth = depths.max().filter(|&depth| depth != isize::MAX);
        Self { knight, size, bands, width, words, core_depth }
    }

    /// The codes of a cell of the base; none for a square off the board.
    fn word(&self, Cell(x, y): Cell) -> Codes {
        let inside = (0..self.size).contains(&x) && (0..self.size).contains(&y);
        if inside { self.words[(y * self.size + x) as usize] } else { 0 }
    }

    /// A move across one edge of a band, as its cell and code, and the cell one width away
    /// that lacks it. `None` if the seams match.
    pub(crate) fn broken_seam(&self) -> Option<(Cell, usize, Cell)> {
        for (band, code) in self.bands.iter().flat_map(|&band| (0..8).map(move |code| (band, code)))
        {
            let Cell(dx, dy) = self.knight.step(code);
            for along in 0..self.size {
                let columns = (band - dx..band).map(|x| (Cell(x, along), Cell(self.width, 0)));
                let rows = (band - dy..band).map(|y| (Cell(along, y), Cell(0, self.width)));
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
        let mut source = Vec::new();
        for x in 0..self.size {
            if self.bands.contains(&x) {
                source.extend((0..self.width * t).map(|at| x + at % self.width));
            }
            source.push(x);
        }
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
    fn onward(&self, cell: Cell, code: usize) -> usize {
        (self.word(cell) & !(1 << opposite(code))).trailing_zeros() as usize
    }

    /// Follows a move of a ring cell to the next ring cell, and counts the moves on the way.
    fn edge(&self, Cell(x, y): Cell, code: usize) -> (Cell, isize) {
        let Cell(dx, dy) = self.family.knight.step(code);
        let low = self.family.core_depth.unwrap_or(self.size);
        let high = self.size - 1 - low;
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
