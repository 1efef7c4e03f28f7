//! The best solution of several problems, such as one for each way to shift a heel.
//!
//! A shift that no corners can finish may take for ever to refute, one filling at a time. So each
//! gets a limited number of candidates, and the limit grows only while none has succeeded.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use serde_json::Value;

use crate::engine::encoding::{Problem, Unknowns};
use crate::engine::model::{Constraint, Model};
use crate::engine::search::ledger::INFINITE;
use crate::engine::search::{HeadStart, Options, Outcome, Progress, Status, solve};

const FIRST_RATION: usize = 400;

/// A problem that, once it has judged its ration of candidates, ends the search with a false cut.
struct Rationed {
    inner: Arc<dyn Problem>,
    ration: usize,
    judged: AtomicUsize,
}

impl Rationed {
    /// If so, the search's bound means nothing.
    fn gave_up(&self) -> bool {
        self.judged.load(Ordering::Relaxed) > self.ration
    }
}

impl Problem for Rationed {
    fn statement(&self) -> Value {
        self.inner.statement()
    }

    fn model(&self) -> &Model {
        self.inner.model()
    }

    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint> {
        self.judged.fetch_add(1, Ordering::Relaxed);
        if self.gave_up() {
            let unit =
                |value| Constraint { literals: vec![(0, value)], rule: format!("give up {value}") };
            return vec![unit(true), unit(false)];
        }
        self.inner.cuts(assignment)
    }

    fn cut_named(&self, _: &str) -> Option<Constraint> {
        None
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        self.inner.answer(assignment)
    }

    fn repair(&self, assignment: &[bool]) -> Option<Vec<bool>> {
        self.inner.repair(assignment)
    }

    fn unknowns(&self) -> Option<Unknowns> {
        self.inner.unknowns()
    }
}

/// The options, with whatever time is left since `started`.
pub fn remaining(options: &Options, started: Instant) -> Options {
    let time_limit = options.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
    Options { time_limit, ..options.clone() }
}

/// The options for one problem of several, which matters only as far as it might beat `best`.
fn trial(options: Options, label: String, best: Option<i64>) -> Options {
    let report = Arc::clone(&options.progress);
    let progress = move |inner: &Progress| {
        report(&Progress {
            stage: format!("{label}: {}", inner.stage),
            best: inner.best.or(best),
            bound: None,
        });
    };
    let head_start = HeadStart { bound: best, ..HeadStart::default() };
    Options { ceiling: best, head_start, progress: Arc::new(progress), ..options }
}

/// Solves problems 0 to `count` - 1 on the solver's word. Returns the best one's number, and an
/// outcome about them all that has its witness and no statements.
pub fn best_of(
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
    if count == 1 {
        let only = solve(problem(0)?, options)?;
        let bounds = [only.least_cost];
        return Ok((0, overall(only, &bounds, true)));
    }
    let (mut winner, mut best) = (0, Outcome::new(Status::Unknown));
    let mut bounds = vec![0; count];
    let mut ration = FIRST_RATION;
    loop {
        let is_last_round = best.value.is_some();
        for (number, bound) in bounds.iter_mut().enumerate() {
            if *bound >= best.value.unwrap_or(INFINITE) || is_stopped() {
                continue;
            }
            let rationed =
                Arc::new(Rationed { inner: problem(number)?, ration, judged: AtomicUsize::new(0) });
            let label = format!("shift {} of {count}", number + 1);
            let outcome =
                solve(rationed.clone(), &trial(remaining(options, started), label, best.value))?;
            if !rationed.gave_up() {
                *bound = outcome.least_cost;
            }
            if outcome.value.unwrap_or(INFINITE) < best.value.unwrap_or(INFINITE) {
                (winner, best) = (number, outcome);
            }
        }
        if is_last_round || is_stopped() || bounds.iter().all(|&bound| bound == INFINITE) {
            return Ok((winner, overall(best, &bounds, is_stopped())));
        }
        ration = ration.saturating_mul(2);
    }
}

fn overall(best: Outcome, bounds: &[i64], was_cut_short: bool) -> Outcome {
    let least_cost = bounds.iter().copied().min().unwrap_or(INFINITE);
    let status = match best.value {
        Some(value) if value <= least_cost => Status::Optimal,
        Some(_) => Status::Feasible,
        None if least_cost == INFINITE => Status::Infeasible,
        None => Status::Unknown,
    };
    let mut outcome = Outcome {
        value: best.value,
        bound: Some(least_cost).filter(|&cost| cost != 0 && cost != INFINITE),
        restricted: true,
        is_decided: matches!(status, Status::Optimal | Status::Infeasible) || !was_cut_short,
        least_cost,
        witness: best.witness,
        ..Outcome::new(status)
    };
    if bounds.len() > 1 {
        let unsettled = bounds.iter().filter(|&&bound| bound < outcome.value.unwrap_or(INFINITE));
        outcome.extra.insert("shifts_unsettled".into(), unsettled.count().into());
    }
    outcome
}
