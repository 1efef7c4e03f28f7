//! Joins the circuits of a solver's 2-factor into a tour, taking first the exchanges of moves that
//! add the fewest turns.

use super::conditions::is_straight;
use crate::board::{Cell, Cover, Move, opposite};

/// One circuit made from all of them, adding few turns, or `None` if some cannot be joined.
/// `allows` says which code bits a cell may be given.
pub fn join_circuits(mut cover: Cover, allows: impl Fn(Cell, u8) -> bool) -> Option<Cover> {
    // Sweep k accepts k more turns. An exchange changes four cells, so the fifth accepts any.
    let left = cover.join_by_rhombi(5, &|| false, |extra_turns, cover, sides| {
        let corners = [sides[0].from, sides[0].to, sides[2].from, sides[2].to];
        let after = |cell: Cell| {
            let toggled = |side: &Move| {
                u8::from(side.from == cell) << side.code
                    | u8::from(side.to == cell) << opposite(side.code)
            };
            sides.iter().fold(cover.bits(cell), |bits, side| bits ^ toggled(side))
        };
        let turns = |bits: [u8; 4]| bits.iter().filter(|&&bits| !is_straight(bits)).count();
        corners.iter().all(|&cell| allows(cell, after(cell)))
            && turns(corners.map(after)) <= turns(corners.map(|it| cover.bits(it))) + extra_turns
    });
    (left == 1).then_some(cover)
}
