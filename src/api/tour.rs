//! A tour with the order of its visits, which a cover, being a set of moves, does not have.

use std::path::Path;

use anyhow::{Context, anyhow};

use crate::board::{Cell, Cover, Error, Shape};
use crate::engine::budget::Budget;
use crate::engine::{Options, files};
use crate::notation::audit::Examined;
use crate::notation::{Notation, write_from};
use crate::run::records;
use crate::topics::tours::Objective;

/// A tour or a 2-factor, with the square and the direction from which it is written. One that was
/// read keeps them. One that is made from a [`Cover`] starts at its lowest end or cell.
#[derive(Clone, Debug)]
pub struct Tour {
    cover: Cover,
    /// The first two squares.
    opening: Option<[Cell; 2]>,
    warnings: Vec<String>,
}

impl From<Cover> for Tour {
    fn from(cover: Cover) -> Self {
        Self { cover, opening: None, warnings: Vec::new() }
    }
}

impl Tour {
    pub(super) fn read(tour: &Examined) -> anyhow::Result<Self> {
        Ok(Self { cover: tour.cover()?, opening: tour.opening(), warnings: tour.doubts() })
    }

    /// Of a tour that was read: each false claim about it, and what may have been misread.
    #[must_use]
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The moves.
    #[must_use]
    pub const fn cover(&self) -> &Cover {
        &self.cover
    }

    /// `Open` if it has ends, `Closed` if it is one cycle, and otherwise `TwoFactor`.
    #[must_use]
    pub fn shape(&self) -> Shape {
        let board = self.cover.board();
        if board.cells().any(|cell| self.is_end(cell)) {
            return Shape::Open;
        }
        let first_circuit = board.cells().take(1).flat_map(|cell| self.cover.walk(cell));
        if first_circuit.count() == board.cell_count() { Shape::Closed } else { Shape::TwoFactor }
    }

    fn is_end(&self, cell: Cell) -> bool {
        self.cover.partners(cell).count() < 2
    }

    /// The same moves, written from this cell.
    ///
    /// # Errors
    /// If the cell is not on the board, or the tour is open and does not end there.
    pub fn starting_at(self, start: Cell) -> Result<Self, Error> {
        let board = self.cover.board();
        if !board.contains(start) {
            return Err(anyhow!("{start} is not a square of this {board} board").into());
        }
        if !self.is_end(start) && self.shape() == Shape::Open {
            return Err(anyhow!("{start} is not an end of this open tour").into());
        }
        let opening = self.cover.partners(start).next().map(|second| [start, second]);
        Ok(Self { opening, ..self })
    }

    /// The cells in visiting order. A tour has one circuit, and a 2-factor may have more.
    #[must_use]
    pub fn circuits(&self) -> Vec<Vec<Cell>> {
        let mut circuits = self.cover.circuits();
        if let ([cells], Some([start, second])) = (&mut circuits[..], self.opening) {
            // An open tour starts at one of its ends, so this at most reverses it.
            let at = cells.iter().position(|&cell| cell == start).unwrap_or(0);
            cells.rotate_left(at);
            if cells.get(1) != Some(&second) {
                cells[1..].reverse();
            }
        }
        circuits
    }

    /// The text of the tour in a notation.
    ///
    /// # Errors
    /// If the notation cannot hold it, as a numbered grid cannot hold several circuits.
    pub fn write(&self, notation: Notation) -> Result<String, Error> {
        let mut text = Vec::new();
        write_from(&self.cover, self.opening, notation, &mut text)?;
        Ok(String::from_utf8(text).context("a notation is not UTF-8")?)
    }

    /// Writes that text to a file, whole or not at all.
    ///
    /// # Errors
    /// As [`Self::write`], and if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>, notation: Notation) -> Result<(), Error> {
        Ok(files::write_whole(path.as_ref(), &Budget::unlimited(), |out| {
            write_from(&self.cover, self.opening, notation, out)
        })?)
    }
}

/// The closed knight's tour of the n x n board with the fewest known turns or crossings. It comes
/// from a built-in certificate, which is verified first, and takes no search.
///
/// # Errors
/// If the board has no closed tour, or none is built in.
pub fn best_tour(size: usize, objective: Objective, options: &Options) -> Result<Tour, Error> {
    Ok(options.with_budget(|budget| records::best_tour(size, objective, budget))?.into())
}

/// The tour of the n x n board that a construction gives, such as `lanes`. `destrier tour --help`
/// names them.
///
/// # Errors
/// If there is no such construction, or it has no tour of this size.
pub fn constructed_tour(size: usize, name: &str, options: &Options) -> Result<Tour, Error> {
    Ok(options.with_budget(|budget| records::constructed_tour(size, name, budget))?.into())
}
