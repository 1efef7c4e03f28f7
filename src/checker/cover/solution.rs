//! Whether an answer is a solution of a cover, and what it costs.

use serde_json::Value;

use crate::checker::cover::{Cover, Objective, Shape};
use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::Codes;
use crate::checker::grid::{Grid, read_rows};
use crate::checker::watch::Watch;
use crate::checker::{crossings, json};

impl Cover {
    /// Reads an answer, and confirms that it has the shape and meets the restrictions.
    pub(crate) fn solution(&self, answer: &Value, watch: &Watch) -> Result<Grid<'_>> {
        let codes = read_rows(&self.board, &json::convert::<Vec<&str>>(answer)?, None, watch)?;
        let grid = Grid::new(&self.board, &self.leaper, codes, watch)?;
        self.expect_solution(&grid, watch)?;
        Ok(grid)
    }

    /// Confirms that a grid, which is on this cover's board and of its leaper, is a solution.
    pub(crate) fn expect_solution(&self, grid: &Grid, watch: &Watch) -> Result<()> {
        let mut ends = 0_usize;
        for cell in self.board.cells() {
            watch.spend(1)?;
            if let Some(objection) = self.objection(cell, grid.at(cell)) {
                return Err(Fault::rejected(format_args!("square {cell} {objection}")));
            }
            ends += usize::from(grid.at(cell).is_power_of_two());
        }
        require!(self.shape != Shape::Open || ends == 2, "an open tour has two ends, not {ends}");
        if self.shape != Shape::TwoFactor {
            let pieces = grid.pieces(watch)?;
            require!(pieces == 1, "the moves form {pieces} separate pieces, not one tour");
        }
        if let Some(rotation) = self.symmetry {
            let images: Vec<Codes> = (0..=255).map(|it| rotation.codes(&self.leaper, it)).collect();
            for cell in self.board.cells() {
                watch.spend(1)?;
                let image = rotation.cell(&self.board, cell);
                require!(
                    grid.at(image) == images[usize::from(grid.at(cell))],
                    "the {} does not map the moves of square {cell} to those of {image}",
                    rotation.name
                );
            }
        }
        Ok(())
    }

    pub(crate) fn cost_of(&self, grid: &Grid, watch: &Watch) -> Result<i64> {
        let cost = match self.objective {
            Objective::Turns => grid.turns() as u64,
            Objective::Crossings => crossings::count(grid, watch)?,
            Objective::None => 0,
        };
        i64::try_from(cost).map_err(Fault::unreadable)
    }
}
