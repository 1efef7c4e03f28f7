//! `destrier export` and `destrier decode`: to an outside solver, and back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Call;
use super::paths::OutputFile;
use super::solve::describe;
use super::{Exit, Output};
use crate::engine::Options;
use crate::engine::encoding::Encoding;
use crate::engine::files;
use crate::engine::model::export::FileFormat;
use crate::engine::search::outside;
use crate::engine::solvers::printed::{Printed, Verdict};
use crate::engine::store::Rejection;
use crate::run::instance::{Instance, Task};

const MAX_BOUND: i64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct Bound {
    /// Only solutions that cost V or less. The cost of a walk is the rings that it misses
    #[arg(long, value_name = "V", value_parser = clap::value_parser!(i64).range(0..=MAX_BOUND))]
    at_most: Option<i64>,
    /// For rings: only walks that collect V or more
    #[arg(long, value_name = "V", value_parser = clap::value_parser!(i64).range(0..=MAX_BOUND))]
    #[arg(conflicts_with = "at_most")]
    at_least: Option<i64>,
}

impl Bound {
    /// The most that a solution may cost.
    pub fn cost(&self, problem: &dyn Encoding) -> Result<Option<i64>> {
        let Some(value) = self.at_least else { return Ok(self.at_most) };
        ensure!(
            problem.is_maximised(),
            "this problem's value is to be made least, so give --at-most"
        );
        ensure!(value <= problem.orient(0), "--at-least is above the {} rings", problem.orient(0));
        Ok(Some(problem.orient(value)))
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
    bound: Bound,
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
    bound: Bound,
    /// Save the certificate in this folder, building on one that is already there
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
}

fn read_task(path: &Path, call: &Call) -> Result<Task> {
    Ok(Instance::read_with_recipe(path, &mut Options::default(), call.budget)?.task)
}

pub fn export(args: &ExportArgs, call: &Call) -> Result<Exit> {
    let output = call.output;
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    let by_ending = || clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok();
    let format = args.format.or_else(by_ending).context("give --format dimacs, mps, lp or opb")?;
    let problem = read_task(&args.instance, call)?.single_model()?;
    let at_most = args.bound.cost(&*problem)?;
    ensure!(
        format != FileFormat::Dimacs || at_most.is_some() || problem.is_decision(),
        "DIMACS has no objective, so it needs a bound: give --at-most V (for rings, --at-least V)"
    );
    outside::export(&*problem, format, at_most, path, call.budget)?;
    if !files::is_stdout(path) {
        let name = files::name(path);
        output.result(&json!({"file": name}), || format!("wrote {name}"))?;
    }
    Ok(Exit::Answered)
}

pub fn decode(args: &DecodeArgs, call: &Call) -> Result<Exit> {
    let output = call.output;
    let task = read_task(&args.instance, call)?;
    let problem = task.single_model()?;
    let at_most = args.bound.cost(&*problem)?;
    let text = files::read_text(&args.solution, call.budget)?;
    let place = || format!("cannot decode {}", files::name(&args.solution));
    let printed = Printed::read(&text).with_context(place)?;
    // Such a file may only deny a bound, and nothing in it says which.
    ensure!(
        printed.verdict != Verdict::Infeasible
            || !printed.is_from_sat()
            || at_most.is_some()
            || problem.is_decision(),
        "the solver found no solution: give the --at-most of the export, to say of what"
    );
    let options = Options { output: args.output.clone(), ..Options::default() };
    let decoded =
        outside::decode(&*problem, &printed, at_most, &options, call.budget).with_context(place);
    let Some(outcome) = unless_rejected(decoded, output)? else { return Ok(Exit::False) };
    let outcome = task.detail(outcome);
    output.result(&outcome, || match printed.verdict {
        _ if outcome.is_decided => describe(&task, &outcome),
        Verdict::Infeasible => {
            "not certified: the solver says that the export has no solution".into()
        }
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
