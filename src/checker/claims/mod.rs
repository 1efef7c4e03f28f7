//! The claims that suit every type of problem: `witness`, `potential` and `refutation`. Each reads
//! its JSON, has the problem or the kernel do the checking, and returns a statement.

pub(crate) mod parallel;
pub(crate) mod potential;
pub(crate) mod refutation;

use serde_json::Value;

pub(crate) use crate::checker::claims::potential::potential;
pub(crate) use crate::checker::claims::refutation::refutation;
use crate::checker::fault::{Result, require};
use crate::checker::problems::Problem;
use crate::checker::syntax::json::Object;
use crate::checker::watch::Watch;
use crate::checker::wording::{Known, Statement};

/// The claim `witness`: a solution of this value exists.
pub(crate) fn witness(claim: &Value, problem: &dyn Problem, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "problem", "value", "answer"])?;
    let value: i64 = claim.get("value")?;
    let cost = claim.read("answer", |answer| problem.cost(answer, watch))?;
    let description = problem.describe();
    let found = description.1.value(cost);
    require!(value == found, "the claimed value is {value}, but the answer costs {found}");
    Ok(Statement::new(description, Known::solution_costs(cost)))
}
