//! Where moves cross.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::svg::{Point, centre};
use crate::board::{Cell, Leaper, Move};

const MAX_MARKS: usize = 2_000_000;

/// One point for each pair of moves that cross.
pub(super) fn points(leaper: Leaper, moves: impl Iterator<Item = Move>) -> Result<Vec<Point>> {
    // Two moves can meet only if their left, lower corners lie in neighbouring blocks.
    let block = |step: Move| {
        let (x, y) = (step.from.x.min(step.to.x), step.from.y.min(step.to.y));
        (x.div_euclid(leaper.reach()), y.div_euclid(leaper.reach()))
    };
    let mut earlier: FxHashMap<(i32, i32), Vec<Move>> = FxHashMap::default();
    let mut points = Vec::new();
    for step in moves {
        let (x, y) = block(step);
        let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        let near = around.filter_map(|block| earlier.get(&block)).flatten();
        points.extend(near.filter(|other| other.crosses(step)).map(|&other| meeting(step, other)));
        ensure!(points.len() <= MAX_MARKS, "there are more than {MAX_MARKS} crossings to mark");
        earlier.entry((x, y)).or_default().push(step);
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
    use crate::board::Board;

    #[test]
    fn blocks_miss_no_pair() {
        let board = Board::rectangle(9, 8).unwrap();
        for (a, b) in [(1, 2), (1, 1), (0, 3), (2, 4), (2, 5)] {
            let leaper = Leaper::new(a, b).unwrap();
            let moves: Vec<Move> = board.moves(leaper).collect();
            let crossed = |one: &Move| moves.iter().filter(|other| one.crosses(**other)).count();
            let pairs = moves.iter().map(crossed).sum::<usize>() / 2;
            assert_eq!(points(leaper, moves.iter().copied()).unwrap().len(), pairs);
        }
    }

    #[test]
    fn the_mark_is_where_the_moves_meet() {
        let step = |from: [i32; 2], code| Move::new(Leaper::KNIGHT, from.into(), code);
        assert_eq!(meeting(step([0, 0], 0), step([0, 2], 3)), (0.5, -1.0));
    }
}
