//! Solves one job.
//!
//! A worker fills a hidden folder of its own and then renames it. So a killed worker leaves no
//! result, and of two at once the second finds the name taken. That needs no lock, which a
//! cluster's file system may not have.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::{JOB, Job, JobResult, NOT_BY_FIELD, RESULT, RESULT_FILE, result_path, sizes};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::files::write_json;
use crate::engine::search::cubes::{self, CUTS_FILE, PROOF_FILE};
use crate::engine::search::part::Answer;
use crate::engine::store::{Case, Claim, Evidence};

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
        [RESULT_FILE, CUTS_FILE, PROOF_FILE]
            .iter()
            .chain(&Evidence::FILES)
            .any(|&name| entry.file_name() == name)
    };
    ensure!(
        !target.exists() || fs::read_dir(target).is_ok_and(|it| it.flatten().all(is_ours)),
        "{} is not a job's result; move it away",
        target.display()
    );
    Ok(())
}

fn conquer(
    job: &Job,
    folder: &Path,
    options: &Options,
    budget: &Budget,
) -> Result<(Answer, Option<Case>)> {
    match (&job.goal, &job.by_field) {
        (Some(goal), None) => {
            let encoding = job.task.single_model()?;
            encoding.prepare(budget)?;
            Ok((
                cubes::conquer(&*encoding, goal, job.cubes.clone(), folder, options, budget)?,
                None,
            ))
        }
        (None, Some(it)) => {
            let by_field = job.task.by_field(options)?.context(NOT_BY_FIELD)?;
            let (answer, case) =
                by_field.conquer((&it.field, it.bound), folder, options, budget)?;
            Ok((answer, Some(case)))
        }
        _ => bail!("it must have either \"goal\" or \"by_field\""),
    }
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
    let draft = new_draft()?;
    let (answer, case) = conquer(job, draft.path(), options, budget)?;
    let case = case.filter(|_| matches!(answer, Answer::Refuted));
    let witness = match answer {
        Answer::Stopped => return Ok(()),
        Answer::Refuted => None,
        Answer::Found(witness) => Some(Claim::Witness(witness)),
    };
    let result = JobResult {
        format: RESULT.name.into(),
        version: RESULT.version,
        job: job.digest()?,
        milliseconds: started.elapsed().as_millis() as u64,
        bytes: sizes(draft.path(), case.as_ref()),
        case,
        witness,
    };
    write_json(&draft.path().join(RESULT_FILE), &result)?;
    if job.result_in(target).is_err() {
        fs::rename(target, new_draft()?.path().join("damaged"))?;
    }
    fs::rename(draft.path(), target).with_context(|| format!("cannot write {}", target.display()))
}
