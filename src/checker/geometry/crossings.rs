//! Which moves cross, and how many crossings a grid has.
//!
//! Every move is taken from the end at which its code is below 4, so that it never points left.
//! Whether two moves cross depends only on their codes and the offset between those ends.

use crate::checker::fault::{Result, limit};
use crate::checker::geometry::board::{Board, Cell, Codes, FORWARD, Leaper, each_code};
use crate::checker::geometry::grid::Grid;
use crate::checker::watch::Watch;

/// The cells times the offsets that [`possible`] will go through.
const MOST_COMPARISONS: usize = 10_000_000_000;

/// Whether the move by `first` from (0, 0) and the move by `second` from `offset` share a point
/// that is an endpoint of neither.
pub(crate) fn cross(first: Cell, offset: Cell, second: Cell) -> bool {
    let side = |along: Cell, to: Cell| (along.0 * to.1 - along.1 * to.0).signum();
    let sides = (side(first, offset), side(first, offset + second));
    if sides == (0, 0) {
        // On one line, as moves of the (0,2)-leaper can be, they cross if they overlap.
        let along = |to: Cell| first.0 * to.0 + first.1 * to.1;
        let (from, to) = (along(offset), along(offset + second));
        return from.min(to).max(0) < from.max(to).min(along(first));
    }
    let back = Cell(0, 0) - offset;
    sides.0 * sides.1 < 0 && side(second, back) * side(second, back + first) < 0
}

/// The offsets from a cell to a later one (by y, then x) at which moves on this board might cross.
/// Two moves from one cell never cross, as no two codes point the same way.
fn offsets(board: &Board, leaper: &Leaper) -> impl Iterator<Item = Cell> {
    let (_, b) = leaper.leap();
    let (wide, high) = (b.min(board.width() - 1), (2 * b).min(board.height() - 1));
    (0..=high).flat_map(move |y| (if y == 0 { 1 } else { -wide }..=wide).map(move |x| Cell(x, y)))
}

/// The pairs of forward codes, at a cell and at `offset` from it, whose moves cross.
fn crossing_codes(leaper: &Leaper, offset: Cell) -> Vec<(usize, usize)> {
    let forward = || each_code(leaper.codes() & FORWARD);
    forward()
        .flat_map(|first| forward().map(move |second| (first, second)))
        .filter(|&(first, second)| cross(leaper.step(first), offset, leaper.step(second)))
        .collect()
}

pub(crate) fn count(grid: &Grid, watch: &Watch) -> Result<u64> {
    count_among(grid.board, grid.leaper, grid.codes(), watch)
}

/// The number of crossings among all the moves of a board.
pub(crate) fn possible(board: &Board, leaper: &Leaper, watch: &Watch) -> Result<i64> {
    let comparisons = offsets(board, leaper).count().saturating_mul(board.area());
    limit("pairs of cells whose moves might cross", comparisons, MOST_COMPARISONS)?;
    let mut codes = vec![0; board.area()];
    for cell in board.cells() {
        watch.spend(8)?;
        codes[board.index(cell)] = board.moves(leaper, cell).map(|(code, _)| 1 << code).sum();
    }
    Ok(count_among(board, leaper, &codes, watch)?.cast_signed())
}

/// The number of crossings, in one pass over the codes for each offset.
fn count_among(board: &Board, leaper: &Leaper, codes: &[Codes], watch: &Watch) -> Result<u64> {
    let mut total = 0;
    for offset in offsets(board, leaper) {
        watch.spend(1)?;
        let pairs = crossing_codes(leaper, offset);
        if pairs.is_empty() {
            continue;
        }
        // The crossings between two cells, by the forward codes of both.
        let table: [u8; 256] = std::array::from_fn(|both| {
            let used = |&(first, second): &(usize, usize)| both >> (4 + first) & both >> second & 1;
            pairs.iter().map(|pair| u8::from(used(pair) == 1)).sum()
        });
        let length = (board.width() - offset.0.abs()).cast_unsigned();
        for y in 0..board.height() - offset.1 {
            watch.spend(length)?;
            let start = Cell((-offset.0).max(0), y);
            let firsts = &codes[board.index(start)..][..length];
            let seconds = &codes[board.index(start + offset)..][..length];
            for (first, second) in firsts.iter().zip(seconds) {
                total += u64::from(table[usize::from(first << 4 | second & FORWARD)]);
            }
        }
    }
    Ok(total)
}
