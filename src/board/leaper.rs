//! A piece that jumps a cells one way and b the other, and its moves. Each direction has a code
//! from 0 to 7, and the codes of opposite directions differ by 4.

use std::fmt;
use std::str::FromStr;

use anyhow::anyhow;
use serde::{Deserialize, Serialize};

use super::{Cell, Error};

/// A piece that jumps `a` squares one way and `b` the other. The knight is 1,2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u32; 2]", into = "[u32; 2]")]
pub struct Leaper {
    short: i32,
    long: i32,
}

/// The code of the same move seen from its other end.
pub(crate) const fn opposite(code: u8) -> u8 {
    code ^ 4
}

impl Leaper {
    /// The leaper 1,2.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };
    const MAX_STEP: u32 = 1000;

    /// The leaper with these two steps, in either order.
    ///
    /// # Errors
    /// If both steps are 0, or one is above 1000.
    pub fn new(a: u32, b: u32) -> Result<Self, Error> {
        match a.max(b) {
            0 => Err(anyhow!("the leaper 0,0 does not move").into()),
            long if long > Self::MAX_STEP => {
                Err(anyhow!("the leaper {a},{b} is past the limit of {}", Self::MAX_STEP).into())
            }
            long => Ok(Self { short: a.min(b) as i32, long: long as i32 }),
        }
    }

    /// The move codes that exist: all eight, or the even ones for a leaper with four moves.
    pub(crate) fn codes(self) -> impl Iterator<Item = u8> + Clone {
        let four_moves = self.short == 0 || self.short == self.long;
        (0..8).step_by(if four_moves { 2 } else { 1 })
    }

    pub(crate) const fn step(self, code: u8) -> (i32, i32) {
        let (a, b) = (self.short, self.long);
        [(a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a), (-b, a), (-a, b)][code as usize]
    }

    /// The code that leads from one cell to the other, if they are a move apart.
    pub(crate) fn code_between(self, from: Cell, to: Cell) -> Option<u8> {
        let step = (to.x.checked_sub(from.x)?, to.y.checked_sub(from.y)?);
        self.codes().find(|&code| self.step(code) == step)
    }

    /// The angle between the two moves of a cell, to the nearest degree. Only a straight cell has
    /// 180, and none has 0.
    pub(crate) fn angle(self, bits: u8) -> Option<u8> {
        if bits.count_ones() != 2 {
            return None;
        }
        let [one, other] = [bits.trailing_zeros(), bits.ilog2()].map(|code| code as u8);
        let ((ax, ay), (bx, by)) = (self.step(one), self.step(other));
        let radians = f64::from(ax * by - ay * bx).abs().atan2(f64::from(ax * bx + ay * by));
        Some(if other == opposite(one) {
            180
        } else {
            (radians.to_degrees().round() as u8).clamp(1, 179)
        })
    }

    /// Every angle that it can make, rising.
    pub(crate) fn angles(self) -> std::collections::BTreeSet<u8> {
        self.codes().filter_map(|code| self.angle(1 | 1 << code)).collect()
    }

    /// The longer of the two steps.
    pub(crate) const fn reach(self) -> i32 {
        self.long
    }

    pub(crate) const fn changes_colour(self) -> bool {
        (self.short + self.long) % 2 == 1
    }
}

impl Default for Leaper {
    fn default() -> Self {
        Self::KNIGHT
    }
}

impl TryFrom<[u32; 2]> for Leaper {
    type Error = Error;

    fn try_from([a, b]: [u32; 2]) -> Result<Self, Error> {
        Self::new(a, b)
    }
}

impl From<Leaper> for [u32; 2] {
    fn from(leaper: Leaper) -> Self {
        [leaper.short as u32, leaper.long as u32]
    }
}

impl fmt::Display for Leaper {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.short, self.long)
    }
}

impl FromStr for Leaper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let steps = text.trim().trim_matches(['(', ')']).split_once(',');
        match steps.map(|(a, b)| (a.trim().parse(), b.trim().parse())) {
            Some((Ok(a), Ok(b))) => Self::new(a, b),
            _ => {
                Err(anyhow!("{text:?} is not a leaper; write two whole numbers, as in 1,2").into())
            }
        }
    }
}

/// A move without a direction, held from the end at which its code is below 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub from: Cell,
    pub to: Cell,
    pub code: u8,
}

impl Move {
    pub fn new(leaper: Leaper, cell: Cell, code: u8) -> Self {
        let other = cell.shifted(leaper.step(code));
        if code < 4 {
            Self { from: cell, to: other, code }
        } else {
            Self { from: other, to: cell, code: opposite(code) }
        }
    }

    pub fn between(leaper: Leaper, one: Cell, other: Cell) -> Option<Self> {
        Some(Self::new(leaper, one, leaper.code_between(one, other)?))
    }

    /// Whether the two moves share a point that is an endpoint of neither.
    pub fn crosses(self, other: Self) -> bool {
        let (a, b) = (self.side_of(other.from), self.side_of(other.to));
        if a == 0 && b == 0 {
            // On one line, the order of cells is their order along it.
            let span = |m: Self| (m.from.min(m.to), m.from.max(m.to));
            let (mine, theirs) = (span(self), span(other));
            return mine != theirs && mine.0.max(theirs.0) < mine.1.min(theirs.1);
        }
        a * b < 0 && other.side_of(self.from) * other.side_of(self.to) < 0
    }

    fn side_of(self, point: Cell) -> i64 {
        let from_start = |c: Cell| (i64::from(c.x - self.from.x), i64::from(c.y - self.from.y));
        let ((ux, uy), (vx, vy)) = (from_start(self.to), from_start(point));
        (ux * vy - uy * vx).signum()
    }
}
