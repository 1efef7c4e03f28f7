//! What a user's rules and costs are made of, as instances and certificates write it. A term is a
//! weight times the number of times that something happens in a tour.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Leaper, Move, Shape};
use crate::topics::tours::Tours;

/// The checker's limits: on the places of all the rules, and on each sum's weights times places.
const MAX_PLACES: i64 = 2_000_000;
const MAX_WEIGHT: i64 = 1_000_000_000;

/// Two squares that a user names as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenMove")]
pub struct NamedMove(pub Cell, pub Cell);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a move, such as \"a1-b3\" or [[0, 0], [1, 2]]")]
enum WrittenMove {
    Text(String),
    Cells(Cell, Cell),
}

/// What a term counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Counted {
    /// The move between two cells.
    Move,
    /// Both moves along three cells.
    Path,
    Turn,
    Straight,
    End,
    Angle,
    Crossings,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub weight: i32,
    pub of: Counted,
    /// The cells of a move or a path. Otherwise where to count: one cell, the rectangle between
    /// two corners, or with none the whole board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub degrees: Option<u8>,
}

/// One of the user's rules: a sum of terms lies between two numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inequality {
    pub sum: Vec<Term>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_least: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<i32>,
}

pub fn expect_cell(board: &Board, cell: Cell) -> Result<()> {
    ensure!(board.encloses(cell), "{cell} is not on the {board} board");
    ensure!(board.contains(cell), "{cell} is a hole in the board");
    Ok(())
}

/// Refuses sums that are too large for the checker, before memory is spent on them.
pub fn expect_within_limits<'a>(
    sums: impl IntoIterator<Item = &'a [Term]>,
    board: &Board,
) -> Result<()> {
    let mut all_places = 0;
    for sum in sums {
        let mut weight = 0;
        for term in sum {
            let side = |one: i32, other: i32| i64::from(one.abs_diff(other)).min(MAX_PLACES) + 1;
            let places = match (term.of, &term.cells[..]) {
                (Counted::Move | Counted::Path, _) | (_, [_]) => 1,
                (_, [one, other]) => side(one.x, other.x) * side(one.y, other.y),
                _ => board.area() as i64,
            };
            all_places += places;
            ensure!(
                all_places <= MAX_PLACES,
                "the terms cover more cells in all than the limit of 2 x 10^6"
            );
            weight += places * i64::from(term.weight).abs();
            ensure!(
                weight <= MAX_WEIGHT,
                "the weights of one sum, each times the cells that it covers, pass the limit of 10^9"
            );
        }
    }
    Ok(())
}

impl NamedMove {
    pub fn on(self, board: &Board, leaper: Leaper) -> Result<Move> {
        expect_cell(board, self.0)?;
        expect_cell(board, self.1)?;
        Move::between(leaper, self.0, self.1).with_context(|| match leaper {
            Leaper::KNIGHT => format!("{self} is not a knight's move"),
            _ => format!("{self} is not a move of the leaper {leaper}"),
        })
    }
}

impl fmt::Display for NamedMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{}", self.0, self.1)
    }
}

impl FromStr for NamedMove {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let cells = text.split_once('-').map(|(one, other)| (one.parse(), other.parse()));
        match cells {
            Some((Ok(one), Ok(other))) => Ok(Self(one, other)),
            _ => bail!("{text:?} is not a move; write it as a1-b3 or as (0,0)-(1,2)"),
        }
    }
}

impl TryFrom<WrittenMove> for NamedMove {
    type Error = anyhow::Error;

    fn try_from(written: WrittenMove) -> Result<Self> {
        match written {
            WrittenMove::Text(text) => text.parse(),
            WrittenMove::Cells(one, other) => Ok(Self(one, other)),
        }
    }
}

impl Term {
    /// Counts something once, wherever it happens.
    pub const fn all(of: Counted) -> Self {
        Self { weight: 1, of, cells: Vec::new(), degrees: None }
    }

    /// Refuses a term that makes no sense for these tours.
    pub fn validate(&self, tours: &Tours) -> Result<()> {
        let Tours { board, leaper, shape, .. } = tours;
        match (self.of, &self.cells[..]) {
            (Counted::Move, [_, _]) | (Counted::Path, [_, _, _]) => {
                for two in self.cells.windows(2) {
                    NamedMove(two[0], two[1]).on(board, *leaper)?;
                }
                ensure!(self.cells.get(2) != self.cells.first(), "a path cannot go straight back");
            }
            (Counted::Move, _) => bail!("a move has two squares"),
            (Counted::Path, _) => bail!("a path has three squares"),
            (_, []) => {}
            (Counted::Crossings, _) => bail!("crossings are counted on the whole board only"),
            (_, &[cell]) => expect_cell(board, cell)?,
            (_, corners @ [_, _]) => {
                for corner in corners {
                    ensure!(board.encloses(*corner), "{corner} is not on the {board} board");
                }
            }
            _ => bail!("a place is one square, or two corners of a rectangle"),
        }
        ensure!(self.of != Counted::End || *shape == Shape::Open, "only an open tour has ends");
        ensure!(
            self.degrees.is_some() == (self.of == Counted::Angle),
            "an angle has degrees, as in angle(90), and nothing else has"
        );
        if let Some(degrees) = self.degrees.filter(|it| !leaper.angles().contains(it)) {
            let angles: Vec<String> = leaper.angles().iter().map(u8::to_string).collect();
            bail!("this piece makes no angle of {degrees} degrees, only {}", angles.join(", "));
        }
        Ok(())
    }
}
