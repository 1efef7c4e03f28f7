//! `destrier explore`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::Call;
use super::output::Exit;
use super::reading::ReadingFlags;
use crate::engine::files;
use crate::run::explore::{UserTour, read_tours, write_page};

#[derive(clap::Args)]
pub struct Args {
    /// Your own tours, in any notation: files, certificate folders, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The page to write, or - for standard output
    #[arg(short, long = "output", value_name = "OUT.html")]
    out: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags,
}

/// A slip such as `explore -o tours/*` must not cost anybody a tour.
fn guard_existing(out: &Path, inputs: &[PathBuf]) -> Result<()> {
    if !out.is_file() {
        return Ok(());
    }
    let is_named = |suffix| out.extension().is_some_and(|found| found.eq_ignore_ascii_case(suffix));
    let is_input = inputs.iter().any(|input| input.canonicalize().ok() == out.canonicalize().ok());
    ensure!(!is_input, "{} is one of the files to show; give -o another name", out.display());
    ensure!(
        is_named("html") || is_named("htm") || out.metadata()?.len() == 0,
        "{} exists and is not a page; give -o a name that ends in .html",
        out.display()
    );
    Ok(())
}

pub fn run(arguments: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let Args { files: inputs, out, reading } = arguments;
    guard_existing(out, inputs)?;
    let tours = read_tours(inputs, &reading.hints(call.budget)?, call.budget)?;
    files::write_whole(out, call.budget, |page| write_page(&tours, page))?;
    if out == Path::new("-") {
        return Ok(Exit::Answered);
    }
    let faulty: Vec<&UserTour> = tours.iter().filter(|tour| !tour.audit.valid).collect();
    let names: Vec<&str> = faulty.iter().map(|tour| &tour.name[..]).collect();
    let page = out.display().to_string();
    output.result(&json!({"page": page, "tours": tours.len(), "faulty": names}), || {
        let remarks = names.iter().map(|name| format!("\n{name} has faults, which the page shows"));
        [format!("wrote {page}; open it in a browser")].into_iter().chain(remarks).collect()
    })?;
    Ok(Exit::Answered)
}
