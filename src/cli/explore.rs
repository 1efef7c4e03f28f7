//! `destrier explore`: one offline page with the records and the user's own tours.

use std::path::PathBuf;

use anyhow::Result;

use super::paths::OutputFile;
use super::reading::ReadingFlags;
use super::{Call, Exit};
use crate::engine::files;
use crate::run::explore::explore;

#[derive(clap::Args)]
pub struct Args {
    /// Your own tours, in any notation: files, certificate folders, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The page to write, or - for standard output
    #[arg(short, long = "output", value_name = "OUT.html")]
    out: OutputFile,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let explored = explore(&args.files, &args.reading.hints(call.budget)?, &args.out, call.budget)?;
    if !files::is_stdout(&args.out) {
        call.output.result(&explored, || explored.to_string())?;
    }
    Ok(Exit::Answered)
}
