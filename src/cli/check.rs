//! `destrier check`: the same as the program `destrier-check`.

use std::path::PathBuf;

use anyhow::Result;

use super::{Call, Exit};
use crate::checker::{self, Report};

#[derive(clap::Args)]
pub struct Args {
    /// Certificates, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let report = checker::check_until(&args.paths, &|| call.budget.is_spent());
    report.print(call.output.json)?;
    Ok(exit_for(&report))
}

pub fn exit_for(report: &Report) -> Exit {
    match report.exit_code() {
        0 => Exit::Answered,
        1 => Exit::False,
        3 => Exit::Undecided,
        _ => Exit::BadInput,
    }
}
