//! A rectangle of cells, each with two knight's moves, that repeats to fill the plane. A heel and
//! each side of a construction is one. A cell is written as a word of its two move codes, such as `26`.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Cell, codes_in, parse_codes};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Pattern {
    width: i32,
    height: i32,
    /// One bit per move code, row by row from the bottom.
    bits: Vec<u8>,
}

/// The bits of a word of two different move codes.
pub fn parse_pair(word: &str) -> Result<u8> {
    let bits = parse_codes(word).filter(|bits| word.len() == 2 && bits.count_ones() == 2);
    bits.with_context(|| format!("{word:?} is not two different move codes from 0 to 7"))
}

/// Whether a cell with these two moves, or none, turns.
pub const fn is_turn(bits: u8) -> bool {
    bits != bits.rotate_left(4)
}

impl Pattern {
    pub(crate) fn built_in(rows: &[&str]) -> Self {
        Self::from_rows(rows).expect("the built-in patterns are well formed")
    }

    /// The heel of the 2 x 2 formation of knights, from "Taming the Knight's Tour".
    pub fn formation_heel() -> Self {
        Self::built_in(&[
            "36 46 26 26 26 26 26 26",
            "36 46 23 24 26 26 36 46",
            "02 27 25 25 26 26 56 56",
            "01 17 06 67 16 16 06 67",
        ])
    }

    pub fn from_fn(width: i32, height: i32, bits: impl FnMut(Cell) -> u8) -> Self {
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
        Self { width, height, bits: cells.map(bits).collect() }
    }

    /// Reads rows of words, top row first.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().split_whitespace().count());
        ensure!(width > 0, "a pattern must have at least one word in each row");
        let mut bits = Vec::new();
        for (index, row) in rows.iter().enumerate().rev() {
            let words: Result<Vec<u8>> = row.as_ref().split_whitespace().map(parse_pair).collect();
            let words = words.with_context(|| format!("row {}", index + 1))?;
            ensure!(
                words.len() == width,
                "row {} does not have {width} words, as row 1 has",
                index + 1
            );
            bits.extend(words);
        }
        Ok(Self { width: width as i32, height: rows.len() as i32, bits })
    }

    /// The rows, top first, with `?` for a cell that has no moves.
    pub fn rows(&self) -> Vec<String> {
        let word = |&bits: &u8| match bits {
            0 => "?".to_owned(),
            _ => codes_in(bits).map(|code| char::from(b'0' + code)).collect(),
        };
        let row = |row: &[u8]| row.iter().map(word).collect::<Vec<_>>().join(" ");
        self.bits.chunks(self.width as usize).rev().map(row).collect()
    }

    pub const fn width(&self) -> i32 {
        self.width
    }

    pub const fn height(&self) -> i32 {
        self.height
    }

    /// The moves of any cell of the plane.
    pub fn at(&self, cell: Cell) -> u8 {
        self.bits
            [(cell.y.rem_euclid(self.height) * self.width + cell.x.rem_euclid(self.width)) as usize]
    }

    pub fn shifted(&self, (dx, dy): (i32, i32)) -> Self {
        Self::from_fn(self.width, self.height, |cell| self.at(cell.shifted((-dx, -dy))))
    }

    /// Rotated by 180 degrees, which reverses every move.
    pub fn upside_down(&self) -> Self {
        Self::from_fn(self.width, self.height, |cell| {
            self.at(Cell::new(-1 - cell.x, -1 - cell.y)).rotate_left(4)
        })
    }
}

impl TryFrom<Vec<String>> for Pattern {
    type Error = crate::board::Error;

    fn try_from(rows: Vec<String>) -> Result<Self, crate::board::Error> {
        Ok(Self::from_rows(&rows)?)
    }
}

impl From<Pattern> for Vec<String> {
    fn from(pattern: Pattern) -> Self {
        pattern.rows()
    }
}
