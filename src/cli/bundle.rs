//! `destrier bundle`: an archive with which a referee verifies certificates.

use std::path::PathBuf;

use anyhow::Result;

use super::paths::OutputFile;
use super::{Call, Exit, check};
use crate::engine::files::is_stdout;
use crate::run::bundle::bundle;

/// Verify certificates, and pack them for a referee with the checker's source
#[derive(clap::Args)]
#[command(after_help = "Example:\n  destrier bundle out/12 out/14 -o proofs.tar.gz")]
pub struct Args {
    /// Certificate folders, or folders to search for them
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// The archive
    #[arg(short, long, value_name = "FILE.tar.gz")]
    output: OutputFile,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let report = bundle(&args.folders, &args.output, call.budget)?;
    if report.verified && is_stdout(&args.output) {
        call.output.note(report.to_string().trim_end());
    } else {
        report.print(call.output.json)?;
    }
    let name = args.output.display();
    call.output.note(&if report.verified {
        format!("wrote {name}; unpacked, `sh destrier-bundle/verify` checks it")
    } else if report.faults.is_empty() {
        format!("{name} was not written: there are only recipes")
    } else {
        format!("{name} was not written")
    });
    Ok(check::exit_for(&report))
}
