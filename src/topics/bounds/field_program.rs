//! Linear programs for the weights of a board whose middle follows a field: `models/fields.md`.

use std::collections::BTreeMap;

use super::field::Field;
use super::program::{MAX_WEIGHT, Terms, add_floor, transposed};
use crate::board::{Cell, Leaper};
use crate::engine::model::linear::{LinearModel, Relation};

/// Turns are needed only at a lesser depth than this.
const OUTER_LAYERS: i32 = 4;

/// A move along the bottom side: the field as seen from its lower end, mirrored if need be so that
/// the move runs to the right, and the depths of its lower and upper ends.
pub type SideMove = (Field, i32, i32);

/// The least and greatest weight allowed, and whether it must be whole.
pub type Range = (f64, f64, bool);

/// The cells near the sides, which are free to leave the field and so have weights.
#[derive(Clone, Copy)]
pub struct Rim {
    pub scale: i64,
    /// Cells of this depth or more follow the field.
    pub depth: i32,
}

impl Rim {
    /// The side of a corner square.
    pub const fn size(self) -> i32 {
        self.depth + 2
    }

    /// The range of a weight that nothing else restricts.
    pub const fn free(self) -> Range {
        let limit = (MAX_WEIGHT * self.scale) as f64;
        (-limit, limit, false)
    }

    /// The move that gives this one its side weight, and with which sign.
    pub fn side_move(self, field: &Field, from: Cell, to: Cell) -> Option<(SideMove, f64)> {
        let (low, high, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let view = if low.x < high.x { field.shifted(low.x) } else { field.mirrored(low.x) };
        (low.y >= 0 && high.y < self.depth).then_some(((view, low.y, high.y), sign))
    }

    const fn is_in_field(self, cell: Cell) -> bool {
        cell.x >= self.depth && cell.y >= self.depth
    }
}

pub struct FieldProgram<'a> {
    pub model: LinearModel,
    rim: Rim,
    range: &'a dyn Fn(&SideMove) -> Range,
    pub side: BTreeMap<SideMove, usize>,
    /// The column of each move's weight at its left end.
    pub corner: BTreeMap<(Field, Cell, Cell), usize>,
}

impl<'a> FieldProgram<'a> {
    pub fn new(rim: Rim, range: &'a dyn Fn(&SideMove) -> Range) -> Self {
        let model = LinearModel::default();
        Self { model, rim, range, side: BTreeMap::new(), corner: BTreeMap::new() }
    }

    /// Demands two turns of a line across the side, and this much slack of each deep turn in it.
    pub fn add_line(&mut self, field: &Field, deep_turn_slack: i64) {
        let rim = self.rim;
        let cells = (0..rim.depth).map(|y| Cell::new(rim.size(), y));
        let turn = |cell: Cell| rim.scale - if cell.y < OUTER_LAYERS { 0 } else { deep_turn_slack };
        let floors = cells.map(|cell| (self.add_cell(field, cell, turn(cell)), 1.0)).collect();
        self.model.add_row(floors, Relation::AtLeast, 2.0 * rim.scale as f64);
    }

    /// The floors of a corner square. Those in the field have no weights, and so are 0.
    pub fn add_corner(&mut self, field: &Field) -> Terms {
        let (rim, span) = (self.rim, 0..self.rim.size());
        let cells = span.clone().flat_map(|x| span.clone().map(move |y| Cell::new(x, y)));
        let free = cells.filter(|&cell| !rim.is_in_field(cell));
        free.map(|cell| (self.add_cell(field, cell, rim.scale), 1.0)).collect()
    }

    /// Adds this cost for the size of each corner weight.
    pub fn charge_corner_weights(&mut self, cost: f64) {
        self.model.prefers_interior_point = true;
        for &weight in self.corner.values() {
            let size = self.model.add_column(0.0, f64::INFINITY, false, cost);
            for sign in [1.0, -1.0] {
                self.model.add_row(vec![(size, 1.0), (weight, sign)], Relation::AtLeast, 0.0);
            }
        }
    }

    fn add_cell(&mut self, field: &Field, cell: Cell, turn_cost: i64) -> usize {
        let (mut forced, mut moves) = (0, Vec::new());
        for code in 0..8 {
            let end = cell.shifted(Leaper::KNIGHT.step(code));
            let is_fixed = self.rim.is_in_field(end);
            if end.x >= 0 && end.y >= 0 && (!is_fixed || field.at(end) == code % 4) {
                forced |= u8::from(is_fixed) << code;
                moves.push((code, self.weight(field, cell, end)));
            }
        }
        add_floor(&mut self.model, &moves, forced, turn_cost)
    }

    fn weight(&mut self, field: &Field, from: Cell, to: Cell) -> Terms {
        let Self { model, rim, range, side, corner } = self;
        let mut unknown = |(least, most, whole): Range| model.add_column(least, most, whole, 0.0);
        let bottom = rim.side_move(field, from, to);
        let left = rim.side_move(&field.transposed(), transposed(from), transposed(to));
        let mut terms = Terms::new();
        for (key, sign) in bottom.into_iter().chain(left) {
            terms.push((*side.entry(key).or_insert_with_key(|key| unknown(range(key))), sign));
        }
        if from.x.max(from.y).max(to.x).max(to.y) < rim.size() && !rim.is_in_field(to) {
            let key = (field.clone(), from.min(to), from.max(to));
            let sign = if from < to { 1.0 } else { -1.0 };
            terms.push((*corner.entry(key).or_insert_with(|| unknown(rim.free())), sign));
        }
        terms
    }
}
