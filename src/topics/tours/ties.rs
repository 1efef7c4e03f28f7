//! Which moves share a weight in the potential.

use std::cmp::Ordering;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::conditions::Sum;
use super::{CoverEncoding, Objective, Tours};
use crate::board::{Cell, Leaper, Shape};
use crate::engine::encoding::{Encoding, Unknowns};
use crate::engine::model::Tie;

/// On a large rectangle, whole weights in thirds of a turn, on moves up to this depth, make the knight's
/// potential as strong as the LP.
const SHARP_DEPTH: i32 = 10;
const SHARP_SCALE: i64 = 3;
/// Past this area, a rectangle's weights vary only within this many of the leaper's reaches of a side.
const LARGE_AREA: usize = 2500;
const VARYING_REACHES: i32 = 8;

impl CoverEncoding {
    pub(super) fn tie_moves(&self, sum: &Sum) -> Unknowns {
        let Tours { board, leaper, shape, straight_depth, max_turns, max_crossings, .. } =
            self.tours.clone();
        let bare =
            Tours { leaper, shape, straight_depth, max_turns, max_crossings, ..Tours::on(board) };
        let board = &bare.board;
        let is_bare = self.tours == bare && sum.is_uniform() && sum.per_crossing == 0;
        // A formula that orders the quadrants needs a symmetric potential. Otherwise ties only save time.
        let is_own = std::ptr::eq(sum, &raw const self.sum);
        if !is_bare && (!is_own || self.model().regions.images.is_empty()) {
            return Unknowns { is_weak: sum.per_crossing != 0, ..Unknowns::independent() };
        }
        let is_rectangle = is_bare && !board.has_holes();
        if let Some((near, scale)) = self.known_weights().filter(|_| is_rectangle && is_own) {
            return Unknowns::exact(self.tie_on_rectangle(near), scale);
        }
        let ties = if is_rectangle && board.area() > LARGE_AREA {
            self.tie_on_rectangle(VARYING_REACHES * leaper.reach())
        } else {
            let images = |from, to| {
                self.symmetries.iter().map(move |it| (it.cell(board, from), it.cell(board, to)))
            };
            self.tie_by(|from, to| images(from, to).min())
        };
        // A symmetry that swaps the colours would swap their prices, so those must be equal.
        let keeps_colours =
            self.symmetries.iter().all(|it| it.cell(board, Cell::new(0, 0)).is_even());
        Unknowns {
            ties,
            prices: if keeps_colours { usize::MAX } else { 1 },
            ..Unknowns::independent()
        }
    }

    /// How deep the weights reach, and their scale, where small whole ones are known to serve best.
    fn known_weights(&self) -> Option<(i32, i64)> {
        let Tours { board, leaper, shape, .. } = &self.tours;
        let is_classic =
            *leaper == Leaper::KNIGHT && *shape != Shape::Open && self.goal.is(Objective::Turns);
        let least_side = if self.is_narrow() { 4 * leaper.reach() } else { 2 * SHARP_DEPTH };
        let is_large = board.width().min(board.height()) > least_side;
        let weights =
            if self.is_narrow() { (2 * leaper.reach(), 1) } else { (SHARP_DEPTH, SHARP_SCALE) };
        (is_classic && is_large).then_some(weights)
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
