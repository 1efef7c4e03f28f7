//! `destrier tour`: the best known tour of a square board, from the built-in certificates.

use anyhow::Result;

use super::writing::WritingFlags;
use super::{Call, Exit};
use crate::engine::files;
use crate::notation;
use crate::run::records;
use crate::topics::tours::Objective;

#[derive(clap::Args)]
pub struct Args {
    /// The board is N x N, for an even N from 6 to 10000
    #[arg(value_name = "N")]
    size: String,
    /// What the tour is to have few of
    #[arg(long, default_value = "turns", conflicts_with = "construction")]
    objective: Objective,
    /// One construction: formation (9.5n), boxed (9.25n), lanes (8.5n), free (8n-14), one-direction,
    /// two-directions (8n-18), crossings (9n), pinwheel (6.4n) or folds (19n/3) [default: whatever is best]
    #[arg(long, value_name = "NAME")]
    construction: Option<String>,
    #[command(flatten)]
    writing: WritingFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let to = args.writing.notation(call.output)?;
    let size = super::records::square_size(&args.size)?;
    let tour = match &args.construction {
        Some(name) => records::constructed_tour(size, name, call.budget)?,
        None => records::best_tour(size, args.objective, call.budget)?,
    };
    files::write_whole(&args.writing.destination, call.budget, |out| {
        notation::write(&tour, to, out)
    })?;
    Ok(Exit::Answered)
}
