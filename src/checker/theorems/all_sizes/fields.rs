//! Periodic fields of straight cells, and the list of them that a certificate gives.

use std::collections::HashMap;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::Cell;

const MOST_PERIOD: usize = 12;

/// Any block of this side tells the listed fields apart.
pub(crate) const PATCH: isize = 3;

/// A direction, which is a move code below 4, for each cell of the plane: a square that repeats.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Field(Vec<Vec<u8>>);

impl Field {
    pub(crate) fn new(rows: Vec<Vec<u8>>) -> Result<Self> {
        limit("rows in a pattern", rows.len(), MOST_PERIOD)?;
        let is_square = !rows.is_empty() && rows.iter().all(|row| row.len() == rows.len());
        require!(is_square, "a pattern must be a square");
        require!(rows.iter().flatten().all(|&code| code < 4), "a direction must be 0, 1, 2 or 3");
        Ok(Self(rows))
    }

    pub(crate) fn period(&self) -> isize {
        self.0.len().cast_signed()
    }

    pub(crate) fn at(&self, Cell(x, y): Cell) -> u8 {
        let wrap = |it: isize| it.rem_euclid(self.period()).cast_unsigned();
        self.0[wrap(y)][wrap(x)]
    }

    /// The directions of the block of this side at the origin, row by row.
    pub(crate) fn block(&self, side: isize) -> Vec<u8> {
        (0..side * side).map(|place| self.at(Cell(place % side, place / side))).collect()
    }

    pub(crate) fn with(&self, direction: impl Fn(isize, isize) -> u8) -> Self {
        let row = |y: isize| (0..self.period()).map(|x| direction(x, y)).collect();
        Self((0..self.period()).map(row).collect())
    }
}

/// Fields that differ on the patch at the origin, and that shifts and quarter-turns map to each
/// other. So two of them that agree on a patch anywhere are one. A field is named by its place.
#[derive(Clone)]
pub(crate) struct Fields {
    pub all: Vec<Field>,
    next: Vec<usize>,
    turned: Vec<usize>,
}

impl Fields {
    pub(crate) fn new(all: Vec<Field>) -> Result<Self> {
        let mut patches = HashMap::new();
        for (place, field) in all.iter().enumerate() {
            let twin = patches.insert(field.block(PATCH), place);
            require!(twin.is_none(), "case {} shares a 3 x 3 patch with an earlier one", place + 1);
        }
        let images = |name: &str, image: fn(&Field) -> Field| -> Result<Vec<usize>> {
            let find = |(number, field): (usize, &Field)| {
                let image = image(field);
                let place = patches.get(&image.block(PATCH)).filter(|&&it| all[it] == image);
                let missing = || format!("the {name} of the field of case {number} has no case");
                place.copied().ok_or_else(|| Fault::rejected(missing()))
            };
            (1..).zip(&all).map(find).collect()
        };
        let next = images("shift", |it| it.with(|x, y| it.at(Cell(x + 1, y))))?;
        // The turn takes the steps (1, 2) and (2, 1) to (-2, 1) and (-1, 2), of directions 2 and 3.
        let turned = images("quarter-turn", |it| it.with(|x, y| it.at(Cell(y, -x)) ^ 2))?;
        Ok(Self { all, next, turned })
    }

    /// The field as seen with the origin moved to (x, 0).
    pub(crate) fn shifted(&self, field: usize, x: isize) -> usize {
        (0..x.rem_euclid(self.all[field].period())).fold(field, |field, _| self.next[field])
    }

    /// The field's image under (x, y) -> (-y, x).
    pub(crate) fn turned(&self, field: usize) -> usize {
        self.turned[field]
    }
}
