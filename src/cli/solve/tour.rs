//! The arguments of `solve tour`, and printing a tour by itself.

use std::io::{self, Write};

use anyhow::Result;

use crate::board::{Cell, Cover, Leaper, Shape};
use crate::cli::Output;
use crate::engine::budget::Budget;
use crate::notation::{self, Notation};
use crate::topics::tours::any::Request;

#[derive(clap::Args)]
pub struct Args {
    /// A size, such as 12 or 6x8 (width by height), or a mask file (# a cell, . a hole)
    board: String,
    /// Ask for a path through every cell, which need not close
    #[arg(long)]
    open: bool,
    /// The first square, as b3 or as 1,2
    #[arg(long, value_name = "SQUARE")]
    start: Option<Cell>,
    /// The piece
    #[arg(long, value_name = "A,B", default_value_t)]
    leaper: Leaper,
    #[command(flatten)]
    to: ToFlag,
}

#[derive(Clone, Copy, clap::Args)]
pub struct ToFlag {
    /// Print only the tour, in this notation; the verdict goes to standard error
    #[arg(long, value_name = "NOTATION", conflicts_with = "json")]
    to: Option<Notation>,
}

impl ToFlag {
    pub fn starting_at(self, start: Option<Cell>) -> Option<TourOnly> {
        self.to.map(|notation| TourOnly { notation, start })
    }
}

/// How to print a tour in place of the report on it.
pub struct TourOnly {
    notation: Notation,
    start: Option<Cell>,
}

impl TourOnly {
    pub fn print(self, tour: Option<Cover>, report: &str, output: Output) -> Result<()> {
        // With no tour the report is the whole answer, so `--quiet` does not hide it.
        Output { quiet: output.quiet && tour.is_some(), ..output }.note(report.trim_end());
        let Some(tour) = tour else { return Ok(()) };
        let opening = self.start.and_then(|cell| Some([cell, tour.partners(cell).next()?]));
        let mut out = io::stdout().lock();
        notation::write_from(&tour, opening, self.notation, &mut out)?;
        Ok(out.flush()?)
    }
}

impl Args {
    pub fn tour_only(&self) -> Option<TourOnly> {
        self.to.starting_at(self.start)
    }

    pub fn request(&self, budget: &Budget) -> Result<Request> {
        let shape = if self.open { Shape::Open } else { Shape::Closed };
        let board = notation::read_board(&self.board, budget)?;
        let request = Request { board, leaper: self.leaper, shape, start: self.start };
        request.validate().map(|()| request)
    }
}
