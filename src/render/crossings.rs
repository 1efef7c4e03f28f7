//! The points at which a picture marks crossings.

use anyhow::{Result, ensure};

use super::svg::{Point, centre};
use crate::board::{Cell, Crossings, Leaper, Move};
use crate::engine::budget::Budget;

const MAX_MARKS: usize = 2_000_000;

/// One point for each pair of moves that cross.
pub(super) fn points(leaper: Leaper, moves: &[Move], budget: &Budget) -> Result<Vec<Point>> {
    let (crossings, mut points) = (Crossings::among(leaper, moves), Vec::new());
    for (place, &step) in moves.iter().enumerate() {
        budget.check()?;
        points.extend(crossings.of(step, 0..place).map(|other| meeting(step, moves[other])));
        ensure!(points.len() <= MAX_MARKS, "there are more than {MAX_MARKS} crossings to mark");
    }
    Ok(points)
}

fn meeting(one: Move, other: Move) -> Point {
    let between = |from: Cell, to: Cell| (f64::from(to.x - from.x), f64::from(from.y - to.y));
    let cross = |u: Point, v: Point| u.0 * v.1 - u.1 * v.0;
    let (along, across) = (between(one.from, one.to), between(other.from, other.to));
    let gap = between(one.from, other.from);
    let (x, y) = centre(one.from);
    if one.code == other.code {
        // They overlap on one line: take the middle of the overlap.
        return (x + f64::midpoint(gap.0, along.0), y + f64::midpoint(gap.1, along.1));
    }
    let share = cross(gap, across) / cross(along, across);
    (x + share * along.0, y + share * along.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_is_where_the_moves_meet() {
        let step = |from: [i32; 2], code| Move::new(Leaper::KNIGHT, from.into(), code);
        assert_eq!(meeting(step([0, 0], 0), step([0, 2], 3)), (0.5, -1.0));
    }
}
