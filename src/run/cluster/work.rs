//! Solves one job.
//!
//! A worker fills a hidden folder of its own and then renames it. So a killed worker leaves no
//! result, and of two at once the second finds the name taken. That needs no lock, which a
//! cluster's file system may not have.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{JOB, Job, JobResult, RESULT, RESULT_FILE, result_path, sizes};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::files::write_json;
use crate::engine::search::cubes::{self, CUTS_FILE, Finding, PROOF_FILE};
use crate::engine::store::Claim;

/// The job's result and whether it was there already, or `None` if a limit came first.
pub fn work(path: &Path, options: &Options, budget: &Budget) -> Result<Option<(JobResult, bool)>> {
    ensure!(path != Path::new("-"), "a job must be a file, since its result is saved beside it");
    let job: Job = JOB.read(path)?;
    let target = result_path(path);
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let drafts = format!("{}{name}-", files::DRAFT_PREFIX);
    let parent = files::ensure_parent(path)?;
    let saved = || job.result_in(&target).ok().flatten();
    let mut result = saved().map(|result| (result, true));
    if result.is_none() {
        expect_replaceable(&target)?;
        let solved = solve(&job, parent, &drafts, &target, options, budget);
        // A twin that finishes first takes the name, and clears away this worker's draft.
        result = saved().map(|result| (result, false));
        if result.is_none() {
            return solved.map(|()| None).with_context(|| format!("in {}", path.display()));
        }
    }
    for entry in fs::read_dir(parent)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with(&drafts) {
            // A draft that cannot be removed only takes up room.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(result)
}

/// A damaged result may be replaced, but no other file.
fn expect_replaceable(target: &Path) -> Result<()> {
    let is_ours = |entry: fs::DirEntry| {
        [RESULT_FILE, CUTS_FILE, PROOF_FILE].iter().any(|&name| entry.file_name() == name)
    };
    ensure!(
        !target.exists() || fs::read_dir(target).is_ok_and(|it| it.flatten().all(is_ours)),
        "{} is not a job's result; move it away",
        target.display()
    );
    Ok(())
}

fn solve(
    job: &Job,
    parent: &Path,
    drafts: &str,
    target: &Path,
    options: &Options,
    budget: &Budget,
) -> Result<()> {
    let started = Instant::now();
    let new_draft = || {
        let draft = files::draft(0o777).prefix(drafts).tempdir_in(parent);
        draft.with_context(|| format!("cannot write in {}", parent.display()))
    };
    let (draft, problem) = (new_draft()?, job.task.single_model()?);

    let witness = match cubes::conquer(
        &*problem,
        &job.goal,
        job.cubes.clone(),
        draft.path(),
        options,
        budget,
    )? {
        Finding::Stopped => return Ok(()),
        Finding::Refuted => None,
        Finding::Found(witness) => Some(Claim::Witness(witness)),
    };
    let result = JobResult {
        format: RESULT.name.into(),
        version: RESULT.version,
        job: job.digest()?,
        milliseconds: started.elapsed().as_millis() as u64,
        bytes: sizes(draft.path()),
        witness,
    };
    write_json(&draft.path().join(RESULT_FILE), &result)?;
    if job.result_in(target).is_err() {
        fs::rename(target, new_draft()?.path().join("damaged"))?;
    }
    fs::rename(draft.path(), target).with_context(|| format!("cannot write {}", target.display()))
}
