//! `destrier export` and `destrier decode`: to an outside solver, and back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::paths::OutputFile;
use super::{Call, Exit, Output};
use crate::engine::model::export::{FileFormat, SYMMETRY_WARNING};
use crate::engine::solvers::printed::Said;
use crate::engine::store::Rejection;
use crate::engine::{Options, files};
use crate::run::instance::describe;
use crate::run::outside::{Cutoff, SingleModel};

const MAX_BOUND: i64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct CutoffFlags {
    /// Only solutions with a value of V or less. For rings, V counts those that are missed
    #[arg(long, value_name = "V", value_parser = clap::value_parser!(i64).range(-MAX_BOUND..=MAX_BOUND))]
    #[arg(allow_negative_numbers = true)]
    at_most: Option<i64>,
    /// For rings or --most: only solutions with a value of V or more
    #[arg(long, value_name = "V", value_parser = clap::value_parser!(i64).range(-MAX_BOUND..=MAX_BOUND))]
    #[arg(allow_negative_numbers = true)]
    #[arg(conflicts_with = "at_most")]
    at_least: Option<i64>,
}

impl CutoffFlags {
    pub fn given(&self) -> Option<Cutoff> {
        self.at_most.map(Cutoff::AtMost).or(self.at_least.map(Cutoff::AtLeast))
    }
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// An instance file, as --save-instance writes, or a recipe
    instance: PathBuf,
    /// The kind of file [default: from the ending of -o]
    #[arg(long, required_unless_present = "output")]
    format: Option<FileFormat>,
    #[command(flatten)]
    cutoff: CutoffFlags,
    /// For OPB: add the counts to the header that RoundingSat needs to log a proof (clasp refuses them)
    #[arg(long)]
    roundingsat: bool,
    /// For DIMACS: break no symmetry, so that you can add clauses or count solutions
    #[arg(long, alias = "all-solutions")]
    every_solution: bool,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<OutputFile>,
}

#[derive(clap::Args)]
pub struct DecodeArgs {
    /// The instance that was exported
    instance: PathBuf,
    /// What a SAT or pseudo-Boolean solver printed, or a solution file of HiGHS, CBC or SCIP
    solution: PathBuf,
    #[command(flatten)]
    cutoff: CutoffFlags,
    /// Save the certificate in this folder, building on one that is already there
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn export(args: &ExportArgs, call: &Call) -> Result<Exit> {
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    let by_ending = || clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok();
    let format = args.format.or_else(by_ending).context("give --format dimacs, mps, lp or opb")?;
    ensure!(!args.roundingsat || format == FileFormat::Opb, "--roundingsat is for --format opb");
    let format = if args.roundingsat { FileFormat::OpbWithSizes } else { format };
    let model = SingleModel::read(
        &args.instance,
        args.cutoff.given(),
        &mut Options::default(),
        call.budget,
    )?;
    let breaks_symmetry = model.export(format, args.every_solution, path, call.budget)?;
    if breaks_symmetry {
        // It guards against a false theorem, so `--quiet` does not hide it.
        Output { quiet: false, ..call.output }
            .note(&format!("warning: {}", SYMMETRY_WARNING.join(" ")));
    }
    if !files::is_stdout(path) {
        let name = files::name(path);
        call.output.result(&json!({"file": name, "every_solution": !breaks_symmetry}), || {
            format!("wrote {name}")
        })?;
    }
    Ok(Exit::Answered)
}

pub fn decode(args: &DecodeArgs, call: &Call) -> Result<Exit> {
    let model = SingleModel::read(
        &args.instance,
        args.cutoff.given(),
        &mut Options::default(),
        call.budget,
    )?;
    let options = Options { output: args.output.clone(), ..Options::default() };
    let decoded = model.decode(&args.solution, &options, call.budget);
    let Some((outcome, said)) = unless_rejected(decoded, call.output)? else {
        return Ok(Exit::False);
    };
    call.output.result(&outcome, || match said {
        _ if outcome.is_decided => describe(&model.task, &outcome),
        Said::Infeasible => "not certified: the solver says that the export has no solution".into(),
        _ => "unknown: the solver stopped without a solution".into(),
    })?;
    Ok(if outcome.is_decided { Exit::Answered } else { Exit::Undecided })
}

/// Prints a rejection as the command's result. Any other error is passed on.
pub fn unless_rejected<T>(result: Result<T>, output: Output) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Rejection>() => {
            let cause = format!("{error:#}");
            let object = json!({"status": "unknown", "certified": false, "rejected": cause});
            output.result(&object, || format!("rejected: {cause}")).map(|()| None)
        }
        other => other.map(Some),
    }
}
