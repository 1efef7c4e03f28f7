//! Solves one job.
//!
//! A worker fills a hidden folder of its own and then renames it. So a killed worker leaves no
//! result, and of two at once the second finds the name taken. That needs no lock, which a
//! cluster's file system may not have.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{JOB, Job, JobResult, RESULT, RESULT_FILE, result_path, sizes};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::files::write_json;
use crate::engine::search::cubes::{self, CUTS_FILE, JobEnd, PROOF_FILE};
use crate::engine::store::Claim;

/// What came of a job.
#[derive(Serialize)]
pub struct Worked {
    pub job: String,
    pub result: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub already_done: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Found,
    Refuted,
    Stopped,
}

pub fn work(path: &Path, options: &Options, budget: &Budget) -> Result<Worked> {
    ensure!(path != Path::new("-"), "a job must be a file, since its result is saved beside it");
    let job: Job = JOB.read_within(path, budget)?;
    let target = result_path(path);
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let drafts = format!("{}{name}-", files::DRAFT_PREFIX);
    let parent = files::ensure_parent(path)?;
    let saved = || job.result_in(&target).ok().flatten();
    let (job_name, was_done) = (path.display().to_string(), saved().is_some());
    let mut solved = Ok(());
    if !was_done {
        expect_replaceable(&target)?;
        solved = solve(&job, parent, &drafts, &target, options, budget);
    }
    // A twin that finishes first takes the name and clears away this worker's draft, which is no error.
    let Some(result) = saved() else {
        budget.absorb(solved).with_context(|| format!("in {job_name}"))?;
        return Ok(Worked {
            job: job_name,
            result: Ending::Stopped,
            seconds: None,
            already_done: None,
        });
    };
    files::remove_drafts(parent, &drafts)?;
    Ok(Worked {
        job: job_name,
        result: if result.witness.is_some() { Ending::Found } else { Ending::Refuted },
        seconds: Some(result.milliseconds as f64 / 1000.0),
        already_done: Some(was_done),
    })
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
    let (draft, encoding) = (new_draft()?, job.task.single_model()?);

    encoding.prepare(budget)?;
    let witness = match cubes::conquer(
        &*encoding,
        &job.goal,
        job.cubes.clone(),
        draft.path(),
        options,
        budget,
    )? {
        JobEnd::Stopped => return Ok(()),
        JobEnd::Refuted => None,
        JobEnd::Found(witness) => Some(Claim::Witness(witness)),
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
