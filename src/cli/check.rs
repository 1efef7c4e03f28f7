//! `destrier check`: the same as the program `destrier-check`.

use std::path::PathBuf;

use anyhow::Result;

use super::Call;
use super::Exit;

#[derive(clap::Args)]
pub struct Args {
    /// Certificates, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let report = crate::check(&args.paths);
    report.print(output.json)?;
    Ok(match report.exit_code() {
        0 => Exit::Answered,
        1 => Exit::False,
        3 => Exit::Undecided,
        _ => Exit::BadInput,
    })
}
