//! A linking's data: a cover, the circuits of a 2-factor, and which of their moves a tour may lack.

use serde::{Deserialize, Serialize};

use crate::checker::fault::Result;
use crate::checker::geometry::{Cell, Codes, each_code};
use crate::checker::problems::cover::{Cover, Shape};
use crate::checker::watch::Watch;

/// The shapes that the deleted and inserted moves may be asked to form.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Figure {
    Star,
    Circle,
}

pub(crate) struct Link {
    pub(super) cover: Cover,
    /// The moves of the circuits, by index.
    pub(super) factor: Vec<Codes>,
    /// The number of each cell's circuit, by index.
    pub(super) circuit_of: Vec<usize>,
    /// The first cell of each circuit, by y and then x.
    pub(super) starts: Vec<Cell>,
    /// The cost is the number of deleted moves, and the cover's objective is `none`.
    pub(super) costs_deleted: bool,
    /// Each circuit loses as few moves as it can.
    pub(super) simple: bool,
    /// The exact number of deleted moves.
    pub(super) deleted: Option<usize>,
    pub(super) polygon: Option<Figure>,
}

impl Link {
    pub(super) fn number_circuits(&mut self, watch: &Watch) -> Result<()> {
        let Cover { board, leaper, .. } = &self.cover;
        for start in board.cells() {
            if self.circuit_of[board.index(start)] != usize::MAX {
                continue;
            }
            let mut next = Some(start);
            while let Some(cell) = next {
                watch.spend(1)?;
                self.circuit_of[board.index(cell)] = self.starts.len();
                next = each_code(self.factor[board.index(cell)])
                    .map(|code| cell + leaper.step(code))
                    .find(|&end| self.circuit_of[board.index(end)] == usize::MAX);
            }
            self.starts.push(start);
        }
        Ok(())
    }

    /// The fewest moves that a solution deletes from each circuit. A tour contains no circuit,
    /// unless it is closed and is the only one.
    pub(super) fn least_per_circuit(&self) -> u32 {
        u32::from(self.starts.len() > 1 || self.cover.shape == Shape::Open)
    }
}
