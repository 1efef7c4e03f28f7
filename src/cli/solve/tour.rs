//! The arguments of `solve tour`, and printing a tour by itself.

use std::io::{self, Write};

use anyhow::Result;

use crate::board::{Cell, Cover};
use crate::cli::Output;
use crate::cli::tour_flags::TourFlags;
use crate::engine::budget::Budget;
use crate::notation::{self, Notation};
use crate::topics::tours::Tours;
use crate::topics::tours::any::Request;

#[derive(clap::Args)]
pub struct Args {
    /// A size, such as 12 or 6x8 (width by height), or a mask file (# a cell, . a hole)
    board: String,
    #[command(flatten)]
    to: ToFlag,
    #[command(flatten)]
    flags: TourFlags,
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
        self.to.starting_at(self.flags.start)
    }

    pub fn request(&self, budget: &Budget) -> Result<Request> {
        let mut flags = self.flags.clone();
        // A closed tour has no start, and is only written from there.
        let first = flags.start.take_if(|_| !flags.open && !flags.two_factor);
        let tours = flags.tours(notation::read_board(&self.board, budget)?, budget)?;
        let request = Request(Tours { start: first.or(tours.start), ..tours });
        request.tours().map(|_| request)
    }
}
