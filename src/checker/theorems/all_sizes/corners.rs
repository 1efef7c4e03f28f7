//! One potential for all square boards, from the weights of one corner and one side.
//!
//! The corner's weights are mirrored into all four corners and the side's along all four sides. A
//! move's weight is the sum of these eight layers. Each layer gives the two ends of a move opposite
//! weights, so the sum balances on every board, whichever parts the ends lie in.
//!
//! A layer weighs only moves with both ends less than `size` from its side or sides. For
//! n >= 2 × `size`, the columns split into `size` near the left, `size` near the right and the rest,
//! and so do the rows. A column feels no layer of a side that it is not near, and with `size` >= 2
//! no move from it crosses such a side. So each cell is a mirror image of a **model cell** (x, y) of
//! the quarter plane, with x and y at most `size`, where `size` stands for "near neither side".
//!
//! Weights have 32 bits and there are at most 10^4 model cells, so no sum overflows 64 bits.

use std::collections::HashMap;
use std::hash::Hash;

use serde_json::Value;

use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::{Cell, Codes, Leaper, is_turn};
use crate::checker::syntax::json::Object;

const MOST_SIZE: usize = 99;

/// A potential whose floors, on every n x n board with n >= 2 × `size`, add up to at least
/// `scale` × 8n - `deficit`.
pub(crate) struct Corners {
    pub size: isize,
    scale: i64,
    deficit: i64,
    knight: Leaper,
    /// By the depths of a move's ends.
    side: Layer<isize>,
    corner: Layer<Cell>,
}

impl Corners {
    pub(crate) fn read(value: &Value) -> Result<Self> {
        let object = Object::new(value, &["scale", "size", "side", "corner"])?;
        let scale = i64::from(object.get::<i32>("scale")?);
        require!(scale >= 1, "the scale must be at least 1");
        let size: usize = object.get("size")?;
        limit("columns in a corner", size, MOST_SIZE)?;
        require!(size >= 2, "the size must be at least 2, the reach of a knight");
        let (size, knight) = (size.cast_signed(), Leaper::new(1, 2)?);

        let near = |depth: isize| (0..size).contains(&depth);
        let mut by_depth = Layer::default();
        for (from, to, weight) in object.get::<Vec<(isize, isize, i32)>>("side")? {
            let name = format!("the side's move from depth {from} to depth {to}");
            require!(near(from) && near(to), "{name} leaves the side");
            require!(matches!(from.abs_diff(to), 1 | 2), "{name} is no knight's move");
            require!(by_depth.insert(from, to, weight), "{name} is listed twice");
        }
        let mut corner = Layer::default();
        for (from, to, weight) in object.get::<Vec<(Cell, Cell, i32)>>("corner")? {
            let name = format!("the corner's move from {from} to {to}");
            require!(
                [from.0, from.1, to.0, to.1].into_iter().all(near),
                "{name} leaves the corner"
            );
            require!(knight.code_of(to - from).is_some(), "{name} is no knight's move");
            require!(corner.insert(from, to, weight), "{name} is listed twice");
        }
        let mut potential = Self { size, scale, deficit: 0, knight, side: by_depth, corner };
        potential.deficit = potential.add_up_floors()?;
        Ok(potential)
    }

    /// The least C for which the floors alone show 8n - C turns. Turns are whole, so this rounds.
    pub(crate) fn constant(&self) -> i64 {
        self.deficit.div_euclid(self.scale)
    }

    /// With m = n - 2 × `size`, a board has 4 corners, 4m lines across a side and m² inner cells.
    /// The inner cells have no weights and can be straight, so their floor is 0. The lines must
    /// supply 8m turns. What the corners lack of the other 16 × `size` is the deficit.
    fn add_up_floors(&self) -> Result<i64> {
        let (size, scale) = (self.size, self.scale);
        // Exchanging x and y changes no weight of a cell outside the corner, so one side serves.
        let line: i64 = (0..size).map(|depth| self.floor(Cell(size, depth))).sum();
        require!(
            line >= 2 * scale,
            "a line across a side holds only {line}/{scale} turns, and 8n needs 2"
        );
        let cells = (0..size).flat_map(|y| (0..size).map(move |x| Cell(x, y)));
        let corner: i64 = cells.map(|cell| self.floor(cell)).sum();
        Ok(16 * size as i64 * scale - 4 * corner)
    }

    /// The least charge of a model cell, over all pairs of its moves. It always has two.
    fn floor(&self, cell: Cell) -> i64 {
        let ends = (0..8).map(|code| (code, cell + self.knight.step(code)));
        let moves: Vec<(usize, i64)> = ends
            .filter(|(_, end)| end.0 >= 0 && end.1 >= 0)
            .map(|(code, end)| (code, self.weight(cell, end)))
            .collect();
        least_charge(&charges(&moves, 0, self.scale))
    }

    fn weight(&self, from: Cell, to: Cell) -> i64 {
        self.side.at(from.0, to.0) + self.side.at(from.1, to.1) + self.corner.at(from, to)
    }
}

/// A cell's floor. If it has no pair then there is no 2-factor either, and any floor is true.
pub(crate) fn least_charge(charges: &[(Codes, i64)]) -> i64 {
    charges.iter().map(|&(_, charge)| charge).min().unwrap_or(0)
}

/// The pairs of these codes that hold every `forced` one, each with its turn and its two weights.
pub(crate) fn charges(moves: &[(usize, i64)], forced: Codes, scale: i64) -> Vec<(Codes, i64)> {
    let mut charges = Vec::new();
    for (place, &(code, weight)) in moves.iter().enumerate() {
        for &(other_code, other_weight) in &moves[..place] {
            let pair: Codes = 1 << code | 1 << other_code;
            if pair & forced == forced {
                charges.push((pair, scale * i64::from(is_turn(pair)) + weight + other_weight));
            }
        }
    }
    charges
}

/// Weights that cancel: the only way to give one end a weight gives the other its negative.
struct Layer<End>(HashMap<(End, End), i64>);

impl<End> Default for Layer<End> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<End: Copy + Eq + Hash> Layer<End> {
    /// Whether the move was new.
    fn insert(&mut self, from: End, to: End, weight: i32) -> bool {
        let weight = i64::from(weight);
        self.0.insert((from, to), weight).is_none() && self.0.insert((to, from), -weight).is_none()
    }

    fn at(&self, from: End, to: End) -> i64 {
        self.0.get(&(from, to)).copied().unwrap_or(0)
    }
}
