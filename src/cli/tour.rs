//! `destrier tour`

use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, Output};
use crate::notation::{self, Notation};
use crate::{files, records};

#[derive(clap::Args)]
pub struct Args {
    /// The board is N x N, for an even N from 6 to 10000
    #[arg(value_name = "N")]
    size: String,
    /// An earlier step: formation (9.5n), boxed (9.25n), lanes (8.5n), free (8n-14), one-direction,
    /// two-directions (8n-18) or crossings (9n) [default: whatever has the fewest turns]
    #[arg(long, value_name = "NAME")]
    construction: Option<String>,
    /// The notation to write [default: grid]
    #[arg(long, value_name = "NOTATION")]
    to: Option<Notation>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
}

pub fn run(args: &Args, output: Output) -> Result<Exit> {
    let step = args.construction.as_deref().map(records::step_named).transpose()?;
    let tour = records::best_tour(super::records::square_size(&args.size)?, step)?;
    let to = args.to.unwrap_or(if output.json { Notation::Json } else { Notation::Grid });
    files::write_whole(&args.output, |out| notation::write(&tour, to, out))?;
    Ok(Exit::Answered)
}
