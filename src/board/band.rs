//! Growing a square tour by repeating a band of its columns and rows. The tour is the base of a
//! family, and each board that grows from it is a member.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::{Board, Cover, Leaper, Move};

/// Columns `start` to `start + period - 1` of a square board, and the same rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Band {
    pub start: usize,
    pub period: usize,
}

impl Band {
    pub fn new(start: usize, period: usize, size: usize) -> Result<Self> {
        ensure!(period > 0, "the period must be at least 1");
        ensure!(
            start.saturating_add(period) <= size,
            "a band of {period} columns from column {start} leaves the board, whose columns are 0 to {}",
            size.saturating_sub(1)
        );
        Ok(Self { start, period })
    }

    pub const fn end(self) -> usize {
        self.start + self.period
    }

    pub fn contains(self, column: i32) -> bool {
        (self.start as i32..self.end() as i32).contains(&column)
    }

    /// Each knight's move across the band's first edge, with its copy across the second. The band
    /// must be at least two columns from either side.
    pub fn seams(self, board: &Board) -> impl Iterator<Item = [Move; 2]> + '_ {
        let (start, period) = (self.start as i32, self.period as i32);
        board.moves(Leaper::KNIGHT).flat_map(move |step| {
            let Move { from, to, code } = step;
            let axes = [(from.x, to.x, (period, 0)), (from.y, to.y, (0, period))];
            let crossed =
                axes.into_iter().filter(move |&(from, to, _)| (from < start) != (to < start));
            crossed.map(move |(_, _, shift)| {
                [step, Move::new(Leaper::KNIGHT, from.shifted(shift), code)]
            })
        })
    }

    /// For each column of the board grown `repeats` times, the column of the base that it copies.
    pub fn sources(self, size: usize, repeats: usize) -> Vec<usize> {
        let copies = (self.start..self.end()).cycle().take(self.period * repeats);
        (0..self.start).chain(copies).chain(self.start..size).collect()
    }

    /// The base with this band repeated so many more times.
    pub fn repeat(self, base: &Cover, repeats: usize) -> Result<Cover> {
        let size = base.board().width() as usize;
        let grow = |repeats| -> Result<_> {
            let grown = size.saturating_add(self.period.saturating_mul(repeats));
            let (board, sources) = (Board::rectangle(grown, grown)?, self.sources(size, repeats));
            let widen = |row: &[u8]| sources.iter().map(|&x| row[x]).collect();
            let rows: Vec<Vec<u8>> = base.all_bits().chunks(size).map(widen).collect();
            Ok((board, sources.iter().map(|&y| &rows[y][..]).collect::<Vec<_>>().concat()))
        };
        // A knight's move spans three columns, and two repeats show every three that ever lie side
        // by side. So if the two ends of each move agree there, they agree at every size.
        let (board, codes) = grow(repeats.min(2))?;
        let sample = Cover::from_bits(board, Leaper::KNIGHT, codes)?;
        if repeats <= 2 {
            return Ok(sample);
        }
        let (board, codes) = grow(repeats)?;
        Ok(Cover::from_agreeing_bits(board, Leaper::KNIGHT, codes))
    }
}
