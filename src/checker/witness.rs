//! The claim `witness`: a solution of this cost exists.

use std::sync::atomic::AtomicBool;

use serde_json::Value;

use crate::checker::fault::{Result, require};
use crate::checker::json::Object;
use crate::checker::problem;
use crate::checker::statement::{Finding, Statement};

pub(crate) fn verify(claim: &Value, stop: &AtomicBool) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "problem", "value", "answer"])?;
    let problem = claim.read("problem", |value| problem::read(value, stop))?;
    let value: i64 = claim.get("value")?;
    let cost = claim.read("answer", |answer| problem.cost(answer, stop))?;
    let found = problem.value(cost);
    require!(value == found, "the claimed value is {value}, but the answer costs {found}");
    Ok(problem.statement(Finding::SolutionCosts(cost)))
}
