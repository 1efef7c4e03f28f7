//! Which moves cross which.
//!
//! The plane is cut into square blocks as wide as the leaper's longer step, and each move is filed
//! under the block of its lower left corner. Only moves in neighbouring blocks can meet.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Leaper, Move};

/// A list of one leaper's moves, in which those that cross a given move are quickly found.
pub(crate) struct Crossings<'a> {
    moves: &'a [Move],
    block_side: i32,
    /// Places in `moves`, rising.
    blocks: FxHashMap<(i32, i32), Vec<usize>>,
}

impl<'a> Crossings<'a> {
    pub fn among(leaper: Leaper, moves: &'a [Move]) -> Self {
        let mut all = Self { moves, block_side: leaper.reach(), blocks: FxHashMap::default() };
        for (place, &step) in moves.iter().enumerate() {
            all.blocks.entry(all.block(step)).or_default().push(place);
        }
        all
    }

    fn block(&self, step: Move) -> (i32, i32) {
        let (x, y) = (step.from.x.min(step.to.x), step.from.y.min(step.to.y));
        (x.div_euclid(self.block_side), y.div_euclid(self.block_side))
    }

    /// Those of the `places` whose moves cross `step`, block by block.
    pub fn of(&self, step: Move, places: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let (x, y) = self.block(step);
        let around = (x - 1..x + 2).flat_map(move |x| (y - 1..y + 2).map(move |y| (x, y)));
        let near = around.filter_map(|block| self.blocks.get(&block)).flatten().copied();
        near.filter(move |place| places.contains(place) && self.moves[*place].crosses(step))
    }

    /// The places of every two moves that cross, the earlier first, in rising order.
    pub fn pairs(self) -> impl Iterator<Item = (usize, usize)> + 'a {
        self.moves.iter().enumerate().flat_map(move |(place, &step)| {
            let mut later: Vec<usize> = self.of(step, place + 1..usize::MAX).collect();
            later.sort_unstable();
            later.into_iter().map(move |other| (place, other))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn blocks_miss_no_pair() {
        let board = Board::rectangle(9, 8).unwrap();
        for (a, b) in [(1, 2), (1, 1), (0, 3), (2, 4), (2, 5)] {
            let leaper = Leaper::new(a, b).unwrap();
            let moves: Vec<Move> = board.moves(leaper).collect();
            let pairs = (0..moves.len()).flat_map(|a| (a..moves.len()).map(move |b| (a, b)));
            let crossing = pairs.filter(|&(a, b)| moves[a].crosses(moves[b]));
            assert!(Crossings::among(leaper, &moves).pairs().eq(crossing), "{leaper}");
        }
    }
}
