//! Growing a square tour by repeating bands of its columns and rows. The tour is the base of a
//! family, and each board that grows from it is a member.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::{Board, Cover, Leaper, Move};

/// The `width` columns of a square board from each of `starts`, and the same rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bands {
    pub starts: Vec<usize>,
    pub width: usize,
}

impl Bands {
    /// Bands that share the period equally. They may be given in any order.
    pub fn new(mut starts: Vec<usize>, period: usize, size: usize) -> Result<Self> {
        ensure!(period > 0, "the period must be at least 1");
        let (count, width) = (starts.len(), period / starts.len().max(1));
        ensure!(
            count == 1 || (width * count == period && width >= 2),
            "a period of {period} does not make {count} equal bands of at least 2 columns"
        );
        starts.sort_unstable();
        for (number, &start) in starts.iter().enumerate() {
            ensure!(
                start.saturating_add(width) <= size,
                "a band of {width} columns from column {start} leaves the board, whose columns are 0 to {}",
                size.saturating_sub(1)
            );
            ensure!(
                number == 0 || starts[number - 1] + width <= start,
                "the bands of {width} columns from columns {} and {start} overlap",
                starts[number - 1]
            );
        }
        Ok(Self { starts, width })
    }

    /// What one repeat of every band adds to the size.
    pub const fn period(&self) -> usize {
        self.width * self.starts.len()
    }

    /// The columns from the first band's first to the last band's last.
    pub fn span(&self) -> Range<usize> {
        self.starts[0]..self.starts[self.starts.len() - 1] + self.width
    }

    /// The first column of the band that holds this one.
    pub fn holding(&self, column: i32) -> Option<i32> {
        let mut starts = self.starts.iter().map(|&start| start as i32);
        starts.find(|&start| (start..start + self.width as i32).contains(&column))
    }

    /// Each knight's move across a band's first edge, with its copy across the second. The bands
    /// must be at least two columns from either side.
    pub fn seams<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = [Move; 2]> + 'a {
        let width = self.width as i32;
        let across = move |start: i32, step: Move| {
            let Move { from, to, code } = step;
            let axes = [(from.x, to.x, (width, 0)), (from.y, to.y, (0, width))];
            let crossed =
                axes.into_iter().filter(move |&(from, to, _)| (from < start) != (to < start));
            crossed.map(move |(_, _, shift)| {
                [step, Move::new(Leaper::KNIGHT, from.shifted(shift), code)]
            })
        };
        self.starts.iter().flat_map(move |&start| {
            board.moves(Leaper::KNIGHT).flat_map(move |step| across(start as i32, step))
        })
    }

    /// For each column of the board grown `repeats` times, the column of the base that it copies.
    pub fn sources(&self, size: usize, repeats: usize) -> Vec<usize> {
        let with_copies = |column: usize| {
            let added = if self.starts.contains(&column) { self.width * repeats } else { 0 };
            (column..column + self.width).cycle().take(added).chain([column])
        };
        (0..size).flat_map(with_copies).collect()
    }

    /// The base with every band repeated so many more times.
    pub fn repeat(&self, base: &Cover, repeats: usize) -> Result<Cover> {
        let size = base.board().width() as usize;
        let grow = |repeats| -> Result<_> {
            let grown = size.saturating_add(self.period().saturating_mul(repeats));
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
