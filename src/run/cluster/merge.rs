//! Turns the results of a folder of jobs into a certificate, or says what is missing.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{PLAN, PLAN_FILE, Plan, job_name, result_path};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::search::cubes::Merger;
use crate::engine::store::Rejection;
use crate::run::instance::Task;
use crate::run::instance::{Details, Outcome, widen};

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
    ensure!(!plan.jobs.is_empty(), "{} lists no jobs", plan_path.display());
    let encoding = plan.task.single_model().with_context(in_plan)?;
    let merger = Merger::new(&*encoding, options, budget)?;
    if let Some(witness) = &plan.witness {
        merger.add_witness(witness).with_context(in_plan)?;
    }
    let (mut missing, mut damaged, mut found) = (Vec::new(), Vec::new(), Vec::new());
    let (mut refuted, mut times) = (Vec::new(), Vec::new());
    for (job, cubes) in plan.jobs.iter().enumerate() {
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
                let beats = cost.is_some_and(|cost| plan.goal.bound.is_none_or(|it| cost < it));
                ensure!(beats, Rejection("its solution does not beat the bound".into()));
                found.push(job);
            } else {
                refuted.push((&cubes[..], path.clone()));
            }
            Ok(())
        };
        damaged.extend(take().err().map(|error| Damage { job, cause: format!("{error:#}") }));
    }
    let is_refuted = refuted.len() == plan.jobs.len();
    if is_refuted {
        merger
            .add_refutation(&plan.goal, &refuted)
            .with_context(|| format!("cannot merge {}, where case k is job k", folder.display()))?;
    }
    let (outcome, is_decided) =
        (widen(merger.conclude(), Details::None), is_refuted || !found.is_empty());
    // The solution to beat is always checked, but that is not what the jobs were to certify.
    let certified = outcome.certified && (is_decided || outcome.is_decided);
    Ok(Merged {
        outcome: Outcome { certified, is_decided, ..outcome },
        jobs: plan.jobs.len(),
        task: plan.task,
        missing,
        damaged,
        found,
        total_seconds: times.iter().fold(0.0, |sum, time| sum + time),
        longest_seconds: times.into_iter().fold(0.0, f64::max),
    })
}
