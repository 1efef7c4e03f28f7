//! `destrier split`, `work` and `merge`: one refutation on many machines.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::Call;
use super::Exit;
use super::export::{Bound, unless_rejected};
use super::solve::describe;
use crate::engine::Options;
use crate::run::cluster::{self, MAX_JOBS, Merged, job_name};
use crate::run::instance::Instance;

/// More jobs than this are not described one by one, except in JSON.
const MAX_LISTED: usize = 20;
/// Slurm's default `MaxArraySize`.
const SLURM_ARRAY_SIZE: usize = 1001;

#[derive(clap::Args)]
pub struct SplitArgs {
    /// An instance file, as --save-instance writes, or a recipe
    instance: PathBuf,
    /// A new or empty folder for the jobs
    #[arg(long, short, value_name = "DIR", default_value = "jobs")]
    output: PathBuf,
    /// How many jobs to make
    #[arg(long, value_name = "N", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_JOBS)))]
    jobs: u16,
    #[command(flatten)]
    bound: Bound,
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
}

pub fn split(args: &SplitArgs, call: &Call) -> Result<Exit> {
    let output = call.output;
    let (time_limit, seed) =
        (call.options.time_limit.or(Some(Duration::from_secs(300))), args.seed);
    let mut options = Options { time_limit, seed, threads: 1, ..call.options.clone() };
    let task = Instance::read_with_recipe(&args.instance, &mut options, call.budget)?.task;
    let problem = task.single_model()?;
    let at_most = args.bound.cost(&*problem)?;
    output.note("preparing the jobs");
    let plan =
        cluster::split(task, at_most, args.jobs.into(), &args.output, &options, call.budget)?;
    let bound = plan.goal.bound.filter(|_| !problem.is_decision()).map(|it| problem.orient(it));
    let (jobs, cubes) = (plan.jobs.len(), plan.jobs.iter().map(Vec::len).sum::<usize>());
    if jobs > SLURM_ARRAY_SIZE {
        output.note(&format!(
            "warning: by default Slurm refuses an array of over {SLURM_ARRAY_SIZE} jobs; submit them \
             in parts, as in `env FIRST_JOB=1000 sbatch --array=0-{} slurm.sh`",
            (jobs - 1001).min(999)
        ));
    }
    let folder = args.output.display().to_string();
    output.result(&json!({"jobs": jobs, "cubes": cubes, "goal": bound, "folder": folder}), || {
        let better = bound.map(|value| format!(" better than {value} {}", plan.task.unit()));
        format!(
            "wrote {jobs} jobs ({cubes} cubes) to {folder}; they look for a solution{}\n\
             In that folder, run `parallel < jobs.txt` or `sbatch slurm.sh`, then `destrier merge .`",
            better.unwrap_or_default()
        )
    })?;
    Ok(Exit::Answered)
}

pub fn work(args: &WorkArgs, call: &Call) -> Result<Exit> {
    let output = call.output;
    let options = Options { seed: args.seed, ..call.options.clone() };
    let job = args.job.display().to_string();
    let Some((result, was_done)) = cluster::work(&args.job, &options, call.budget)? else {
        let object = json!({"job": job, "result": "stopped"});
        output.result(&object, || format!("{job}: stopped with no result"))?;
        return Ok(Exit::Undecided);
    };
    let seconds = result.milliseconds as f64 / 1000.0;
    let (word, phrase) = match result.witness {
        Some(_) => ("found", "found a better solution"),
        None => ("refuted", "refuted, for merge to check,"),
    };
    let object = json!({"job": job, "result": word, "seconds": seconds, "already_done": was_done});
    let remark = if was_done { " (already done)" } else { "" };
    output.result(&object, || format!("{job}: {phrase} in {seconds:.1} s{remark}"))?;
    Ok(Exit::Answered)
}

pub fn merge(args: &MergeArgs, call: &Call) -> Result<Exit> {
    let output = call.output;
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
fn ranges(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(",")
}
