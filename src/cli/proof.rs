//! `destrier export-proof` and `destrier import-proof`: a refutation in plain DIMACS and LRAT.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::Call;
use super::export::unless_rejected;
use super::paths::OutputFile;
use super::{Exit, Output};
use crate::checker::Statement;
use crate::engine::files;
use crate::engine::lrat::SavedRefutation;
use crate::run::refutation::with_refutation;

#[derive(clap::Args)]
struct Refutation {
    /// A certificate folder that holds a refutation, or a recipe to make one from
    certificate: PathBuf,
    /// Which claim, counted from 1, if several are refutations
    #[arg(long, value_name = "N")]
    claim: Option<usize>,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    refutation: Refutation,
    /// Write the final formula here, lazy cuts included, as DIMACS
    #[arg(long, value_name = "FILE")]
    cnf: OutputFile,
    /// Write the proof here, as one LRAT file
    #[arg(long, value_name = "FILE")]
    lrat: Option<OutputFile>,
    /// Use the binary encoding of LRAT, which is less than half the size
    #[arg(long, requires = "lrat")]
    binary: bool,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    #[command(flatten)]
    refutation: Refutation,
    /// An LRAT proof, text or binary, of the formula that export-proof writes
    proof: PathBuf,
}

impl Refutation {
    fn apply(
        &self,
        call: &Call,
        work: impl FnOnce(SavedRefutation) -> Result<Statement>,
    ) -> Result<Statement> {
        let note = |remark: &str| call.output.note(remark);
        with_refutation(&self.certificate, self.claim, note, call.budget, work)
    }
}

pub fn export(args: &ExportArgs, call: &Call) -> Result<Exit> {
    let output = call.output;
    let ExportArgs { refutation, cnf, lrat, binary } = args;
    let written =
        refutation.apply(call, |it| it.write_plain(cnf, lrat.as_deref(), *binary, call.budget));
    let is_piped = [Some(cnf), lrat.as_ref()].into_iter().flatten().any(|it| files::is_stdout(it));
    if is_piped && written.is_ok() { Ok(Exit::Answered) } else { report(written, output) }
}

pub fn import(ImportArgs { refutation, proof }: &ImportArgs, call: &Call) -> Result<Exit> {
    report(refutation.apply(call, |it| it.replace_proof(proof, call.budget)), call.output)
}

fn report(result: Result<Statement>, output: Output) -> Result<Exit> {
    let Some(statement) = unless_rejected(result, output)? else { return Ok(Exit::False) };
    let object = json!({"certified": true, "statements": [&statement]});
    output.result(&object, || format!("verified: {}", statement.text))?;
    Ok(Exit::Answered)
}
