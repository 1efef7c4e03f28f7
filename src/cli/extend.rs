//! `destrier extend`: whether a band of a tour can be repeated for ever.

use std::path::PathBuf;

use anyhow::Result;

use super::reading::ReadingFlags;
use super::{Call, Exit};
use crate::board::Band;
use crate::topics::families::{Extent, extend};
use crate::topics::tours::Objective;

#[derive(clap::Args)]
pub struct Args {
    /// A closed knight's tour of a square board in any notation, a certificate folder, or -
    file: PathBuf,
    /// The first column and row that repeats, counted from 0 at the left and the bottom
    #[arg(long, value_name = "A")]
    band: usize,
    /// The number of columns and rows that repeat
    #[arg(long, value_name = "K")]
    period: usize,
    /// What to count
    #[arg(long, default_value = "turns")]
    objective: Objective,
    /// If the family is proved, save its certificate in this folder
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let (hints, band) =
        (args.reading.hints(call.budget)?, Band { start: args.band, period: args.period });
    let folder = args.output.as_deref();
    let answer = extend((&args.file, &hints), band, args.objective, folder, call.budget)?;
    if let Some(note) = answer.note {
        call.output.note(&format!("note: {note}"));
    }
    call.output.result(&answer, || answer.to_string())?;
    Ok(match answer.status {
        Extent::Proved => Exit::Answered,
        Extent::Fails => Exit::False,
        Extent::Undecided => Exit::Undecided,
    })
}
