//! `destrier export-lean`: the weights of certified bounds, as a Lean module.

use std::path::PathBuf;

use anyhow::Result;

use super::paths::OutputFile;
use super::{Call, Exit};
use crate::engine::files;
use crate::topics::bounds::export_lean;

#[derive(clap::Args)]
pub struct Args {
    /// Certificate folders from `solve bound`. The bound 8n - C becomes `weightsC`
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The Lean file to write
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: OutputFile,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let module = export_lean(&args.folders, call.budget)?;
    files::write_whole(&args.output, call.budget, |out| Ok(out.write_all(module.as_bytes())?))?;
    Ok(Exit::Answered)
}
