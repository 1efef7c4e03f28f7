//! The best solution of several problems, such as one for each way to shift a heel.
//!
//! A shift that no corners can finish may take for ever to refute, one filling at a time. So each
//! gets a limited number of candidates, and the limit grows only while none has succeeded.

use std::sync::Arc;

use anyhow::Result;

use crate::engine::budget::{Budget, Effort};
use crate::engine::encoding::Encoding;
use crate::engine::model::INFINITE;
use crate::engine::search::solve;
use crate::engine::{HeadStart, Options, Outcome, Progress, Status};

/// The candidates that each problem gets in the first round. It doubles with each round.
const FIRST_RATION: usize = 400;

/// How many of the problems might still have a better solution; `None` unless there are several.
pub type Unsettled = Option<usize>;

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
/// outcome about them all that has its witness and no statements. With no problems, nothing is known.
pub fn best_of<E: Encoding>(
    count: usize,
    encoding: impl Fn(usize) -> Result<E>,
    options: &Options,
    budget: &Budget,
) -> Result<(usize, Outcome<Unsettled>)> {
    let options = &Options {
        proof: false,
        output: None,
        head_start: HeadStart::default(),
        ..options.clone()
    };
    if count == 1 {
        let only = budget.absorb(encoding(0).and_then(|it| solve(&it, options, budget)))?;
        let only = only.unwrap_or_else(|| Outcome::new(Status::Unknown));
        let bounds = [only.least_cost];
        return Ok((0, overall(only, &bounds, true, budget)));
    }
    let (mut winner, mut best) = (0, Outcome::new(Status::Unknown));
    let mut bounds = vec![0; count];
    let mut ration = FIRST_RATION;
    loop {
        // Once there is a solution, the others get one more round in which to beat it.
        let is_last_round = best.value.is_some();
        for (number, bound) in bounds.iter_mut().enumerate() {
            if *bound >= best.value.unwrap_or(INFINITE) || budget.is_spent() {
                continue;
            }
            let rationed = budget.part(Effort { candidates: Some(ration), ..budget.effort() });
            let trial =
                trial(options.clone(), format!("shift {} of {count}", number + 1), best.value);
            let outcome = solve(&encoding(number)?, &trial, &rationed)?;
            *bound = outcome.least_cost.max(*bound);
            if outcome.value.unwrap_or(INFINITE) < best.value.unwrap_or(INFINITE) {
                (winner, best) = (number, outcome);
            }
        }
        if is_last_round || budget.is_spent() || bounds.iter().all(|&bound| bound == INFINITE) {
            return Ok((winner, overall(best, &bounds, budget.is_spent(), budget)));
        }
        ration = ration.saturating_mul(2);
    }
}

/// `bounds` has, for each problem, the cost that none of its solutions is below.
fn overall(
    best: Outcome,
    bounds: &[i64],
    was_cut_short: bool,
    budget: &Budget,
) -> Outcome<Unsettled> {
    let least_cost = bounds.iter().copied().min().unwrap_or(0);
    let status = Status::of(best.value, least_cost, false);
    let is_decided = matches!(status, Status::Optimal | Status::Infeasible) || !was_cut_short;
    let unsettled = bounds.iter().filter(|&&bound| bound < best.value.unwrap_or(INFINITE)).count();
    let outcome = Outcome {
        value: best.value,
        bound: Some(least_cost).filter(|&cost| cost != 0 && cost != INFINITE),
        restricted: true,
        stopped: budget.reached().filter(|_| !is_decided),
        is_decided,
        least_cost,
        witness: best.witness,
        ..Outcome::new(status)
    };
    outcome.map(|()| (bounds.len() > 1).then_some(unsettled))
}
