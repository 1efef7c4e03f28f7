//! The sums of the visit numbers along rows, columns and diagonals, which make a tour magic.

use crate::checker::audit::input::Moves;
use crate::checker::fault::Result;
use crate::checker::geometry::Board;
use crate::checker::watch::Watch;

/// The sums of a tour whose rows all agree, and whose columns do too.
#[derive(Clone, Copy, Debug)]
pub struct Sums {
    pub row: u64,
    pub column: u64,
    /// On a square board: the diagonal that rises from a1, and the other.
    pub diagonals: Option<[u64; 2]>,
}

impl Sums {
    /// Whether the diagonals, if the board has any, agree with the rows.
    pub fn is_magic(self) -> bool {
        self.diagonals.is_none_or(|both| both == [self.row; 2])
    }

    /// The moves must be one sound tour, in order. A list numbers its squares from 1.
    pub(super) fn of(board: &Board, moves: &Moves, watch: &Watch) -> Result<Option<Self>> {
        let (width, height) = (board.width() as usize, board.height() as usize);
        let (mut rows, mut columns, mut diagonals) = (vec![0; height], vec![0; width], [0; 2]);
        let mut add = |x: usize, y: usize, number: u64| {
            rows[y] += number;
            columns[x] += number;
            diagonals[0] += if x == y { number } else { 0 };
            diagonals[1] += if x + y + 1 == width { number } else { 0 };
        };
        match moves {
            _ if board.cell_count() < board.area() => return Ok(None),
            Moves::Numbers { numbers, .. } => {
                for (y, row) in numbers.chunks(width).enumerate() {
                    watch.spend(width)?;
                    row.iter().enumerate().for_each(|(x, &number)| add(x, y, number.into()));
                }
            }
            Moves::Walks { squares, .. } => {
                for (&[x, y], number) in squares.iter().take(board.area()).zip(1..) {
                    watch.spend(1)?;
                    add(x as usize, y as usize, number);
                }
            }
            Moves::Codes(_) | Moves::Edges { .. } => return Ok(None),
        }
        let agree = |sums: &[u64]| sums.iter().all(|&sum| sum == sums[0]);
        let diagonals = (width == height).then_some(diagonals);
        Ok((agree(&rows) && agree(&columns)).then(|| Self {
            row: rows[0],
            column: columns[0],
            diagonals,
        }))
    }
}
