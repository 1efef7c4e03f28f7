//! `destrier tour`

use anyhow::Result;

use super::Call;
use super::Exit;
use super::writing::WritingFlags;
use crate::engine::files;
use crate::notation;
use crate::run::records;

#[derive(clap::Args)]
pub struct Args {
    /// The board is N x N, for an even N from 6 to 10000
    #[arg(value_name = "N")]
    size: String,
    /// An earlier step: formation (9.5n), boxed (9.25n), lanes (8.5n), free (8n-14), one-direction,
    /// two-directions (8n-18) or crossings (9n) [default: whatever has the fewest turns]
    #[arg(long, value_name = "NAME")]
    construction: Option<String>,
    #[command(flatten)]
    writing: WritingFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let to = args.writing.notation(output)?;
    let step = args.construction.as_deref().map(records::step_named).transpose()?;
    let tour = records::best_tour(super::records::square_size(&args.size)?, step)?;
    files::write_whole(&args.writing.destination, call.budget, |out| {
        notation::write(&tour, to, out)
    })?;
    Ok(Exit::Answered)
}
