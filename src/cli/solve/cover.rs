//! The arguments of `solve turns` and `solve crossings`.

use anyhow::Result;

use super::tour::ToFlag;
use crate::board::{Leaper, Rotation, Shape};
use crate::engine::budget::Budget;
use crate::topics::tours::Tours;

#[derive(clap::Args)]
pub struct Args {
    /// A size, such as 12 or 6x8 (width by height), or a mask file (# a cell, . a hole)
    board: String,
    /// Allow any number of cycles
    #[arg(long, conflicts_with = "open")]
    two_factor: bool,
    /// Ask for a path through every cell
    #[arg(long)]
    open: bool,
    /// The piece
    #[arg(long, value_name = "A,B", default_value_t)]
    leaper: Leaper,
    /// Restrict to tours that this rotation leaves unchanged
    #[arg(long)]
    symmetry: Option<Rotation>,
    /// Restrict to tours that go straight through every cell of depth D or more
    #[arg(long, value_name = "D")]
    straight_depth: Option<u32>,
    #[command(flatten)]
    pub to: ToFlag,
}

impl Args {
    pub fn tours(self, budget: &Budget) -> Result<Tours> {
        let shape = match (self.open, self.two_factor) {
            (true, _) => Shape::Open,
            (_, true) => Shape::TwoFactor,
            _ => Shape::Closed,
        };
        let Self { leaper, symmetry, straight_depth, .. } = self;
        let board = crate::notation::read_board(&self.board, budget)?;
        let tours = Tours { leaper, shape, symmetry, straight_depth, ..Tours::on(board) };
        tours.validate()?;
        Ok(tours)
    }
}
