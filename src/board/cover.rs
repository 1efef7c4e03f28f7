//! A set of moves on a board, held as one byte per cell with a bit for each of the eight move
//! codes, so that a tour of 10^8 cells takes 100 MB.

use anyhow::{Context, Result, bail, ensure};
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Board, Cell, Crossings, Leaper, Move, opposite};

/// What the moves on a board are to form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// One cycle through every cell.
    #[default]
    Closed,
    /// One path through every cell.
    Open,
    /// Two moves at every cell, in any number of cycles.
    TwoFactor,
}

/// A set of moves on a board, such as a tour or a 2-factor. Only the checker says which it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cover {
    board: Board,
    leaper: Leaper,
    /// One bit per move code, by the board's index. Both ends of a move always agree.
    codes: Vec<u8>,
}

/// The codes whose bits are set, rising.
pub(crate) fn codes_in(mut bits: u8) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let code = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(code)
    })
}

/// The bits of a word such as `26`.
pub(crate) fn parse_codes(word: &str) -> Option<u8> {
    word.chars().try_fold(0, |bits, digit| Some(bits | 1 << digit.to_digit(8)?))
}

/// The inverse of [`parse_codes`].
pub(crate) fn spell_codes(bits: u8) -> impl Iterator<Item = char> {
    codes_in(bits).map(|code| char::from(b'0' + code))
}

impl Cover {
    /// A cover with no moves yet.
    pub(crate) fn empty(board: Board, leaper: Leaper) -> Self {
        let codes = vec![0; board.area()];
        Self { board, leaper, codes }
    }

    /// As [`Self::from_bits`], for a caller who knows that both ends of every move agree.
    pub(super) const fn from_agreeing_bits(board: Board, leaper: Leaper, codes: Vec<u8>) -> Self {
        Self { board, leaper, codes }
    }

    /// Takes one byte of code bits per square, row by row from the bottom.
    pub(crate) fn from_bits(board: Board, leaper: Leaper, codes: Vec<u8>) -> Result<Self> {
        ensure!(codes.len() == board.area(), "the codes do not fill the {board} board");
        let cover = Self { board, leaper, codes };
        let known = leaper.codes().fold(0, |bits, code| bits | 1 << code);
        for cell in cover.board.cells() {
            ensure!(cover.bits(cell) & !known == 0, "{cell} has a code that this leaper lacks");
            for code in codes_in(cover.bits(cell)) {
                let other = cell.shifted(leaper.step(code));
                ensure!(cover.board.contains(other), "move {code} of {cell} leaves the board");
                let is_returned = cover.bits(other) >> opposite(code) & 1 == 1;
                ensure!(is_returned, "{cell} moves to {other}, which does not move back");
            }
        }
        Ok(cover)
    }

    /// As [`Self::from_bits`], for codes that the checker has found to be a tour or a 2-factor.
    pub(crate) const fn from_checked_bits(board: Board, leaper: Leaper, codes: Vec<u8>) -> Self {
        Self { board, leaper, codes }
    }

    /// Reads the rows of a witness: see [`Self::rows`].
    pub(crate) fn from_rows(
        board: Board,
        leaper: Leaper,
        rows: &[impl AsRef<str>],
    ) -> Result<Self> {
        ensure!(rows.len() == board.height() as usize, "the rows do not fill the {board} board");
        let mut codes = Vec::new();
        for (row, number) in rows.iter().rev().zip((1..=rows.len()).rev()) {
            let before = codes.len();
            for word in row.as_ref().split_whitespace() {
                let bits = if word == "." { Some(0) } else { parse_codes(word) };
                codes.push(bits.with_context(|| format!("row {number}: {word:?} is no code"))?);
            }
            if codes.len() - before != board.width() as usize {
                bail!("row {number} does not have {} squares", board.width());
            }
        }
        Self::from_bits(board, leaper, codes)
    }

    /// The board.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The piece that moves.
    #[must_use]
    pub const fn leaper(&self) -> Leaper {
        self.leaper
    }

    /// The code bits of every square, row by row from the bottom.
    pub(crate) fn all_bits(&self) -> &[u8] {
        &self.codes
    }

    pub(crate) fn bits(&self, cell: Cell) -> u8 {
        self.codes[self.board.index(cell)]
    }

    pub(crate) fn has(&self, step: Move) -> bool {
        self.bits(step.from) >> step.code & 1 == 1
    }

    /// Adds a move of the board if it is absent, and removes it if it is present.
    pub(crate) fn toggle(&mut self, step: Move) {
        self.codes[self.board.index(step.from)] ^= 1 << step.code;
        self.codes[self.board.index(step.to)] ^= 1 << opposite(step.code);
    }

    /// The cells that this one is joined to.
    pub(crate) fn partners(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + '_ {
        codes_in(self.bits(cell)).map(move |code| cell.shifted(self.leaper.step(code)))
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.board.cells().flat_map(move |cell| {
            codes_in(self.bits(cell) & 0xf).map(move |code| Move::new(self.leaper, cell, code))
        })
    }

    /// The number of cells with two moves that are not opposite.
    pub(crate) fn turns(&self) -> usize {
        self.codes.iter().filter(|&&bits| bits.count_ones() == 2 && bits & 0xf != bits >> 4).count()
    }

    /// The number of pairs of moves that cross.
    pub(crate) fn crossings(&self) -> usize {
        Crossings::among(self.leaper, &self.moves().collect::<Vec<_>>()).pairs().count()
    }

    /// The cells from `start` to the end of its path, or once round its cycle.
    /// No cell may have more than two moves.
    pub(crate) fn walk(&self, start: Cell) -> impl Iterator<Item = Cell> + '_ {
        let mut arrived_by = 0;
        std::iter::successors(Some(start), move |&cell| {
            let code = codes_in(self.bits(cell) & !arrived_by).next()?;
            arrived_by = 1 << opposite(code);
            Some(cell.shifted(self.leaper.step(code))).filter(|&next| next != start)
        })
    }

    /// The paths and then the cycles, each in visiting order. A tour has one.
    #[must_use]
    pub fn circuits(&self) -> Vec<Vec<Cell>> {
        let mut seen = FixedBitSet::with_capacity(self.board.area());
        let ends = self.board.cells().filter(|&cell| self.bits(cell).count_ones() < 2);
        let mut circuits = Vec::new();
        for start in ends.chain(self.board.cells()) {
            if !seen.contains(self.board.index(start)) {
                let walk = self.walk(start).take_while(|&cell| !seen.put(self.board.index(cell)));
                circuits.push(walk.collect());
            }
        }
        circuits
    }

    /// The rows as a witness has them: top first, each cell's codes as a word, `.` for a hole.
    pub(crate) fn rows(&self) -> Vec<String> {
        let lines = self.codes.chunks(self.board.width() as usize).rev();
        lines
            .map(|line| {
                let mut row = String::with_capacity(3 * line.len());
                for &bits in line {
                    row.extend(spell_codes(bits));
                    row.push_str(if bits == 0 { ". " } else { " " });
                }
                row.pop();
                row
            })
            .collect()
    }
}
