//! `destrier records`: the best known bounds on turns or crossings, for one board or for all.

use anyhow::{Context, Result, ensure};

use super::{Call, Exit};
use crate::run::records::{Checking, Overview, Record};
use crate::topics::tours::Objective;

/// No figure is computed from a board, so the limit only keeps the arithmetic in range.
const LARGEST_SIZE: usize = 1_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Only the N x N board
    #[arg(value_name = "N")]
    size: Option<String>,
    /// What the single boards are ranked by
    #[arg(long, default_value = "turns")]
    objective: Objective,
    /// Show a lower bound as recorded if it is slow to verify, as it is when 4 divides N
    #[arg(long, requires = "size")]
    quick: bool,
    /// Print the tables in Markdown, as docs/results.md has them
    #[arg(long, conflicts_with_all = ["size", "json"])]
    markdown: bool,
}

/// Reads `12` or `12x12`.
pub fn square_size(text: &str) -> Result<usize> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = width.trim().parse().ok().filter(|size| (1..=LARGEST_SIZE).contains(size));
    let size =
        size.with_context(|| format!("{text:?} is not a size from 1 to the limit of 10^9"))?;
    ensure!(
        height.trim().parse() == Ok(size),
        "this is for square boards only; for others, use `destrier solve turns`"
    );
    Ok(size)
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    if let Some(size) = &args.size {
        let checking = if args.quick { Checking::Quick } else { Checking::Full };
        let record = Record::of(square_size(size)?, args.objective, checking, call.budget)?;
        output.result(&record, || record.to_string())?;
    } else {
        let overview = Overview::verify(args.objective, call.budget)?;
        output.result(&overview, || overview.tables(args.markdown))?;
    }
    Ok(Exit::Answered)
}
