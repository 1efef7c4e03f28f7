//! The cheapest way to join two circuits: where each has a side of one rhombus of moves, use the
//! other two sides instead. That never splits a circuit, so a union-find keeps track of them.

use petgraph::unionfind::UnionFind;

use crate::board::Cover;
use crate::board::Labels;

/// Each sweep finds only what the one before it made possible, so later ones find almost nothing.
const SWEEPS: usize = 2;

/// Makes every such exchange that it meets, and returns the number of circuits left.
pub(super) fn merge(cover: &mut Cover, stop: &dyn Fn() -> bool) -> usize {
    let board = cover.board().clone();
    let labels = Labels::new(cover);
    let label = |cell| labels.of[board.index(cell)];
    let mut left = labels.circuits.len();
    let mut joined = UnionFind::<u32>::new(left);
    for cell in (0..SWEEPS).flat_map(|_| board.cells()) {
        if left == 1 || cell.x == 0 && stop() {
            break;
        }
        for (_, other) in board.neighbours(cover.leaper(), cell).filter(|&(code, _)| code < 4) {
            let is_apart = joined.find_mut(label(cell)) != joined.find_mut(label(other));
            if let Some(sides) = is_apart.then(|| cover.rhombi(cell, other).next()).flatten() {
                for side in sides {
                    cover.toggle(side);
                }
                joined.union(label(cell), label(other));
                left -= 1;
            }
        }
    }
    left
}
