//! Joins the circuits of a 2-factor by swapping two sides of a rhombus of moves for the other two.

use petgraph::unionfind::UnionFind;

use super::build::is_straight;
use crate::board::{Cell, Cover, Move};

/// One circuit made from all of them, adding few turns, or `None` if some cannot be joined.
/// `allows` says which code bits a cell may be given.
pub fn join_circuits(mut cover: Cover, allows: impl Fn(Cell, u8) -> bool) -> Option<Cover> {
    let (board, leaper) = (cover.board().clone(), cover.leaper());
    let mut circuits = UnionFind::<usize>::new(board.area());
    let mut apart = board.cell_count();
    for step in cover.moves() {
        apart -= usize::from(circuits.union(board.index(step.from), board.index(step.to)));
    }
    let turns = |cover: &Cover, cells: [Cell; 4]| {
        cells.iter().filter(|&&cell| !is_straight(cover.bits(cell))).count()
    };
    for extra_turns in 0..=4 {
        for Move { from: a, to: c, .. } in board.moves(leaper) {
            if circuits.equiv(board.index(a), board.index(c)) {
                continue;
            }
            for sides in cover.rhombi(a, c).collect::<Vec<_>>() {
                let swap =
                    |cover: &mut Cover| sides.into_iter().for_each(|side| cover.toggle(side));
                let corners = [a, c, sides[2].from, sides[2].to];
                let before = turns(&cover, corners);
                swap(&mut cover);
                let is_allowed = corners.iter().all(|&cell| allows(cell, cover.bits(cell)));
                if is_allowed && turns(&cover, corners) <= before + extra_turns {
                    circuits.union(board.index(a), board.index(c));
                    apart -= 1;
                    break;
                }
                swap(&mut cover);
            }
        }
    }
    (apart == 1).then_some(cover)
}
