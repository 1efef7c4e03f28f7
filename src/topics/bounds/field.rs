//! Fields: the ways to fill the plane with straight cells. A tour with almost no turns in its interior
//! must follow one of them there. `models/fields.md` has the mathematics.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Leaper, Symmetry};

/// Each cell's direction, as a move code below 4: a square that repeats, bottom row first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Field(Vec<Vec<u8>>);

impl Field {
    fn new(period: i32, direction: impl Fn(i32, i32) -> u8) -> Self {
        Self((0..period).map(|y| (0..period).map(|x| direction(x, y)).collect()).collect())
    }

    /// One direction, or two that share out the cosets of their lattice. The checker confirms that
    /// there are no others.
    pub fn all() -> BTreeSet<Self> {
        let mut all = BTreeSet::new();
        for one in 0..4 {
            all.insert(Self::new(1, |_, _| one));
            let (a, b) = Leaper::KNIGHT.step(one);
            for other in 0..one {
                let (c, d) = Leaper::KNIGHT.step(other);
                let index = (a * d - b * c).abs();
                let coset = |x: i32, y: i32| (x * b - y * a).rem_euclid(index);
                for share in 1..(1 << index) - 1 {
                    let pick = |x, y| if share >> coset(x, y) & 1 == 1 { one } else { other };
                    all.insert(Self::new(index, pick));
                }
            }
        }
        all
    }

    /// The fields, in classes that shifts and symmetries map to themselves.
    pub fn classes() -> BTreeSet<BTreeSet<Self>> {
        let class = |field: &Self| {
            let (mut class, mut pending) = (BTreeSet::new(), vec![field.clone()]);
            while let Some(field) = pending.pop() {
                if class.insert(field.clone()) {
                    pending.extend([field.shifted(1), field.mirrored(0), field.transposed()]);
                }
            }
            class
        };
        Self::all().iter().map(class).collect()
    }

    /// The direction of each cell of one period.
    pub fn directions(&self) -> impl Iterator<Item = u8> {
        self.0.iter().flatten().copied()
    }

    pub fn period(&self) -> i32 {
        self.0.len() as i32
    }

    pub fn at(&self, Cell { x, y }: Cell) -> u8 {
        self.0[y.rem_euclid(self.period()) as usize][x.rem_euclid(self.period()) as usize]
    }

    /// As seen with the origin moved to (`by`, 0).
    pub fn shifted(&self, by: i32) -> Self {
        Self::new(self.period(), |x, y| self.at(Cell::new(x + by, y)))
    }

    /// As seen from column `from`, looking left.
    pub fn mirrored(&self, from: i32) -> Self {
        Self::new(self.period(), |x, y| 3 - self.at(Cell::new(from - x, y)))
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.period(), |x, y| self.at(Cell::new(y, x)) ^ 1)
    }

    /// What the field becomes when the board is turned or reflected.
    pub fn image(&self, symmetry: Symmetry, board: &Board) -> Self {
        let (mut image, period) = (self.clone(), self.period());
        for cell in (0..period * period).map(|at| Cell::new(at % period, at / period)) {
            let Cell { x, y } = symmetry.cell(board, cell);
            image.0[y.rem_euclid(period) as usize][x.rem_euclid(period) as usize] =
                symmetry.code(Leaper::KNIGHT, self.at(cell)) % 4;
        }
        image
    }

    /// What the four corners see, for each kind of even board.
    pub fn corner_views(&self) -> impl Iterator<Item = Vec<Self>> {
        (0..self.period()).map(|half| {
            let rotate = |field: &Self| Some(field.transposed().mirrored(2 * half - 1));
            std::iter::successors(Some(self.clone()), rotate).take(4).collect()
        })
    }
}
