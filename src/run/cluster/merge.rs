//! Turns the results of a folder of jobs into a certificate, or says what is missing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{NOT_BY_FIELD, PLAN, PLAN_FILE, Plan, job_name, result_path};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::encoding::Encoding;
use crate::engine::search::cubes::Merger;
use crate::engine::store::{Case, Evidence, Rejection};
use crate::run::instance::Task;
use crate::run::instance::{Details, Outcome, widen};
use crate::topics::fields::ByField;

#[derive(Serialize)]
pub struct Merged {
    #[serde(skip)]
    pub task: Task,
    #[serde(flatten)]
    pub outcome: Outcome,
    pub jobs: usize,
    /// The jobs that have no result.
    pub missing: Vec<usize>,
    /// The jobs whose result is of no use.
    pub damaged: Vec<Damage>,
    /// The jobs that found a solution which beats the bound.
    pub found: Vec<usize>,
    /// The workers' times.
    pub total_seconds: f64,
    pub longest_seconds: f64,
}

#[derive(Serialize)]
pub struct Damage {
    pub job: usize,
    pub cause: String,
}

pub fn merge(folder: &Path, options: &Options, budget: &Budget) -> Result<Merged> {
    let plan_path = folder.join(PLAN_FILE);
    let plan: Plan = PLAN.read(&plan_path)?;
    let in_plan = || format!("in {}", plan_path.display());
    let (jobs, bound) = plan.size_and_bound().with_context(in_plan)?;
    ensure!(jobs > 0, "{} lists no jobs", plan_path.display());
    let by_field =
        plan.by_field.as_ref().map(|_| plan.task.by_field(options)?.context(NOT_BY_FIELD));
    let by_field = by_field.transpose().with_context(in_plan)?;
    let encoding: Box<dyn Encoding> = match &by_field {
        Some(by_field) => Box::new(by_field.encoding()),
        None => plan.task.single_model().with_context(in_plan)?,
    };
    let merger = Merger::new(&*encoding, options, budget)?;
    if let Some(witness) = &plan.witness {
        merger.add_witness(witness).with_context(in_plan)?;
    }
    let (mut missing, mut damaged, mut found) = (Vec::new(), Vec::new(), Vec::new());
    let (mut refuted, mut times) = (Vec::new(), Vec::new());
    for job in 0..jobs {
        let path = result_path(&folder.join(job_name(job)));
        budget.check()?;
        let mut take = || -> Result<()> {
            let Some(result) = plan.job(job).result_in(&path)? else {
                missing.push(job);
                return Ok(());
            };
            times.push(result.milliseconds as f64 / 1000.0);
            if let Some(witness) = &result.witness {
                let cost = merger.add_witness(witness)?;
                let beats = cost.is_some_and(|cost| bound.is_none_or(|it| cost < it));
                ensure!(beats, Rejection("its solution does not beat the bound".into()));
                found.push(job);
            } else {
                refuted.push((result.case, path.clone()));
            }
            Ok(())
        };
        damaged.extend(take().err().map(|error| Damage { job, cause: format!("{error:#}") }));
    }
    let is_refuted = refuted.len() == jobs;
    if is_refuted {
        add_bound(&plan, by_field.as_ref(), refuted, &merger)
            .with_context(|| format!("cannot merge {}, where case k is job k", folder.display()))?;
    }
    let (outcome, is_decided) =
        (widen(merger.conclude(), Details::None), is_refuted || !found.is_empty());
    // The solution to beat is always checked, but that is not what the jobs were to certify.
    let certified = outcome.certified && (is_decided || outcome.is_decided);
    Ok(Merged {
        outcome: Outcome { certified, is_decided, ..outcome },
        jobs,
        task: plan.task.clone(),
        missing,
        damaged,
        found,
        total_seconds: times.iter().fold(0.0, |sum, time| sum + time),
        longest_seconds: times.into_iter().fold(0.0, f64::max),
    })
}

/// Makes one claim of all the jobs' results, each with its case if it is for a field.
fn add_bound(
    plan: &Plan,
    by_field: Option<&ByField>,
    results: Vec<(Option<Case>, PathBuf)>,
    merger: &Merger,
) -> Result<()> {
    let Some((by_field, jobs)) = by_field.zip(plan.by_field.as_ref()) else {
        let cubes = plan.jobs.iter().zip(results).map(|(cubes, (_, folder))| (&cubes[..], folder));
        return merger
            .add_refutation(plan.goal.as_ref().context("no goal")?, &cubes.collect::<Vec<_>>());
    };
    let mut cases = Vec::new();
    for (number, (case, folder)) in results.into_iter().enumerate() {
        let mut case = case.context("a result has no case")?;
        case.name_files(jobs.bound, number);
        for (source, name) in
            Evidence::FILES.iter().zip(case.refutation.iter().flat_map(Evidence::files))
        {
            merger.bring_in(&folder.join(source), name)?;
        }
        cases.push(case);
    }
    merger.add_bound(by_field.claim(jobs.bound, cases))
}
