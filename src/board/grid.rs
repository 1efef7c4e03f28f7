//! A board: a rectangle with any holes, the order of its cells, and the moves that fit on it.

use std::fmt;
use std::str::FromStr;

use anyhow::{anyhow, bail};
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Cell, Error, Leaper, Move, mask};

/// A rectangle, less any holes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "BoardFields", into = "BoardFields")]
pub struct Board {
    width: i32,
    height: i32,
    /// Empty when there are none, so that a huge rectangle costs nothing.
    holes: FixedBitSet,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFields {
    width: usize,
    height: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<Cell>,
}

impl Board {
    pub(crate) const MAX_AREA: usize = 100_000_000;

    /// The full board of this width and height.
    ///
    /// # Errors
    /// If it has no cells, or more than 10^8.
    pub fn rectangle(width: usize, height: usize) -> Result<Self, Error> {
        match width.checked_mul(height) {
            Some(0) => Err(anyhow!("a {width} x {height} board has no cells").into()),
            Some(area) if area <= Self::MAX_AREA => {
                Ok(Self { width: width as i32, height: height as i32, holes: FixedBitSet::new() })
            }
            _ => Err(anyhow!("a {width} x {height} board is past the limit of 10^8 cells").into()),
        }
    }

    /// This board without the given cells.
    ///
    /// # Errors
    /// If a hole lies outside the rectangle, or no cell remains.
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        for hole in holes {
            if !self.encloses(hole) {
                return Err(anyhow!("the hole {hole} lies outside the {self} board").into());
            }
            self.holes.grow(self.area());
            self.holes.insert(self.index(hole));
        }
        if self.cell_count() == 0 {
            return Err(anyhow!("the board is all holes").into());
        }
        Ok(self)
    }

    /// Whether a text has the form of a size, such as `12` or `6x8`.
    pub(crate) fn is_size(text: &str) -> bool {
        parse_size(text).is_some()
    }

    /// Reads the rows of a mask: `#` a cell, `.` a hole.
    pub(crate) fn from_mask(text: &str) -> anyhow::Result<Self> {
        mask::parse(text)
    }

    /// The number of columns.
    #[must_use]
    pub const fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(&self) -> i32 {
        self.height
    }

    /// Whether the cell is inside the rectangle and not a hole.
    #[must_use]
    pub fn contains(&self, cell: Cell) -> bool {
        self.encloses(cell) && !self.holes.contains(self.index(cell))
    }

    /// The cells, row by row from the bottom.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        (0..self.height)
            .flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)))
            .filter(|&cell| self.contains(cell))
    }

    pub(crate) fn encloses(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// Width times height, holes included: the length of a table indexed by [`Self::index`].
    pub(crate) const fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.area() - self.holes.count_ones(..)
    }

    pub(crate) fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    pub(crate) fn holes(&self) -> impl Iterator<Item = Cell> + '_ {
        self.holes.ones().map(|index| self.cell(index))
    }

    pub(crate) const fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    pub(crate) const fn cell(&self, index: usize) -> Cell {
        let width = self.width as usize;
        Cell::new((index % width) as i32, (index / width) as i32)
    }

    /// The distance to the nearest side of the rectangle, from 0.
    pub(crate) fn depth(&self, cell: Cell) -> i32 {
        cell.x.min(cell.y).min(self.width - 1 - cell.x).min(self.height - 1 - cell.y)
    }

    /// The cells one move away, each with the code that leads there, in order of code.
    pub(crate) fn neighbours(
        &self,
        leaper: Leaper,
        cell: Cell,
    ) -> impl Iterator<Item = (u8, Cell)> + Clone + '_ {
        leaper
            .codes()
            .map(move |code| (code, cell.shifted(leaper.step(code))))
            .filter(|&(_, other)| self.contains(other))
    }

    /// Every move once, ordered by row, column and code.
    pub(crate) fn moves(&self, leaper: Leaper) -> impl Iterator<Item = Move> + '_ {
        self.cells().flat_map(move |from| {
            self.neighbours(leaper, from)
                .filter(|&(code, _)| code < 4)
                .map(move |(code, to)| Move { from, to, code })
        })
    }
}

/// The two numbers of `12` or `6x8`, unparsed so that an absurd one is still taken for a size.
fn parse_size(text: &str) -> Option<[&str; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = [width.trim(), height.trim()];
    let is_number = |side: &&str| !side.is_empty() && side.bytes().all(|b| b.is_ascii_digit());
    sides.iter().all(is_number).then_some(sides)
}

impl FromStr for Board {
    type Err = Error;

    /// Reads `12`, `6x8`, or the rows of a mask (`#` a cell, `.` a hole).
    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || match parse_size(text).map(|sides| sides.map(str::parse)) {
            Some([Ok(width), Ok(height)]) => Ok(Self::rectangle(width, height)?),
            Some(_) => bail!("the board {text} is past the limit of 10^8 cells"),
            None => mask::parse(text),
        };
        Ok(read()?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} x {}", self.width, self.height)
    }
}

impl TryFrom<BoardFields> for Board {
    type Error = Error;

    fn try_from(fields: BoardFields) -> Result<Self, Error> {
        Self::rectangle(fields.width, fields.height)?.with_holes(fields.holes)
    }
}

impl From<Board> for BoardFields {
    fn from(board: Board) -> Self {
        let (width, height) = (board.width as usize, board.height as usize);
        Self { width, height, holes: board.holes().collect() }
    }
}
