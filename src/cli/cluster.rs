//! `destrier split`, `work` and `merge`: one refutation on many machines.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::export::{CutoffFlags, unless_rejected};
use super::solve::showing_progress;
use super::table::{self, LayoutFlags};
use super::{Call, Exit};
use crate::engine::Options;
use crate::run::cluster::{self, Ending, MAX_JOBS, Merged, job_name};
use crate::run::instance::{Instance, describe};
use crate::run::table::{Layout, is_table_file};

/// More jobs than this are not described one by one, except in JSON.
const MAX_LISTED: usize = 20;
pub const HOW_TO_RUN: &str =
    "In that folder, run `parallel < jobs.txt` or `sbatch slurm.sh`, then `destrier merge .`";

#[derive(clap::Args)]
pub struct SplitArgs {
    /// An instance or a table, as --save-instance writes, or a recipe
    instance: PathBuf,
    /// A new or empty folder for the jobs
    #[arg(long, short, value_name = "DIR", default_value = "jobs")]
    output: PathBuf,
    /// How many jobs to make. A table has one for each board, and turns on a large board one for each field
    #[arg(long, value_name = "N", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_JOBS)))]
    jobs: u16,
    #[command(flatten)]
    cutoff: CutoffFlags,
    /// With no bound and no recipe, a search for the solution to beat takes --time-limit at most (300
    /// seconds by default). This is its seed
    #[arg(long, value_name = "N", default_value_t)]
    seed: u32,
}

#[derive(clap::Args)]
pub struct WorkArgs {
    /// A job file. Its result is saved beside it, in a folder that ends in .result
    job: PathBuf,
    /// The solver's seed
    #[arg(long, value_name = "N", default_value_t)]
    seed: u32,
}

#[derive(clap::Args)]
pub struct MergeArgs {
    /// The folder that split wrote, with the jobs' results in it
    jobs: PathBuf,
    /// Save the certificate here, building on one that is already there [default: JOBS/certificate]
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutFlags,
}

pub fn split(args: &SplitArgs, call: &Call) -> Result<Exit> {
    if is_table_file(&args.instance) {
        ensure!(args.cutoff.given().is_none(), "a table takes no --at-most or --at-least");
        return table::split(&args.instance, &args.output, call);
    }
    let mut options = Options { seed: args.seed, ..call.options.clone() };
    let task = Instance::read_with_recipe(&args.instance, &mut options, call.budget)?.task;
    call.output.note("preparing the jobs");
    let written = showing_progress(&options, call.output, |options| {
        cluster::split(
            &task,
            args.cutoff.given(),
            args.jobs.into(),
            &args.output,
            options,
            call.budget,
        )
    })?;
    written.warnings.iter().for_each(|it| call.output.note(&format!("warning: {it}")));
    call.output.result(&written, || {
        let better = written.goal.map(|value| format!(" better than {value} {}", task.unit()));
        let parts = match written.cubes {
            0 => "one for each field".into(),
            cubes => format!("{cubes} cubes"),
        };
        format!(
            "wrote {} jobs ({parts}) to {}; they look for a solution{}\n{HOW_TO_RUN}",
            written.jobs,
            written.folder,
            better.unwrap_or_default()
        )
    })?;
    Ok(Exit::Answered)
}

pub fn work(args: &WorkArgs, call: &Call) -> Result<Exit> {
    if is_table_file(&args.job) {
        return table::work(&args.job, args.seed, call);
    }
    let worked = cluster::work(
        &args.job,
        &Options { seed: args.seed, ..call.options.clone() },
        call.budget,
    )?;
    let (job, seconds) = (&worked.job, worked.seconds.unwrap_or_default());
    let remark = if worked.already_done == Some(true) { " (already done)" } else { "" };
    call.output.result(&worked, || match worked.result {
        Ending::Found => format!("{job}: found a better solution in {seconds:.1} s{remark}"),
        Ending::Refuted => format!("{job}: refuted, for merge to check, in {seconds:.1} s{remark}"),
        Ending::Stopped => format!("{job}: stopped with no result"),
    })?;
    Ok(if worked.result == Ending::Stopped { Exit::Undecided } else { Exit::Answered })
}

pub fn merge(args: &MergeArgs, call: &Call) -> Result<Exit> {
    let (output, layout) = (call.output, args.layout.layout());
    if is_table_file(&args.jobs.join(cluster::PLAN_FILE)) {
        ensure!(args.output.is_none(), "a table's certificates stay beside its jobs; give no -o");
        return table::merge(&args.jobs, layout, call);
    }
    ensure!(layout == Layout::default(), "--format is for the jobs of a table");
    let folder = args.output.clone().unwrap_or_else(|| args.jobs.join("certificate"));
    let options = Options { output: Some(folder.clone()), ..Options::default() };
    let Some(merged) = unless_rejected(cluster::merge(&args.jobs, &options, call.budget), output)?
    else {
        return Ok(Exit::False);
    };
    output.result(&merged, || {
        if !merged.outcome.is_decided {
            return format!("incomplete: the jobs prove nothing yet\n{}", describe_jobs(&merged));
        }
        let mut lines = describe(&merged.task, &merged.outcome) + &describe_jobs(&merged);
        if folder.exists() {
            let _ = writeln!(lines, "certificate: {}", folder.display());
        }
        lines
    })?;
    Ok(match (merged.outcome.is_decided, merged.damaged.is_empty()) {
        (true, _) => Exit::Answered,
        (false, true) => Exit::Undecided,
        (false, false) => Exit::False,
    })
}

fn describe_jobs(merged: &Merged) -> String {
    let Merged { jobs, missing, damaged, found, total_seconds, longest_seconds, .. } = merged;
    let done = jobs - missing.len() - damaged.len();
    let mut lines = format!(
        "{done} of {jobs} jobs done, in {total_seconds:.1} s; the longest took {longest_seconds:.1} s\n"
    );
    if !found.is_empty() {
        let _ = writeln!(lines, "better solutions, from jobs: {}", ranges(found));
    }
    if !missing.is_empty() {
        let _ = writeln!(lines, "missing jobs: {}", ranges(missing));
    }
    for damage in damaged.iter().take(MAX_LISTED) {
        let _ = writeln!(lines, "run {} again: {}", job_name(damage.job), damage.cause);
    }
    if damaged.len() > MAX_LISTED {
        let _ = writeln!(lines, "and {} more damaged results", damaged.len() - MAX_LISTED);
    }
    lines
}

/// Rising numbers as `sbatch --array` takes them: 0-3,7.
pub fn ranges(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(",")
}
