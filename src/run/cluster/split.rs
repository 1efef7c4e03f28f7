//! Writes the folder of jobs, whole or not at all.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{PLAN, PLAN_FILE, Plan, job_name};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::files::write_json;
use crate::engine::search::cubes::{self, Split};
use crate::engine::store::Claim;
use crate::run::instance::Task;

/// Job names have four digits.
pub const MAX_JOBS: u16 = 10_000;
const PROGRAM: &str = r#""${DESTRIER:-destrier}""#;

pub fn split(
    task: Task,
    at_most: Option<i64>,
    jobs: usize,
    folder: &Path,
    options: &Options,
    budget: &Budget,
) -> Result<Plan> {
    let is_clutter = |it: fs::DirEntry| files::is_clutter(&it.file_name().to_string_lossy());
    let is_free =
        !folder.exists() || fs::read_dir(folder).is_ok_and(|it| it.flatten().all(is_clutter));
    ensure!(is_free, "{} is in use; choose a new or empty folder", folder.display());
    let encoding = task.single_model()?;
    let Split { goal, jobs, witness } = cubes::split(&*encoding, at_most, jobs, options, budget)?;
    let witness = witness.map(Claim::Witness);
    let plan = Plan { format: PLAN.name.into(), version: PLAN.version, task, goal, witness, jobs };
    write(&plan, folder, budget).with_context(|| format!("cannot write {}", folder.display()))?;
    Ok(plan)
}

fn write(plan: &Plan, folder: &Path, budget: &Budget) -> Result<()> {
    fs::create_dir_all(folder)?;
    let _disk = budget.meter_folder(folder);
    // Inside the folder, which may be a mount point or the working folder and so cannot be replaced.
    let draft = files::draft(0o777).tempdir_in(folder)?;
    let mut names: Vec<String> = (0..plan.jobs.len()).map(job_name).collect();
    for (number, name) in names.iter().enumerate() {
        budget.check()?;
        write_json(&draft.path().join(name), &plan.job(number))?;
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
