//! Centrifugal codes, which number the cells outwards from the centre, alike in all eight octants.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use serde::{Serialize, Serializer};

use crate::board::{Board, Cell};

/// j(j+1)/2 + i, where i <= j are the cell's distances from the two centre lines.
pub(super) fn code(board: &Board, cell: Cell) -> u16 {
    let distance = |at: i32, side: i32| (2 * at + 1 - side).abs() / 2;
    let (across, up) = (distance(cell.x, board.width()), distance(cell.y, board.height()));
    let (i, j) = (across.min(up), across.max(up));
    (j * (j + 1) / 2 + i) as u16
}

/// The codes along an entry's path, in whichever direction reads less.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Formula(Vec<u16>);

impl Formula {
    pub(super) fn new(mut codes: Vec<u16>) -> Self {
        if codes.iter().rev().lt(&codes) {
            codes.reverse();
        }
        Self(codes)
    }

    pub(super) fn codes(&self) -> &[u16] {
        &self.0
    }

    /// Marlow's heading: the codes two moves from either end, the lesser first.
    pub fn heading(&self) -> Self {
        Self::new(vec![self.0[2], self.0[self.0.len() - 3]])
    }

    /// Refuses a formula that cannot be one of this board's.
    pub fn admit(&self, board: &Board) -> Result<()> {
        let (length, corner) = (board.area() / 4 + 1, code(board, Cell::new(0, 0)));
        let given = self.0.len();
        ensure!(given == length, "a formula on {board} has {length} codes, and this has {given}");
        ensure!(
            self.0[0] == corner && self.0[length - 1] == corner,
            "a formula on {board} starts and ends with the corner's code, {corner}"
        );
        let stray = self.0.iter().find(|&&given| board.cells().all(|c| code(board, c) != given));
        stray.map_or(Ok(()), |stray| anyhow::bail!("no square of {board} has the code {stray}"))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let between = if self.0.iter().all(|&code| code < 10) { "" } else { "." };
        out.pad(&self.0.iter().map(u16::to_string).collect::<Vec<_>>().join(between))
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Formula {
    type Err = Error;

    /// Reads a run of one-digit codes, or codes with full stops, commas, hyphens or spaces between.
    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split(|mark: char| mark.is_whitespace() || ".,-".contains(mark));
        let mut words: Vec<&str> = parts.filter(|word| !word.is_empty()).collect();
        if let [run] = words[..] {
            words = run.split_inclusive(|_| true).collect();
        }
        let codes =
            words.iter().map(|w| w.parse().ok().with_context(|| format!("{w:?} is no code")));
        Ok(Self::new(codes.collect::<Result<_>>()?))
    }
}
