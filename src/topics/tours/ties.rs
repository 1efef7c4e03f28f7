//! Which moves share a weight in the potential.

use std::cmp::Ordering;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::conditions::Sum;
use super::{CoverEncoding, Tours};
use crate::board::{Cell, Leaper, Shape};
use crate::engine::encoding::{Encoding, Unknowns};
use crate::engine::model::Tie;

/// With weights in thirds of a turn, on moves up to this depth, the knight's potential is as strong
/// as the LP. It takes longer to find, but leaves half the slack to search through, which pays on
/// all but small boards and straight interiors.
const SHARP_DEPTH: i32 = 10;
const SHARP_SCALE: i64 = 3;

impl CoverEncoding {
    pub(super) fn tie_moves(&self, sum: &Sum) -> Unknowns {
        let Tours { board, leaper, shape, .. } = &self.tours;
        let is_plain = !board.has_holes() && self.tours.fixed.is_none() && sum.is_uniform();
        let is_roomy = board.width().min(board.height()) > 2 * SHARP_DEPTH;
        let is_sharp = is_plain && is_roomy && *leaper == Leaper::KNIGHT && !self.is_narrow();
        let ties = if is_plain {
            self.tie_on_rectangle(if is_sharp { SHARP_DEPTH } else { 2 * leaper.reach() })
        } else {
            let symmetries = &self.symmetries;
            let is_inland = |cell: Cell| {
                let is_full =
                    |cell| board.neighbours(*leaper, cell).count() == leaper.codes().count();
                board.neighbours(*leaper, cell).all(|(_, next)| is_full(next)) && is_full(cell)
            };
            self.tie_by(|from, to| {
                let images = symmetries.iter().map(|s| (s.cell(board, from), s.cell(board, to)));
                images.min().filter(|_| !(is_inland(from) && is_inland(to)))
            })
        };
        Unknowns {
            ties,
            has_price: *shape == Shape::Open,
            scale: if is_sharp { SHARP_SCALE } else { 1 },
        }
    }

    /// A move's weight depends only on how it lies to the sides that are near. So the weights are
    /// the same in each corner, constant along each side and 0 inland, whatever the size.
    fn tie_on_rectangle(&self, near: i32) -> Vec<Option<Tie>> {
        let board = &self.tours.board;
        let along = |from: i32, to: i32, length: i32| {
            let depths = [from, to].map(|at| at.min(length - 1 - at));
            ((from - to).abs(), depths.iter().all(|&depth| depth < near).then_some(depths))
        };
        let (width, height) = (board.width(), board.height());
        let sides_are_alike = width == height || width.min(height) > 2 * near;
        self.tie_by(|from, to| {
            let mut key = [along(from.x, to.x, width), along(from.y, to.y, height)];
            if sides_are_alike {
                key.sort_unstable();
            }
            Some(key)
        })
    }

    /// Directed moves with one key have one weight, and a move's reverse has the opposite.
    fn tie_by<K: Ord + Hash>(&self, key: impl Fn(Cell, Cell) -> Option<K>) -> Vec<Option<Tie>> {
        let board = &self.tours.board;
        let mut unknowns = FxHashMap::default();
        let mut tie = |one: Cell, other: Cell| {
            let (first, second) =
                if board.index(one) < board.index(other) { (one, other) } else { (other, one) };
            let (forward, backward) = (key(first, second)?, key(second, first)?);
            let (key, sign) = match forward.cmp(&backward) {
                Ordering::Less => (forward, 1),
                Ordering::Greater => (backward, -1),
                Ordering::Equal => return None,
            };
            let next = unknowns.len();
            Some(Tie { unknown: *unknowns.entry(key).or_insert(next), sign })
        };
        self.moves.iter().map(|step| tie(step.from, step.to)).collect()
    }
}
