//! Why a member is no tour, as a demand on its base. Some move must leave each cycle of the member,
//! and every such move is a copy of a move of the base.

use crate::board::{Bands, Cell, Cover, Leaper, Move, codes_in, opposite};

const KNIGHT: Leaper = Leaper::KNIGHT;
/// The cycles of a member larger than this are not looked for.
const LARGEST_MEMBER: usize = 2500;

/// The cells of a square board that are less deep than `depth`, row by row.
pub fn ring_cells(size: i32, depth: i32) -> impl Iterator<Item = Cell> {
    (0..size).flat_map(move |y| {
        let gap = if (depth..size - depth).contains(&y) { depth..size - depth } else { 0..0 };
        (0..gap.start).chain(gap.end..size).map(move |x| Cell::new(x, y))
    })
}

/// For each cycle of a member but the longest, the moves of the base whose copies leave it. The cells
/// from `core_depth` on, if it is given, are straight and cannot change, so their moves are left out.
/// The seams must match.
pub fn exits_of_short_cycles(
    base: &Cover,
    bands: &Bands,
    repeats: usize,
    core_depth: Option<i32>,
) -> Vec<Vec<Move>> {
    let sources = bands.sources(base.board().width() as usize, repeats);
    if sources.len() > LARGEST_MEMBER {
        return Vec::new();
    }
    let size = sources.len() as i32;
    let depth = core_depth.unwrap_or(size);
    let source = |Cell { x, y }| Cell::new(sources[x as usize] as i32, sources[y as usize] as i32);
    let is_within =
        |depth: i32, Cell { x, y }| [x, y].iter().all(|at| (depth..size - depth).contains(at));
    // Where a move ends, or the straight run that it starts through the core.
    let end_of = |cell: Cell, code: u8| {
        let (dx, dy) = KNIGHT.step(code);
        let room = |at: i32, by: i32| (if by > 0 { size - 1 - depth } else { depth } - at) / by;
        let enters = is_within(depth, cell.shifted((dx, dy)));
        let moves = if enters { room(cell.x, dx).min(room(cell.y, dy)) + 1 } else { 1 };
        cell.shifted((moves * dx, moves * dy))
    };
    let index = |Cell { x, y }| (y * size + x) as usize;
    // Cycles are numbered from 1, so the cells of the core belong to none.
    let (mut cycle_of, mut cycles) = (vec![0_u32; sources.len().pow(2)], Vec::new());
    for start in ring_cells(size, depth) {
        let (mut cell, mut arrived_by, mut cycle) = (start, 0, Vec::new());
        while cycle_of[index(cell)] == 0
            && let Some(code) = codes_in(base.bits(source(cell)) & !arrived_by).next()
        {
            cycle_of[index(cell)] = cycles.len() as u32 + 1;
            cycle.push(cell);
            (cell, arrived_by) = (end_of(cell, code), 1 << opposite(code));
        }
        cycles.extend((!cycle.is_empty()).then_some(cycle));
    }
    cycles.sort_by_key(Vec::len);
    cycles.pop();
    let exits_of = |&cell: &Cell| {
        let (own, cycle_of) = (cycle_of[index(cell)], &cycle_of);
        let leaves = move |&code: &u8| {
            let next = cell.shifted(KNIGHT.step(code));
            is_within(0, next) && ![0, own].contains(&cycle_of[index(next)])
        };
        KNIGHT.codes().filter(leaves).map(move |code| Move::new(KNIGHT, source(cell), code))
    };
    cycles.iter().map(|cycle| cycle.iter().flat_map(exits_of).collect()).collect()
}
