//! Writes the folder of jobs, whole or not at all.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{PLAN, PLAN_FILE, Plan, job_name};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::files::write_json;
use crate::engine::search::cubes::{self, Split};
use crate::engine::store::Claim;
use crate::run::instance::Task;
use crate::run::outside::{Cutoff, SingleModel};
use crate::topics::fields::FieldSplit;

/// Job names have four digits.
pub const MAX_JOBS: u16 = 10_000;
const PROGRAM: &str = r#""${DESTRIER:-destrier}""#;

/// Slurm's default `MaxArraySize`.
const SLURM_ARRAY_SIZE: usize = 1001;
const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(300);

/// What `split` wrote.
#[derive(Serialize)]
pub struct Written {
    pub jobs: usize,
    pub cubes: usize,
    /// The value that the jobs try to beat.
    pub goal: Option<i64>,
    pub folder: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The options' time limit is for the search for a solution to beat, if one is needed.
pub fn split(
    task: &Task,
    cutoff: Option<Cutoff>,
    jobs: usize,
    folder: &Path,
    options: &Options,
    budget: &Budget,
) -> Result<Written> {
    expect_free(folder)?;

    let time_limit = options.time_limit.or(Some(DEFAULT_SEARCH_TIME));
    let options = Options { time_limit, threads: 1, ..options.clone() };
    let (format, version) = (PLAN.name.into(), PLAN.version);
    let plan = Plan {
        format,
        version,
        task: task.clone(),
        goal: None,
        by_field: None,
        witness: None,
        jobs: Vec::new(),
    };
    if let Some(FieldSplit { jobs, witness }) = split_by_field(task, cutoff, &options, budget)? {
        let (count, goal) = (jobs.fields.len(), Some(jobs.bound));
        let plan = Plan { by_field: Some(jobs), witness: witness.map(Claim::Witness), ..plan };
        return Ok(Written {
            goal,
            ..write_jobs(&plan, count, |number| plan.job(number), folder, budget)?
        });
    }
    let SingleModel { encoding, at_most, .. } = SingleModel::new(task.clone(), cutoff, budget)?;
    let Split { goal, jobs, witness, known_bound, was_cut_short } =
        cubes::split(&*encoding, at_most, jobs, &options, budget)?;
    let bound = goal.bound;
    let plan = Plan { goal: Some(goal), witness: witness.map(Claim::Witness), jobs, ..plan };
    let mut written =
        write_jobs(&plan, plan.jobs.len(), |number| plan.job(number), folder, budget)?;
    let goal = bound.filter(|_| !encoding.is_decision()).map(|it| encoding.orient(it));
    if was_cut_short {
        let found = goal.map_or("nothing".into(), |value| value.to_string());
        let bound = known_bound.map(|it| format!(", against a bound of {it}")).unwrap_or_default();
        written.warnings.push(format!(
            "the time limit ended the search for a solution to beat, which found {found}{bound}. \
             The jobs may only find better solutions, and prove nothing: \
             give a longer --time-limit, or --at-most"
        ));
    }
    Ok(Written { cubes: plan.jobs.iter().map(Vec::len).sum(), goal, ..written })
}

fn split_by_field(
    task: &Task,
    cutoff: Option<Cutoff>,
    options: &Options,
    budget: &Budget,
) -> Result<Option<FieldSplit>> {
    let bound = match cutoff {
        Some(Cutoff::AtMost(turns)) => Some(turns.saturating_add(1)),
        Some(Cutoff::AtLeast(_)) => return Ok(None),
        None => None,
    };
    task.by_field(options)?.map_or(Ok(None), |by_field| by_field.split(bound, options, budget))
}

pub fn expect_free(folder: &Path) -> Result<()> {
    let is_clutter = |it: fs::DirEntry| files::is_clutter(&it.file_name().to_string_lossy());
    let is_free =
        !folder.exists() || fs::read_dir(folder).is_ok_and(|it| it.flatten().all(is_clutter));
    ensure!(is_free, "{} is in use; choose a new or empty folder", folder.display());
    Ok(())
}

/// Writes a plan, its jobs, and the scripts that hand each job to `work`.
pub fn write_jobs<J: Serialize>(
    plan: &impl Serialize,
    jobs: usize,
    job: impl Fn(usize) -> J,
    folder: &Path,
    budget: &Budget,
) -> Result<Written> {
    let (was_there, written) = (folder.exists(), write(plan, jobs, job, folder, budget));
    if written.is_err() && !was_there {
        let _ = fs::remove_dir(folder);
    }
    written.with_context(|| format!("cannot write {}", folder.display()))?;
    let mut warnings = Vec::new();
    if jobs > SLURM_ARRAY_SIZE {
        warnings.push(format!(
            "by default Slurm refuses an array of over {SLURM_ARRAY_SIZE} jobs; submit them \
             in parts, as in `env FIRST_JOB=1000 sbatch --array=0-{} slurm.sh`",
            (jobs - 1001).min(999)
        ));
    }
    Ok(Written { jobs, cubes: 0, goal: None, folder: folder.display().to_string(), warnings })
}

fn write<J: Serialize>(
    plan: &impl Serialize,
    jobs: usize,
    job: impl Fn(usize) -> J,
    folder: &Path,
    budget: &Budget,
) -> Result<()> {
    fs::create_dir_all(folder)?;
    // The folder holds no plan, so any draft in it is a killed run's.
    files::remove_drafts(folder, files::DRAFT_PREFIX)?;
    let _disk = budget.meter_folder(folder);
    // Inside the folder, which may be a mount point or the working folder and so cannot be replaced.
    let draft = files::draft(0o777).tempdir_in(folder)?;
    let mut names: Vec<String> = (0..jobs).map(job_name).collect();
    for (number, name) in names.iter().enumerate() {
        budget.check()?;
        write_json(&draft.path().join(name), &job(number))?;
    }
    // GNU parallel runs each line in the user's own shell, which may be tcsh or fish.
    let commands = names.iter().map(|name| format!("sh -c 'exec {PROGRAM} work {name}'\n"));
    for (name, text) in [("jobs.txt", commands.collect()), ("slurm.sh", slurm_script(names.len()))]
    {
        let path = draft.path().join(name);
        files::write_whole(&path, budget, |out| Ok(out.write_all(text.as_bytes())?))?;
    }
    write_json(&draft.path().join(PLAN_FILE), plan)?;
    names.extend(["jobs.txt", "slurm.sh", PLAN_FILE].map(String::from));
    Ok(names.iter().try_for_each(|name| fs::rename(draft.path().join(name), folder.join(name)))?)
}

fn slurm_script(jobs: usize) -> String {
    let last = jobs - 1;
    format!(
        r#"#!/bin/sh
# In this folder: sbatch slurm.sh
# Add your site's options there, such as --partition, --time and --mem. Set DESTRIER to the program
# if it is not on the nodes' PATH. Submit again to resume: a job that is done returns at once.
#SBATCH --job-name=destrier
#SBATCH --array=0-{last}
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --output=slurm-%A-%a.log
set -eu
exec {PROGRAM} work "$(printf 'job-%04d.json' "$((SLURM_ARRAY_TASK_ID + ${{FIRST_JOB:-0}}))")"
"#
    )
}
