//! Lower bounds on a knight's crossings, from the tiles of its moves: `models/tiles.md`.
//!
//! A move's tile covers four quarters of unit squares, and two tiles overlap just when their moves
//! cross. `all_sizes` and `strip` find a bound for every square board, and `one_board` for one.

mod all_sizes;
mod one_board;
mod strip;

pub use all_sizes::{CrossingBound, CrossingsClaim, WantedCrossingBound};
pub use one_board::TiledBoard;

use crate::board::{Cell, Move};

/// The quarters of a move's tile, each as a point inside it, with coordinates multiplied by 4.
fn quarters(Move { from, to, .. }: Move) -> [Cell; 4] {
    let (middle, dx, dy) =
        (Cell::new(2 * (from.x + to.x), 2 * (from.y + to.y)), to.x - from.x, to.y - from.y);
    [(-dx, -dy), (-dx / 2, -dy / 2), (dx / 2, dy / 2), (dx, dy)].map(|step| middle.shifted(step))
}

/// The unit square that holds a quarter, by its lower left corner.
const fn square_of(quarter: Cell) -> Cell {
    Cell::new(quarter.x.div_euclid(4), quarter.y.div_euclid(4))
}

/// The quarters that two tiles share, each with its part of their crossing, in halves.
fn overlap(one: Move, other: Move) -> impl Iterator<Item = (Cell, i32)> {
    let shared = quarters(one).into_iter().filter(move |it| quarters(other).contains(it));
    let halves = if shared.clone().count() == 1 { 2 } else { 1 };
    shared.map(move |quarter| (quarter, halves))
}

/// The overlaps of every two of the moves whose bits are set.
fn overlaps(moves: &[Move], bits: usize) -> impl Iterator<Item = (Cell, i32)> {
    let used = move |below: usize| (0..below).filter(move |at| bits >> at & 1 == 1);
    used(moves.len()).flat_map(move |a| used(a).flat_map(move |b| overlap(moves[a], moves[b])))
}
