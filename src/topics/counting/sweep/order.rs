//! The order in which a sweep takes the cells: line by line, along the axis that keeps the frontier
//! smaller.
//!
//! Within a line, the next cell is the one that adds fewest cells to the frontier. For a knight that
//! means every other cell and then the rest, which keeps the frontier at two lines' worth of cells.
//! Plain order would have one cell more, and several times the states.

use anyhow::Result;
use fixedbitset::FixedBitSet;

use super::demands::Demands;
use crate::board::Cell;
use crate::engine::budget::Budget;

/// Each cell of the frontier has a slot, whose number must fit in a byte.
pub const MAX_FRONTIER: usize = 248;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    /// From the far end, and with ties within a line broken another way, so that even on a
    /// symmetric board the states differ from those of the forward sweep.
    Backwards,
}

/// `None` if the frontier would pass [`MAX_FRONTIER`].
pub fn order(
    demands: &Demands,
    direction: Direction,
    budget: &Budget,
) -> Result<Option<Vec<Cell>>> {
    let [columns, rows] = [false, true].map(|by_rows| along(demands, by_rows, direction, budget));
    let orders = columns?.into_iter().chain(rows?);
    Ok(orders.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(cells, _)| cells))
}

/// The cells in order, and a rough figure for the work of sweeping them so.
fn along(
    demands: &Demands,
    by_rows: bool,
    direction: Direction,
    budget: &Budget,
) -> Result<Option<(Vec<Cell>, f64)>> {
    let board = &demands.board;
    let (lines, length) =
        if by_rows { (board.height(), board.width()) } else { (board.width(), board.height()) };
    let mut is_reached = FixedBitSet::with_capacity(board.area());
    let mut is_swept = is_reached.clone();
    let (mut cells, mut frontier, mut work) = (Vec::<Cell>::new(), 0, 0.0);
    for line in 0..lines {
        let line = if direction == Direction::Forwards { line } else { lines - 1 - line };
        let cell_at = |at| if by_rows { Cell::new(at, line) } else { Cell::new(line, at) };
        let is_left =
            |&at: &i32| board.contains(cell_at(at)) && !is_swept[board.index(cell_at(at))];
        let (mut left, mut last): (Vec<i32>, i32) = ((0..length).filter(is_left).collect(), 0);
        while !left.is_empty() {
            budget.check()?;
            let rank = |&at: &i32| {
                let others = demands.neighbours(cell_at(at));
                let added = others.filter(|&(_, other)| !is_reached[board.index(other)]).count();
                (added, if direction == Direction::Forwards { at } else { -(at - last).abs() })
            };
            last = left.iter().copied().min_by_key(rank).unwrap_or_default();
            // A cell's images follow it at once, since its moves decide theirs.
            for cell in demands.orbit(cell_at(last), |symmetry, it| symmetry.cell(board, it)) {
                frontier -= usize::from(is_reached.put(board.index(cell)));
                let others = demands.neighbours(cell);
                frontier +=
                    others.filter(|&(_, other)| !is_reached.put(board.index(other))).count();
                if frontier >= MAX_FRONTIER {
                    return Ok(None);
                }
                is_swept.insert(board.index(cell));
                cells.push(cell);
                work += 4_f64.powi(frontier as i32);
            }
            left.retain(|&at| !is_swept[board.index(cell_at(at))]);
        }
    }
    Ok(Some((cells, work)))
}
