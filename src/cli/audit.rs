//! `destrier audit`: says whether a file holds a tour, and where its mistakes are.

use std::path::PathBuf;

use anyhow::Result;

use super::Call;
use super::output::Exit;
use super::reading::ReadingFlags;
use crate::api::Claims;
use crate::board::Cell;
use crate::engine::files::Source;
use crate::run::audit::FileAudit;

#[derive(clap::Args)]
pub struct Args {
    /// A tour in any notation, a certificate folder, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Claim that it has this many turns
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// Claim that it has this many crossings
    #[arg(long, value_name = "N")]
    crossings: Option<u32>,
    /// Claim that it starts on this square: b3, or X,Y from 0
    #[arg(long, value_name = "SQUARE")]
    start: Option<Cell>,
    /// Claim that it ends on this square
    #[arg(long, value_name = "SQUARE")]
    end: Option<Cell>,
    /// Save a valid tour as a witness certificate in this folder
    #[arg(short, long = "output", value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(arguments: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let Args { turns, crossings, start, end, .. } = *arguments;
    let claims = Claims { turns, crossings, start, end }.assertions();
    let hints = arguments.reading.hints(call.budget)?;
    let audit = FileAudit::of(&Source::File(arguments.file.clone()), &hints, &claims, call.budget)?;
    output.result(&audit, || audit.to_string())?;
    match &arguments.out {
        Some(folder) if audit.is_valid() => output.note(&if audit.save(folder, call.budget)? {
            format!("saved a certificate in {}", folder.display())
        } else {
            format!("{} keeps its witness that is at least as good", folder.display())
        }),
        Some(_) => output.note("no certificate is saved for a file that is rejected"),
        None => {}
    }
    Ok(if audit.is_valid() { Exit::Answered } else { Exit::False })
}
