//! How far a field is forced. Few turns force it on all but a margin of the cells among which they
//! are counted, and a field's own potential leaves room for fewer turns, so it narrows the ring.

use serde::Serialize;

use super::choices::{Interior, distances};
use crate::board::Board;
use crate::engine::model::{Model, Potential};

/// A rectangle that follows a field can be grown once its sides are this long.
pub const SEED: i32 = 7;

/// The least margin with which the checker's search succeeds, for this many turns.
pub fn margin(turns: i64) -> i32 {
    (2 * turns as i32).max(3)
}

/// As `docs/formats/by-field.md` defines it.
#[derive(Clone, Copy, Serialize)]
pub struct Narrowing {
    turns: i64,
    margin: i32,
    depth: i32,
    corner: i32,
}

impl Narrowing {
    /// The one that takes the most cells from a ring of this depth, when solutions cost below `bound`.
    pub fn best(
        board: &Board,
        ring_depth: i32,
        (model, potential): (&Model, &Potential),
        bound: i64,
    ) -> Option<Self> {
        let allowance = potential.allowance(model, bound - 1);
        let cheapest_turn = |site: usize| {
            let states = model.sites[site].states.iter().zip(potential.slacks(model, site));
            let slack = states.filter(|(state, _)| state.cost > 0).map(|(_, slack)| slack).min()?;
            Some((distances(board, model.sites[site].place), slack))
        };
        let cheapest: Vec<_> = (0..model.sites.len()).filter_map(cheapest_turn).collect();
        let mut found = Vec::new();
        for turns in (0..).take_while(|&turns| margin(turns) < ring_depth) {
            let margin = margin(turns);
            for depth in margin..ring_depth {
                // The corners must hold every cell of the strip whose turns are too cheap to count.
                let uncounted = (cheapest.iter()).filter(|((near, _), slack)| {
                    *near >= depth - margin && slack * (turns + 1) <= allowance
                });
                let corner =
                    uncounted.map(|((_, far), _)| far + 1 + margin).fold(ring_depth, i32::max);
                if 2 * corner + SEED <= board.width().min(board.height()) {
                    found.push(Self { turns, margin, depth, corner });
                }
            }
        }
        let taken =
            |it: &Self| (ring_depth - it.depth) * (board.width() + board.height() - 4 * it.corner);
        found.into_iter().rev().max_by_key(taken)
    }

    pub const fn apply(self, interior: Interior) -> Interior {
        Interior { side_depth: self.depth, corner: self.corner, ..interior }
    }
}
