//! Looks for the smallest potential that proves a bound, has it checked, and saves it. HiGHS works in
//! floating point, so nothing that it finds counts until the checker has redone it in integers.

use std::fmt;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::cases::CaseSearch;
use super::claim::{AllSizes, AllSizesClaim, CornerPotential, Strongest, Weights};
use super::program::{PotentialKind, Program, Solve};
use crate::engine::budget::Budget;
use crate::engine::model::linear::LinearModel;
use crate::engine::solvers::{LinearAnswer, LinearLimits, solve_linear};
use crate::engine::store::Store;
use crate::engine::{Options, Outcome, Status};

/// Corners of 9 x 9 already reach 8n - 24, the limit of one potential.
const MAX_SIZE: i32 = 10;
const MAX_SCALE: i64 = 24;
/// A potential that is this many turns short leaves room for one turn in the interior.
const MAX_SHORTFALL: u32 = 2;
/// A search for whole weights gives up after this many branches, and the next scale is tried.
const BRANCH_NODES: u32 = 1000;

/// Asks for a proof that every large 2-factor has at least 8n - `constant` turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WantedBound {
    pub constant: u32,
    /// Asks for weights that suit the search by field, with the field from this depth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field_depth: Option<u8>,
}

/// What `solve bound` adds to its outcome.
#[derive(Clone, Debug, Serialize)]
pub struct BoundDetails {
    constant: u32,
    /// The least size that the proof covers.
    from: Option<i64>,
}

impl fmt::Display for BoundDetails {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "constant: {}", self.constant)?;
        self.from.map_or(Ok(()), |from| writeln!(out, "from: {from}"))
    }
}

impl WantedBound {
    pub fn solve(self, options: &Options, budget: &Budget) -> Result<Outcome<BoundDetails>> {
        let store = Store::open(Strongest, options.output.as_deref(), budget)?;
        if let Some(fault) = store.adopt_saved(budget).pop() {
            return Err(fault).context("the certificate in the output folder does not verify");
        }
        let (mut outcome, mut from) = (Outcome::new(Status::Unknown), None);
        if let Some(claim) = budget.absorb(self.find(options, budget))?.flatten() {
            let statement = store.offer(claim, &Budget::unlimited())?.checked.statement.clone();
            from = Some(AllSizes::of(&statement)?.from);
            let statements = vec![statement];
            outcome = Outcome { certified: true, statements, ..Outcome::new(Status::Proved) };
        } else if budget.is_spent() {
            outcome.stopped = budget.reached();
        } else {
            outcome.reason = Some("the search ended, and found no weights that prove it".into());
        }
        Ok(outcome.map(|()| BoundDetails { constant: self.constant, from }))
    }

    /// One potential if that is enough, or else one that falls just short and a case for each field.
    pub(super) fn find(self, options: &Options, budget: &Budget) -> Result<Option<AllSizesClaim>> {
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
                Some(potential) if shortfall == 0 && self.field_depth.is_none() => {
                    return Ok(Some(AllSizesClaim::ByPotential(Weights { constant, potential })));
                }
                Some(potential) => {
                    return CaseSearch::new(constant, potential, self.field_depth, &solve, report)?
                        .claim();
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
    let find = |kind: PotentialKind| -> Result<_> {
        let program = Program::new(kind, constant);
        Ok(solve(&program.model)?.map(|values| program.decode(&values)))
    };
    for size in 2..=MAX_SIZE {
        report(format!("8n - {constant} with corners of {size} x {size}"));
        for has_corner_weights in [false, true] {
            let fractional = PotentialKind { size, has_corner_weights, scale: None };
            if find(fractional)?.is_none() {
                continue;
            }
            for scale in 1..=MAX_SCALE {
                if let Some(potential) = find(PotentialKind { scale: Some(scale), ..fractional })? {
                    return Ok(Some(potential));
                }
            }
        }
    }
    Ok(None)
}
