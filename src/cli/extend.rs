//! `destrier extend`: whether bands of a tour can be repeated for ever.

use std::path::PathBuf;

use anyhow::Result;

use super::reading::ReadingFlags;
use super::{Call, Exit};
use crate::board::Shape;
use crate::topics::families::{Extent, extend};
use crate::topics::tours::Objective;

#[derive(clap::Args)]
pub struct Args {
    /// A closed knight's tour of a square board in any notation, a certificate folder, or -
    file: PathBuf,
    /// The first column and row that repeats, counted from 0 at the left and the bottom; with
    /// several, each starts a band
    #[arg(long, value_name = "A,...", value_delimiter = ',', required = true)]
    band: Vec<usize>,
    /// The number of columns and rows that repeat, which the bands share equally
    #[arg(long, value_name = "K")]
    period: usize,
    /// Ask only for a 2-factor at every size
    #[arg(long)]
    two_factor: bool,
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
    let (hints, bands) = (args.reading.hints(call.budget)?, (args.band.clone(), args.period));
    let shape = if args.two_factor { Shape::TwoFactor } else { Shape::Closed };
    let folder = args.output.as_deref();
    let answer = extend((&args.file, &hints), bands, (shape, args.objective), folder, call.budget)?;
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
