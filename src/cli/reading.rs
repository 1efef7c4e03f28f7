//! The flags of every command that reads a tour.

use anyhow::Result;

use crate::board::{Leaper, Shape};
use crate::engine::budget::Budget;
use crate::notation::{Form, Hints, read_board};

#[derive(clap::Args)]
pub struct ReadingFlags {
    /// What the moves must be; "open" leaves a path open even if its ends are a move apart
    #[arg(long, value_name = "SHAPE")]
    expect: Option<Shape>,
    /// The board: a size such as 8 or 6x8, or a mask file [default: inferred]
    #[arg(long)]
    board: Option<String>,
    /// The piece [default: inferred]
    #[arg(long, value_name = "A,B")]
    leaper: Option<Leaper>,
    /// The file's notation [default: inferred]
    #[arg(long, value_name = "NOTATION")]
    from: Option<Form>,
}

impl ReadingFlags {
    pub fn hints(&self, budget: &Budget) -> Result<Hints> {
        let board = self.board.as_deref().map(|it| read_board(it, budget)).transpose()?;
        let Self { expect, leaper, from, .. } = *self;
        Ok(Hints { board, leaper, from, expect, is_part: false })
    }
}
