//! Answers that need no solver model, and so are not held to its limit on size.

use anyhow::Result;

use crate::engine::budget::Budget;
use crate::engine::store::{Claim, OneProblem, Problem, Store};
use crate::engine::{Options, Outcome, Status};

/// Has the checker verify the claim that `find` makes about a problem, and saves it. A decision
/// problem that the output folder settles already is not searched. The status is never `Optimal`.
pub fn attempt(
    problem: Problem,
    is_decision: bool,
    options: &Options,
    budget: &Budget,
    find: impl FnOnce(&Problem) -> Result<Option<Claim>>,
) -> Result<Outcome> {
    let policy = OneProblem { problem, is_maximised: false };
    let store = Store::open(policy, options.output.as_deref(), budget)?;
    store.adopt_saved(budget);
    let mut outcome = conclude(&store, is_decision);
    if !outcome.is_decided && !budget.is_spent() {
        if let Some(claim) = budget.absorb(find(store.problem()))?.flatten() {
            budget.absorb(store.offer(claim, &Budget::unlimited()))?;
        }
        outcome = conclude(&store, is_decision);
    }
    outcome.stopped = budget.reached().filter(|_| !outcome.is_decided);
    Ok(outcome)
}

fn conclude(store: &Store<OneProblem>, is_decision: bool) -> Outcome {
    let (best, bound) = (store.best_witness(), store.best_bound());
    let witness = best.as_ref().and_then(|it| it.claim.witness().cloned());
    let value = witness.as_ref().map(|witness| witness.value);
    let least_cost = bound.as_ref().and_then(|it| it.claim.least_cost()).unwrap_or(0);
    let status = Status::of(value, least_cost, true);
    let evidence = if status == Status::Infeasible { &bound } else { &best };
    let statements: Vec<_> = evidence.iter().map(|it| it.statement.clone()).collect();
    Outcome {
        value: value.filter(|_| !is_decision),
        certified: evidence.is_some(),
        restricted: statements.iter().any(|statement| statement.restricted),
        statements,
        is_decided: status == Status::Infeasible || status == Status::Feasible && is_decision,
        least_cost,
        witness,
        proof: bound.map(|it| it.claim.clone()),
        ..Outcome::new(status)
    }
}
