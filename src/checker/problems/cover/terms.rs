//! Terms, of which a user's rules and costs are sums. A term is a weight times the number of
//! crossings, or times the number of cells of a rectangle whose moves are of some sort.

use std::cell::Cell as Counter;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{
    Board, Cell, Codes, Leaper, angles, is_straight, is_turn, opposite,
};
use crate::checker::syntax::json::{self, Object};
use crate::checker::watch::Watch;

/// The places of all the terms of one reader. It bounds the work and the sites that they ask for.
const MOST_PLACES: usize = 2_000_000;
/// Of one sum: each weight times its places. It keeps the cost of every state within 31 bits.
const MOST_WEIGHT: usize = 1_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Counted {
    Move,
    Path,
    Turn,
    Straight,
    End,
    Angle,
    Crossings,
}

/// It serializes as it was written.
#[derive(Serialize)]
pub(super) struct Term {
    pub weight: i32,
    pub of: Counted,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub degrees: Option<u8>,
    /// The lower left and upper right corners of where it counts.
    #[serde(skip)]
    corners: (Cell, Cell),
    /// Bit c of these 256 is set if it counts a cell whose codes are c.
    #[serde(skip)]
    counted: [u128; 2],
    /// A move's code at the cell where it is counted.
    #[serde(skip)]
    pub code: Option<usize>,
}

/// A move, from the end at which its code is below 4.
pub(super) fn forward(
    board: &Board,
    leaper: &Leaper,
    one: Cell,
    other: Cell,
) -> Result<(Cell, usize)> {
    let code = code_between(board, leaper, one, other)?;
    Ok(if code < 4 { (one, code) } else { (other, opposite(code)) })
}

fn code_between(board: &Board, leaper: &Leaper, from: Cell, to: Cell) -> Result<usize> {
    for cell in [from, to] {
        require!(board.contains(cell), "square {cell} is not on the board");
    }
    leaper
        .code_of(to - from)
        .ok_or_else(|| Fault::rejected(format_args!("{from} to {to} is not a move")))
}

impl Term {
    /// The cells at which it counts. Crossings are at none.
    pub(super) fn places<'a>(&self, board: &'a Board) -> impl Iterator<Item = Cell> + use<'a> {
        let (low, high) = self.corners;
        let rows =
            (low.1..=high.1).take(if self.of == Counted::Crossings { 0 } else { usize::MAX });
        let inside = rows.flat_map(move |y| (low.0..=high.0).map(move |x| Cell(x, y)));
        inside.filter(|&cell| board.contains(cell))
    }

    /// What it adds at one of its places that has these moves.
    #[inline]
    pub(super) fn at(&self, codes: Codes) -> i32 {
        if self.counted[usize::from(codes >> 7)] >> (codes & 0x7f) & 1 == 1 {
            self.weight
        } else {
            0
        }
    }

    fn area(&self) -> usize {
        let Cell(wide, high) = self.corners.1 - self.corners.0;
        ((wide + 1) * (high + 1)).cast_unsigned()
    }
}

/// Reads the sums of one list of rules, or of one cost.
pub(super) struct TermReader<'a> {
    board: &'a Board,
    leaper: &'a Leaper,
    watch: &'a Watch<'a>,
    /// Each set of up to two moves, with its angle.
    ways: Vec<(Codes, Option<u8>)>,
    places: Counter<usize>,
}

impl<'a> TermReader<'a> {
    pub(super) fn new(board: &'a Board, leaper: &'a Leaper, watch: &'a Watch<'a>) -> Self {
        let few = (0..=Codes::MAX).filter(|it| it.count_ones() <= 2 && it & !leaper.codes() == 0);
        let ways = few.map(|codes| (codes, angles::degrees(leaper, codes))).collect();
        Self { board, leaper, watch, ways, places: Counter::new(0) }
    }

    pub(super) fn sum(&self, value: &Value) -> Result<Vec<Term>> {
        let (mut terms, mut weight) = (Vec::new(), 0);
        for (number, value) in (1_usize..).zip(json::list(value)?) {
            self.watch.spend(64)?;
            let term =
                self.written(value).map_err(|fault| fault.at(format_args!("term {number}")))?;
            self.places.set(self.places.get() + term.area());
            limit("places in terms", self.places.get(), MOST_PLACES)?;
            weight += term.area() * term.weight.unsigned_abs() as usize;
            limit("units of weight in one sum", weight, MOST_WEIGHT)?;
            terms.push(term);
        }
        Ok(terms)
    }

    /// The sum that counts this once, on the whole board.
    pub(super) fn all(&self, of: Counted) -> Result<Vec<Term>> {
        Ok(vec![self.term(1, of, Vec::new(), None)?])
    }

    fn written(&self, value: &Value) -> Result<Term> {
        let object = Object::new(value, &["weight", "of", "cells", "degrees"])?;
        let (of, cells) = (object.read("of", json::choice)?, object.optional("cells")?);
        self.term(object.get("weight")?, of, cells.unwrap_or_default(), object.optional("degrees")?)
    }

    fn term(
        &self,
        weight: i32,
        of: Counted,
        cells: Vec<Cell>,
        degrees: Option<u8>,
    ) -> Result<Term> {
        let (board, leaper) = (self.board, self.leaper);
        require!(
            degrees.is_some() == (of == Counted::Angle),
            "an angle has `degrees`, and nothing else has"
        );
        let whole = (Cell(0, 0), Cell(board.width() - 1, board.height() - 1));
        let (mut code, mut moves) = (None, 0);
        let corners = match (of, &cells[..]) {
            (Counted::Move, &[one, other]) => {
                let (cell, forward) = forward(board, leaper, one, other)?;
                (code, moves) = (Some(forward), 1 << forward);
                (cell, cell)
            }
            (Counted::Path, &[one, cell, other]) if one != other => {
                for end in [one, other] {
                    moves |= 1 << code_between(board, leaper, cell, end)?;
                }
                (cell, cell)
            }
            (Counted::Move | Counted::Path, _)
            | (Counted::Crossings, [_, ..])
            | (_, [_, _, _, ..]) => {
                return Err(Fault::rejected("`cells` does not fit what the term counts"));
            }
            (_, []) => whole,
            (_, &[one @ other] | &[one, other]) => {
                for corner in [one, other] {
                    let is_inside = (0..board.width()).contains(&corner.0)
                        && (0..board.height()).contains(&corner.1);
                    require!(is_inside, "square {corner} is not on the board");
                }
                (
                    Cell(one.0.min(other.0), one.1.min(other.1)),
                    Cell(one.0.max(other.0), one.1.max(other.1)),
                )
            }
        };
        let mut counted = [0; 2];
        for &(codes, angle) in &self.ways {
            let counts = match of {
                Counted::Move | Counted::Path => codes & moves == moves,
                Counted::Turn => is_turn(codes),
                Counted::Straight => is_straight(codes),
                Counted::End => codes.count_ones() < 2,
                Counted::Angle => angle == degrees,
                Counted::Crossings => false,
            };
            counted[usize::from(codes >> 7)] |= u128::from(counts) << (codes & 0x7f);
        }
        Ok(Term { weight, of, cells, degrees, corners, counted, code })
    }
}
