//! The two ways to number an endless board, each in closed form both ways.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Numbering {
    /// The whole plane: 1 at (0,0), 2 at (1,0), 3 at (1,1), and on anticlockwise
    #[default]
    Spiral,
    /// A quarter of the plane, along its antidiagonals: 1 at (0,0), 2 at (1,0), 3 at (0,1)
    Quadrant,
}

impl Numbering {
    /// The label of a cell, if it is on the board.
    #[inline]
    pub fn label(self, cell: Cell) -> Option<u64> {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        match self {
            Self::Spiral => {
                // Ring r has the label 4r² + 1 at (-r, r), and the others are counted from there.
                let ring = x.abs().max(y.abs());
                let way_round = 2 * ring + x - y;
                Some((4 * ring * ring + 1 + if x + y > 0 { -way_round } else { way_round }) as u64)
            }
            Self::Quadrant => {
                (x >= 0 && y >= 0).then(|| ((x + y) * (x + y + 1) / 2 + y + 1) as u64)
            }
        }
    }

    /// The cell of a label from 1 to 10^18.
    pub fn cell(self, label: u64) -> Cell {
        let before = label as i64 - 1;
        let (x, y) = match self {
            Self::Spiral => {
                let ring = (before.isqrt() + 1) / 2;
                let past_corner = before - 4 * ring * ring;
                let along = past_corner.abs().min(2 * ring);
                let round_the_bend = past_corner.abs() - along;
                if past_corner < 0 {
                    (along - ring, ring - round_the_bend)
                } else {
                    (round_the_bend - ring, ring - along)
                }
            }
            Self::Quadrant => {
                let diagonal = ((8 * before + 1).isqrt() - 1) / 2;
                let y = before - diagonal * (diagonal + 1) / 2;
                (diagonal - y, y)
            }
        };
        Cell::new(x as i32, y as i32)
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Spiral => "spiral",
            Self::Quadrant => "quadrant",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spiral_is_the_one_that_a_pen_draws() {
        let (mut cell, mut heading, mut label) = (Cell::new(0, 0), (1, 0), 1);
        for side in 2..80 {
            for _ in 0..side / 2 {
                assert_eq!(Numbering::Spiral.label(cell), Some(label));
                (cell, label) = (cell.shifted(heading), label + 1);
            }
            heading = (-heading.1, heading.0);
        }
    }

    #[test]
    fn labels_and_cells_are_inverse() {
        let far = 10_u64.pow(18);
        for numbering in [Numbering::Spiral, Numbering::Quadrant] {
            for label in (1..5000).chain(far - 5000..=far) {
                assert_eq!(numbering.label(numbering.cell(label)), Some(label));
            }
        }
    }
}
