//! The arguments of `solve turns` and `solve crossings`.

use anyhow::Result;

use super::tour::ToFlag;
use crate::cli::tour_flags::TourFlags;
use crate::engine::budget::Budget;
use crate::topics::tours::Tours;

#[derive(clap::Args)]
pub struct Args {
    /// A size, such as 12 or 6x8 (width by height), or a mask file (# a cell, . a hole)
    board: String,
    #[command(flatten)]
    flags: TourFlags,
    #[command(flatten)]
    pub to: ToFlag,
}

impl Args {
    pub fn tours(self, budget: &Budget) -> Result<Tours> {
        let tours = self.flags.tours(crate::notation::read_board(&self.board, budget)?, budget)?;
        tours.validate()?;
        Ok(tours)
    }
}
