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

const TURNS_AT_A_TIME: i64 = 6;

/// The options, with whatever time is left since `started`.
fn remaining(options: &Options, started: Instant) -> Options {
    let time_limit = options.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
    Options { time_limit, ..options.clone() }
}

/// One problem of several, on the solver's word, and only as far as it might cost less than `ceiling`.
fn trial(options: &Options, label: String, ceiling: i64, best: Option<i64>) -> Options {
    let report = Arc::clone(&options.progress);
    let progress = move |inner: &Progress| {
        let best = inner.best.into_iter().chain(best).min();
        report(&Progress { stage: format!("{label}: {}", inner.stage), best, bound: None });
    };
    Options {
        ceiling: Some(ceiling),
        head_start: HeadStart { bound: Some(ceiling), ..HeadStart::default() },
        progress: Arc::new(progress),
        ..options.clone()
    }
}

/// Solves problems 0 to `count` - 1 on the solver's word. Returns the best one's number, and an
/// outcome about them all that has its witness.
pub(super) fn best_of(
    count: usize,
    problem: impl Fn(usize) -> Result<Arc<dyn Problem>>,
    options: &Options,
) -> Result<(usize, Outcome)> {
    let started = Instant::now();
    let options = &Options {
        proof: false,
        output: None,
        head_start: HeadStart::default(),
        ..options.clone()
    };
    let is_stopped = || {
        options.stop.load(Ordering::Relaxed)
            || options.time_limit.is_some_and(|limit| started.elapsed() >= limit)
    };
    let (mut winner, mut best) = (0, Outcome::new(Status::Unknown));
    let mut bounds = vec![0; count];
    if count == 1 {
        best = solve(problem(0)?, options)?;
        bounds[0] = best.least_cost;
    }
    // A shift that no corners can finish may take for ever to refute. So each gets a few turns
    // more than its bound at a time, until one succeeds and its cost cuts the others short.
    let is_open =
        |bound: i64, best: &Outcome| bound < best.value.unwrap_or(INFINITE) && !is_stopped();
    while count > 1 && bounds.iter().any(|&bound| is_open(bound, &best)) {
        let before = bounds.clone();
        for (number, bound) in bounds.iter_mut().enumerate() {
            // From no bound at all, the first of these only finds the potential's.
            for _ in 0..if *bound == 0 { 2 } else { 1 } {
                if !is_open(*bound, &best) {
                    break;
                }
                let ceiling = best.value.unwrap_or(INFINITE).min(*bound + TURNS_AT_A_TIME);
                let label = format!("shift {} of {count}", number + 1);
                let trial = trial(&remaining(options, started), label, ceiling, best.value);
                let outcome = solve(problem(number)?, &trial)?;
                *bound = outcome.least_cost.max(*bound);
                if outcome.value.unwrap_or(INFINITE) < best.value.unwrap_or(INFINITE) {
                    (winner, best) = (number, outcome);
                }
            }
        }
        if bounds == before {
            break;
        }
    }
    let least_cost = bounds.into_iter().min().unwrap_or(INFINITE);
    let status = match best.value {
        Some(value) if value == least_cost => Status::Optimal,
        Some(_) => Status::Feasible,
        None if least_cost == INFINITE => Status::Infeasible,
        None => Status::Unknown,
    };
    let outcome = Outcome {
        value: best.value,
        bound: Some(least_cost).filter(|&cost| cost != 0 && cost != INFINITE),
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
