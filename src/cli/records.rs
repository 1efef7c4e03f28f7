//! `destrier records`: the best known bounds on turns, for one board or for all.

use anyhow::{Context, Result, ensure};

use super::{Call, Exit};
use crate::run::records::{Overview, Record};

/// No figure is computed from a board, so the limit only keeps the arithmetic in range.
const LARGEST_SIZE: usize = 1_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Only the N x N board
    #[arg(value_name = "N")]
    size: Option<String>,
    /// Print the tables in Markdown
    #[arg(long, conflicts_with_all = ["size", "json"])]
    markdown: bool,
}

/// Reads `12` or `12x12`.
pub(super) fn square_size(text: &str) -> Result<usize> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = width.trim().parse().ok().filter(|size| (1..=LARGEST_SIZE).contains(size));
    let size =
        size.with_context(|| format!("{text:?} is not a size from 1 to the limit of 10^9"))?;
    ensure!(
        height.trim().parse() == Ok(size),
        "records are kept for square boards only; for others, use `destrier solve`"
    );
    Ok(size)
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    if let Some(size) = &args.size {
        let record = Record::of(square_size(size)?, call.budget)?;
        output.result(&record, || record.to_string())?;
    } else {
        let overview = Overview::verify(call.budget)?;
        output.result(&overview, || overview.tables(args.markdown))?;
    }
    Ok(Exit::Answered)
}
