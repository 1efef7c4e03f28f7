//! `destrier convert`: writes the tours of a file in another notation.

use std::path::PathBuf;

use anyhow::Result;

use super::Call;
use super::output::Exit;
use super::reading::ReadingFlags;
use super::writing::WritingFlags;
use crate::notation::convert;

#[derive(clap::Args)]
pub struct Args {
    /// A tour in any notation, a certificate folder, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    writing: WritingFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(arguments: &Args, call: &Call) -> Result<Exit> {
    let Args { file, writing, reading } = arguments;
    let (to, hints) = (writing.notation(call.output)?, reading.hints(call.budget)?);
    for remark in convert(file, &hints, to, &writing.destination, call.budget)? {
        call.output.note(&format!("note: {remark}"));
    }
    Ok(Exit::Answered)
}
