//! The claim `witness`: a solution of this cost exists.

use serde_json::Value;

use crate::checker::fault::{Result, require};
use crate::checker::json::Object;
use crate::checker::problem;
use crate::checker::statement::{Finding, Statement};
use crate::checker::watch::Watch;

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "problem", "value", "answer"])?;
    let problem = claim.read("problem", |value| problem::read_any(value, watch))?;
    let value: i64 = claim.get("value")?;
    let cost = claim.read("answer", |answer| problem.cost(answer, watch))?;
    let found = problem.value(cost);
    require!(value == found, "the claimed value is {value}, but the answer costs {found}");
    Ok(problem.statement(Finding::SolutionCosts(cost)))
}
