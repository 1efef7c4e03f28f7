//! Looks for the smallest potential that proves a bound, has it checked, and saves it.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Bound;
use super::cases::{self, CaseSearch};
use super::potential::CornerPotential;
use super::program::{Layout, Program, Solve};
use crate::engine::budget::Budget;

use crate::engine::model::linear::LinearModel;
use crate::engine::solvers::{LinearAnswer, LinearLimits, solve_linear};
use crate::engine::store::{Checked, Policy, Store};
use crate::engine::{Options, Outcome, Status};

/// Corners of 9 x 9 already reach 8n - 24, the limit of one potential.
const MAX_SIZE: i32 = 10;
const MAX_SCALE: i64 = 24;
/// A potential that is this many turns short leaves room for one turn in the interior.
const MAX_SHORTFALL: u32 = 2;
const BRANCH_NODES: u32 = 1000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// Prove that every 2-factor, and so every closed tour, has at least 8n - C turns
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    constant: u32,
}

impl Goal {
    pub fn solve(self, options: &Options, budget: &Budget) -> Result<Outcome> {
        let store = Store::open(Strongest, options.output.as_deref(), budget)?;
        if let Some(fault) = store.adopt_saved(budget).pop() {
            return Err(fault).context("the certificate in the output folder does not verify");
        }
        let mut outcome = Outcome::new(Status::Unknown);
        outcome.extra.insert("constant".into(), json!(self.constant));
        outcome.extra.insert("from".into(), Value::Null);
        if let Some(claim) = budget.absorb(self.find(options, budget))?.flatten() {
            let statement = &store.offer(claim, &Budget::unlimited())?.checked.statement;
            (outcome.status, outcome.certified, outcome.is_decided) = (Status::Proved, true, true);
            outcome.extra["from"] = statement.problem["from"].clone();
            outcome.statements.push(statement.clone());
        } else if budget.is_spent() {
            outcome.stopped = budget.reached();
        } else {
            outcome.reason = Some("the search ended, and found no weights that prove it".into());
        }
        Ok(outcome)
    }

    /// One potential if that is enough, or else one that falls just short and a case for each field.
    fn find(self, options: &Options, budget: &Budget) -> Result<Option<Value>> {
        let report = &|stage: String| options.announce(stage);
        let constant = self.constant;
        let solve = |model: &LinearModel| -> Result<_> {
            budget.check()?;
            let limits =
                LinearLimits { nodes: Some(BRANCH_NODES), any_solution: false, seed: options.seed };
            Ok(match solve_linear(model, limits, budget)? {
                LinearAnswer::Solved { values, .. } => Some(values),
                LinearAnswer::Infeasible | LinearAnswer::Unknown => None,
            })
        };
        for shortfall in 0..=MAX_SHORTFALL {
            let weaker = constant.saturating_add(shortfall);
            match smallest_potential(weaker, &solve, report)? {
                None => {}
                Some(potential) if shortfall == 0 => {
                    return Ok(Some(Bound { constant, potential }.claim()));
                }
                Some(ref potential) => {
                    return CaseSearch { constant, potential, solve: &solve, report }.claim();
                }
            }
        }
        Ok(None)
    }
}

/// Smaller corners come first, since they cover more boards; then plainer weights.
fn smallest_potential(
    constant: u32,
    solve: Solve,
    report: &dyn Fn(String),
) -> Result<Option<CornerPotential>> {
    let find = |layout: Layout| -> Result<_> {
        let program = Program::new(layout, constant);
        Ok(solve(&program.model)?.map(|values| program.decode(&values)))
    };
    for size in 2..=MAX_SIZE {
        report(format!("8n - {constant} with corners of {size} x {size}"));
        for has_corner_weights in [false, true] {
            let fractional = Layout { size, has_corner_weights, scale: None };
            if find(fractional)?.is_none() {
                continue;
            }
            for scale in 1..=MAX_SCALE {
                if let Some(potential) = find(Layout { scale: Some(scale), ..fractional })? {
                    return Ok(Some(potential));
                }
            }
        }
    }
    Ok(None)
}

/// Keeps bounds of which none implies another.
struct Strongest;

impl Policy for Strongest {
    type Claim = Value;

    fn admits(&self, claim: &Value) -> bool {
        claim["kind"] == Bound::KIND || claim["kind"] == cases::KIND
    }

    fn is_as_good(&self, one: &Checked<Value>, other: &Checked<Value>) -> bool {
        let number = |bound: &Checked<Value>, key: &str| bound.statement.problem[key].as_i64();
        ["constant", "from"].iter().all(|key| number(one, key) <= number(other, key))
    }
}
