//! The best tour over several ways to lay the sides.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::ledger::INFINITE;
use super::{HeadStart, Options, Outcome, Progress, Status, solve};
use crate::certificate::Folder;
use crate::problems::Problem;
use crate::problems::corners::Corners;
use crate::problems::cover::{CoverProblem, Objective};

/// The options, with whatever time is left since `started`.
fn remaining(options: &Options, started: Instant) -> Options {
    let time_limit = options.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
    Options { time_limit, ..options.clone() }
}

/// Solves problems 0 to `count` - 1 on the solver's word, each only as far as it might beat the
/// best so far. Returns the best one's number, and an outcome about them all that has its witness.
pub(super) fn best_of(
    count: usize,
    problem: impl Fn(usize) -> Result<Arc<dyn Problem>>,
    options: &Options,
) -> Result<(usize, Outcome)> {
    let started = Instant::now();
    let (mut winner, mut best) = (0, Outcome::new(Status::Unknown));
    let mut least_cost = INFINITE;
    for number in 0..count {
        let (report, ceiling) = (Arc::clone(&options.progress), best.value);
        let mut trial =
            Options { proof: false, output: None, ceiling, ..remaining(options, started) };
        trial.head_start = HeadStart { bound: ceiling, ..HeadStart::default() };
        if count > 1 {
            trial.progress = Arc::new(move |inner| {
                let stage = format!("shift {} of {count}: {}", number + 1, inner.stage);
                report(&Progress { stage, best: inner.best.or(ceiling), bound: None });
            });
        }
        if trial.stop.load(Ordering::Relaxed) || trial.time_limit.is_some_and(|left| left.is_zero())
        {
            least_cost = 0;
            break;
        }
        let outcome = solve(problem(number)?, &trial)?;
        least_cost = least_cost.min(outcome.least_cost);
        if outcome.value.is_some_and(|value| ceiling.is_none_or(|ceiling| value < ceiling)) {
            (winner, best) = (number, outcome);
        }
    }
    let status = match best.value {
        Some(value) if value == least_cost => Status::Optimal,
        Some(_) => Status::Feasible,
        None if least_cost == INFINITE => Status::Infeasible,
        None => Status::Unknown,
    };
    let outcome = Outcome {
        value: best.value,
        bound: Some(least_cost).filter(|&cost| cost != INFINITE),
        restricted: true,
        is_decided: matches!(status, Status::Optimal | Status::Infeasible),
        least_cost,
        witness: best.witness,
        ..Outcome::new(status)
    };
    Ok((winner, outcome))
}

/// Finishes the sides with the fewest turns. With a heel, what is certified is the best shift's optimum.
pub fn solve_corners(corners: &Corners, options: &Options) -> Result<Outcome> {
    let started = Instant::now();
    let frames = corners.frames(None)?;
    let problem = |number: usize| -> Result<Arc<dyn Problem>> {
        Ok(Arc::new(CoverProblem::new(corners.tours(&frames[number])?, Objective::Turns)?))
    };
    let (winner, mut outcome) = if frames.len() == 1 {
        (0, solve(problem(0)?, options)?)
    } else {
        // A folder that cannot be used should be refused before the search, not after it.
        drop(options.output.as_deref().map(Folder::open).transpose()?);
        let (winner, all) = best_of(frames.len(), problem, options)?;
        (winner, certify(problem(winner)?, all, &remaining(options, started))?)
    };
    let frame = &frames[winner];
    outcome
        .extra
        .insert("corner_turns".into(), json!(outcome.value.map(|turns| turns - frame.turns())));
    if corners.heel.is_some() {
        outcome.extra.insert("shifts_searched".into(), frames.len().into());
    }
    Ok(outcome)
}

/// Saves the winner of a search over shifts, and proves it best for its own sides.
fn certify(problem: Arc<dyn Problem>, all: Outcome, options: &Options) -> Result<Outcome> {
    let Some(witness) = all.witness.clone() else { return Ok(all) };
    let head_start =
        HeadStart { witnesses: vec![witness], bound: all.value, ..options.head_start.clone() };
    let options = Options { head_start, ..options.clone() };
    // This only saves the tour, so it must happen even after the time limit or Ctrl-C.
    let saving =
        Options { ceiling: Some(0), time_limit: None, stop: Arc::default(), ..options.clone() };
    let statements = solve(Arc::clone(&problem), &saving)?.statements;
    let certified = all.is_decided.then(|| solve(problem, &options)).transpose()?;
    let uncertified = || Outcome { statements, is_decided: false, ..all };
    Ok(certified.filter(|outcome| outcome.status == Status::Optimal).unwrap_or_else(uncertified))
}
