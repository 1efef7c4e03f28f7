//! A 2-factor, or one path and some circuits, by augmenting paths.
//!
//! Every leaper's graph is bipartite, so this is a matching in which each cell takes two moves.
//! It is solved block by block first, which keeps nearly every augmenting path short, and then
//! completed across the whole board. So it fails only where there is none.

use std::ops::Range;

use fastrand::Rng;

use super::pick;
use crate::board::{Board, Cell, Cover, Leaper, Move, codes_in, opposite};

/// The side of a block, in leaps.
const BLOCK: i32 = 8;
const UNSEEN: u8 = u8::MAX;
const ROOT: u8 = 8;

struct Window {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Window {
    fn holds(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// Cuts `0..length` into pieces of this size, the last of which takes the remainder too.
fn pieces(length: i32, size: i32) -> impl Iterator<Item = Range<i32>> {
    let count = (length / size).max(1);
    (0..count).map(move |i| i * size..if i + 1 == count { length } else { (i + 1) * size })
}

/// A two-colouring of the cells in which every move changes colour.
fn colouring(leaper: Leaper) -> impl Fn(Cell) -> bool + Copy {
    let (mut a, mut b) = leaper.step(0);
    while a != 0 {
        (a, b) = (b % a, a);
    }
    let (unit, (short, long)) = (b, leaper.step(0));
    let rows_count = (short / unit + long / unit) % 2;
    move |cell| (cell.x / unit + rows_count * (cell.y / unit)) % 2 == 0
}

struct Matching<'a> {
    board: &'a Board,
    cover: Cover,
    start: Option<Cell>,
    /// The code by which the current search reached each cell.
    came_by: Vec<u8>,
    queue: Vec<Cell>,
}

impl Matching<'_> {
    fn has_room(&self, cell: Cell) -> bool {
        self.cover.bits(cell).count_ones() + u32::from(self.start == Some(cell)) < 2
    }

    /// Gives `root` one more move, by a shortest alternating path to another cell with room.
    fn augment(&mut self, root: Cell, window: &Window, spin: u8) -> bool {
        let leaper = self.cover.leaper();
        let found = self.search(root, window, spin);
        let mut cell = found.unwrap_or(root);
        while cell != root {
            let back = opposite(self.came_by[self.board.index(cell)]);
            self.cover.toggle(Move::new(leaper, cell, back));
            cell = cell.shifted(leaper.step(back));
        }
        for cell in self.queue.drain(..) {
            self.came_by[self.board.index(cell)] = UNSEEN;
        }
        found.is_some()
    }

    fn search(&mut self, root: Cell, window: &Window, spin: u8) -> Option<Cell> {
        let leaper = self.cover.leaper();
        let all_codes = leaper.codes().fold(0u8, |bits, code| bits | 1 << code);
        self.came_by[self.board.index(root)] = ROOT;
        self.queue.push(root);
        let (mut layer, mut adding) = (0..1, true);
        while !layer.is_empty() {
            for place in layer.clone() {
                let cell = self.queue[place];
                let used = self.cover.bits(cell);
                let ways = if adding { all_codes & !used } else { used };
                for code in codes_in(ways.rotate_right(spin.into())).map(|code| (code + spin) % 8) {
                    let next = cell.shifted(leaper.step(code));
                    let is_open = window.holds(next) && self.board.contains(next);
                    if is_open && self.came_by[self.board.index(next)] == UNSEEN {
                        self.came_by[self.board.index(next)] = code;
                        self.queue.push(next);
                        if adding && self.has_room(next) {
                            return Some(next);
                        }
                    }
                }
            }
            (layer, adding) = (layer.end..self.queue.len(), !adding);
        }
        None
    }
}

pub(super) fn find(
    board: &Board,
    leaper: Leaper,
    open: bool,
    start: Option<Cell>,
    dice: &mut Rng,
    stop: &dyn Fn() -> bool,
) -> Option<Cover> {
    let colour = colouring(leaper);
    let surplus: i64 = board.cells().map(|cell| if colour(cell) { 1 } else { -1 }).sum();
    let starts_wrong =
        |cell| !board.contains(cell) || surplus != 0 && colour(cell) != (surplus > 0);
    if surplus.abs() > i64::from(open) || start.is_some_and(starts_wrong) {
        return None;
    }
    // Fill the colour that needs fewer moves. What the other is left short of are the path's ends.
    let filled = if surplus == 0 { start.is_none_or(colour) } else { surplus < 0 };
    let is_filled = |cell: &Cell| board.contains(*cell) && colour(*cell) == filled;
    let cover = Cover::empty(board.clone(), leaper);
    let came_by = vec![UNSEEN; board.area()];
    let mut matching = Matching { board, cover, start, came_by, queue: Vec::new() };
    let side = BLOCK * leaper.reach();
    for rows in pieces(board.height(), side) {
        for columns in pieces(board.width(), side) {
            if stop() {
                return None;
            }
            let block = Window { columns, rows: rows.clone() };
            for cell in block.cells().filter(is_filled) {
                let spin = dice.u8(..8);
                while matching.has_room(cell) && matching.augment(cell, &block, spin) {}
            }
        }
    }
    let whole = Window { columns: 0..board.width(), rows: 0..board.height() };
    let mut end_to_place = open && surplus == 0 && start.is_none();
    for cell in whole.cells().filter(is_filled) {
        while matching.has_room(cell) && !stop() && matching.augment(cell, &whole, 0) {}
        if matching.has_room(cell) {
            let may_be_end = matching.cover.bits(cell) != 0 && !stop();
            if !(may_be_end && std::mem::take(&mut end_to_place)) {
                return None;
            }
        }
    }
    let mut cover = matching.cover;
    if end_to_place {
        let spare = cover.moves().next()?;
        cover.toggle(spare);
    }
    // Both ends may have fallen on one cell. It takes a neighbour's move, whose partner then ends.
    if let Some(lone) = board.cells().find(|&cell| cover.bits(cell) == 0) {
        let (code, neighbour) = pick(dice, board.neighbours(leaper, lone))?;
        let given_up = codes_in(cover.bits(neighbour)).next()?;
        cover.toggle(Move::new(leaper, neighbour, given_up));
        cover.toggle(Move::new(leaper, lone, code));
    }
    Some(cover)
}
