//! `destrier audit`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::Call;
use super::output::Exit;
use super::reading::ReadingFlags;
use crate::checker::audit::Claim;
use crate::notation::audit::{Audit, examine_file, export};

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
    /// Save a valid tour as a witness certificate in this folder
    #[arg(short, long = "output", value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(arguments: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let turns = arguments.turns.map(|count| Claim::Turns(count.into()));
    let crossings = arguments.crossings.map(|count| Claim::Crossings(count.into()));
    let claims: Vec<Claim> = turns.into_iter().chain(crossings).collect();
    let tours = examine_file(
        &arguments.file,
        &arguments.reading.hints(call.budget)?,
        &claims,
        call.budget,
    )?;
    let audits = Audit::of_each(&tours);
    let valid = audits.iter().filter(|audit| audit.valid).count();
    let are_all_valid = valid == audits.len();
    if let [audit] = &audits[..] {
        output.result(audit, || audit.to_string())?;
    } else {
        output.result(&json!({"valid": are_all_valid, "tours": audits}), || {
            let each =
                (1..).zip(&audits).map(|(number, audit)| format!("tour {number}\n{audit}\n"));
            let summary = format!("{valid} of {} tours are valid", audits.len());
            each.chain([summary]).collect::<Vec<_>>().join("\n")
        })?;
    }
    match &arguments.out {
        Some(folder) if are_all_valid => output.note(&match export(&tours, folder)? {
            0 => format!("saved a certificate in {}", folder.display()),
            _ => format!("{} keeps its witness that is at least as good", folder.display()),
        }),
        Some(_) => output.note("no certificate is saved for a file that is rejected"),
        None => {}
    }
    Ok(if are_all_valid { Exit::Answered } else { Exit::False })
}
