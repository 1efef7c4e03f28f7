//! A square of a board, and its name in chess notation.

use std::fmt;
use std::str::FromStr;

use anyhow::anyhow;
use serde::{Deserialize, Serialize};

use super::Error;

/// A square, from 0, with x to the right and y up. It prints and parses as in chess: `a1` is (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the bottom.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) const fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub(crate) const fn is_even(self) -> bool {
        (self.x + self.y) % 2 == 0
    }

    /// The letters of a column: `a` to `z`, then `aa`, `ab`, ... as in a spreadsheet.
    pub(crate) fn file_name(x: i32) -> String {
        let mut letters = Vec::new();
        let mut rest = x;
        while rest >= 0 {
            letters.push(char::from(b'a' + (rest % 26) as u8));
            rest = rest / 26 - 1;
        }
        letters.iter().rev().collect()
    }

    /// Reads a square such as `b3` or `AA12`.
    pub(crate) fn from_algebraic(text: &str) -> Option<Self> {
        let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (file, rank) = text.split_at(letters);
        if !(1..=6).contains(&letters) || !rank.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let place = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a') + 1;
        let x = file.bytes().fold(0, |x, letter| x * 26 + place(letter));
        let y = rank.parse::<i32>().ok().filter(|y| (1..=1 << 30).contains(y))?;
        Some(Self::new(x - 1, y - 1))
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.x < 0 || self.y < 0 {
            write!(out, "({},{})", self.x, self.y)
        } else {
            write!(out, "{}{}", Self::file_name(self.x), i64::from(self.y) + 1)
        }
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let coordinates = || {
            let (x, y) = text.trim_matches(['(', ')']).split_once(',')?;
            Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        Self::from_algebraic(text)
            .or_else(coordinates)
            .ok_or_else(|| anyhow!("{text:?} is not a square; write it as b3 or as 1,2").into())
    }
}
