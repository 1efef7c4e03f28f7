//! A rectangle that is being worked on, which knows for every move how many moves would cross it.
//!
//! A cell is a **spot** in an array with a margin, so that a move is one addition and needs no test for
//! the sides.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Board, Cell, Leaper, Move, codes_in, opposite};

const KNIGHT: Leaper = Leaper::KNIGHT;
/// The left ends of moves that cross are at most this many rows apart, and fewer columns.
const MARGIN: usize = 3;
/// A crossing weighs as much as this many moves, on a path that completes two cells.
const CROSSING_WEIGHT: i32 = 4;

#[derive(Clone)]
pub struct Sheet {
    columns: usize,
    rows: usize,
    /// By code: what the move adds to a spot.
    strides: [isize; 8],
    /// By code below 4: the spots at which it crosses moves, as offsets, and what it adds to their loads.
    crossed: [Vec<(isize, u32)>; 4],
    /// By spot, as are the next two.
    pub words: Vec<u8>,
    /// The codes of the moves that may change.
    pub open: Vec<u8>,
    /// One byte for each code below 4.
    loads: Vec<u32>,
    pub crossings: i32,
}

impl Sheet {
    /// A sheet with no moves, of a board with no holes. `parts` numbers the cells, by the board's index,
    /// and a move between cells with different numbers may not change.
    pub fn blank(board: &Board, parts: &[usize]) -> Self {
        let (columns, rows) = (board.width() as usize, board.height() as usize);
        let (width, height) = (columns + 2 * MARGIN, rows + 2 * MARGIN);
        let offset = |(x, y): (i32, i32)| y as isize * width as isize + x as isize;
        let crossed = [0, 1, 2, 3].map(|code| {
            let near = (-3..=3).flat_map(|y| (-1..=1).map(move |x| (x, y)));
            let own = Move::new(KNIGHT, Cell::new(0, 0), code);
            let load = |(x, y)| {
                let crosses = |other| own.crosses(Move::new(KNIGHT, Cell::new(x, y), other));
                u32::from_le_bytes([0, 1, 2, 3].map(|other| crosses(other).into()))
            };
            near.map(|by| (offset(by), load(by))).filter(|it| it.1 != 0).collect()
        });
        let strides = std::array::from_fn(|code| offset(KNIGHT.step(code as u8)));
        let (words, loads) = (vec![0; width * height], vec![0; width * height]);
        let open = words.clone();
        let mut sheet = Self { columns, rows, strides, crossed, words, open, loads, crossings: 0 };
        let mut part_at = vec![None; width * height];
        sheet.spots().zip(parts).for_each(|(spot, part)| part_at[spot] = Some(part));
        for spot in sheet.spots() {
            let is_open = |&code: &u8| part_at[sheet.next(spot, code)] == part_at[spot];
            sheet.open[spot] = (0..8).filter(is_open).map(|code| 1 << code).sum();
        }
        sheet
    }

    pub const fn spot_of(&self, cell: Cell) -> usize {
        self.spot(cell.y as usize * self.columns + cell.x as usize)
    }

    pub const fn spot(&self, index: usize) -> usize {
        (index / self.columns + MARGIN) * (self.columns + 2 * MARGIN)
            + index % self.columns
            + MARGIN
    }

    /// The inverse of [`Self::spot`].
    pub const fn index(&self, spot: usize) -> usize {
        let width = self.columns + 2 * MARGIN;
        (spot / width - MARGIN) * self.columns + spot % width - MARGIN
    }

    /// In the order of the board's indices.
    pub fn spots(&self) -> impl Iterator<Item = usize> + use<> {
        let (inner, width) = (MARGIN..self.columns + MARGIN, self.columns + 2 * MARGIN);
        (MARGIN..self.rows + MARGIN).flat_map(move |y| inner.clone().map(move |x| y * width + x))
    }

    /// By the board's index.
    pub fn all_words(&self) -> Vec<u8> {
        self.spots().map(|spot| self.words[spot]).collect()
    }

    #[inline]
    pub const fn next(&self, spot: usize, code: u8) -> usize {
        spot.wrapping_add_signed(self.strides[code as usize])
    }

    /// How many of the sheet's moves cross this one.
    #[inline]
    pub fn load(&self, spot: usize, code: u8) -> i32 {
        let left = if code < 4 { spot } else { self.next(spot, code) };
        (self.loads[left] >> (8 * (code % 4)) & 0xff) as i32
    }

    /// Adds a move if it is absent, and removes it if it is present.
    #[inline]
    pub fn toggle(&mut self, spot: usize, code: u8) {
        let (next, sign) = (self.next(spot, code), 1 - 2 * i32::from(self.words[spot] >> code & 1));
        self.crossings += sign * self.load(spot, code);
        self.words[spot] ^= 1 << code;
        self.words[next] ^= 1 << opposite(code);
        let left = if code < 4 { spot } else { next };
        for &(offset, by) in &self.crossed[usize::from(code % 4)] {
            let load = &mut self.loads[left.wrapping_add_signed(offset)];
            *load = load.wrapping_add(by.wrapping_mul(sign.cast_unsigned()));
        }
    }

    pub fn set(&mut self, spot: usize, word: u8) {
        codes_in(self.words[spot] ^ word).for_each(|code| self.toggle(spot, code));
    }

    /// Gives every cell two moves, with few crossings. Returns whether that could be done.
    pub fn complete(&mut self) -> bool {
        loop {
            let lacking = self.spots().filter(|&spot| self.words[spot].count_ones() < 2);
            let (light, dark): (Vec<_>, Vec<_>) = lacking.partition(|&spot| self.is_light(spot));
            if light.is_empty() || !self.augment(&light) {
                return light.is_empty() && dark.is_empty();
            }
        }
    }

    const fn is_light(&self, spot: usize) -> bool {
        let width = self.columns + 2 * MARGIN;
        (spot % width + spot / width).is_multiple_of(2)
    }

    /// Toggles the cheapest path of absent and present moves, by turns, from one of these light cells
    /// to a dark one that lacks a move.
    fn augment(&mut self, starts: &[usize]) -> bool {
        // By spot, once it is reached: the code that leads back, if it is no start.
        let mut back: Vec<Option<Option<u8>>> = vec![None; self.words.len()];
        let mut waiting: BinaryHeap<_> = starts.iter().map(|&at| Reverse((0, at, None))).collect();
        while let Some(Reverse((cost, mut spot, came))) = waiting.pop() {
            if back[spot].is_some() {
                continue;
            }
            back[spot] = Some(came);
            let (word, adds) = (self.words[spot], self.is_light(spot));
            if !adds && word.count_ones() < 2 {
                while let Some(Some(code)) = back[spot] {
                    self.toggle(spot, code);
                    spot = self.next(spot, code);
                }
                return true;
            }
            for code in codes_in(self.open[spot] & if adds { !word } else { word }) {
                let more = 1 + if adds { CROSSING_WEIGHT * self.load(spot, code) } else { 0 };
                waiting.push(Reverse((cost + more, self.next(spot, code), Some(opposite(code)))));
            }
        }
        false
    }
}
