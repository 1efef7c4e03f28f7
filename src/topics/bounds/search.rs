//! Looks for the smallest potential that proves a bound, has it checked, and saves it.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Bound;
use super::cases::{self, CaseSearch};
use super::potential::CornerPotential;
use super::program::{Layout, Program, Solve};
use crate::checker::{self, Statement};
use crate::engine::model::linear::LinearModel;
use crate::engine::search::{Limits, Options, Outcome, Progress, Status, supervise};
use crate::engine::solvers::{LinearAnswer, LinearLimits, solve_linear};
use crate::engine::store::Folder;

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
    pub fn solve(self, options: &Options) -> Result<Outcome> {
        let mut folder = options.output.as_deref().map(Theorems::open).transpose()?;
        let limits = Limits::starting_now(options);
        let (worker_limits, progress) = (limits.clone(), options.progress.clone());
        let report = move |stage| progress(&Progress { stage, best: None, bound: None });
        let found = supervise(&limits, move || self.find(&worker_limits, &report));
        let mut outcome = Outcome::new(Status::Unknown);
        outcome.extra.insert("constant".into(), json!(self.constant));
        outcome.extra.insert("from".into(), Value::Null);
        if let Some(claim) = found.transpose()?.flatten() {
            let theorem = Theorem::check(claim).context("the checker rejected the weights")?;
            (outcome.status, outcome.certified, outcome.is_decided) = (Status::Proved, true, true);
            outcome.extra["from"] = theorem.statement.problem["from"].clone();
            outcome.statements.push(theorem.statement.clone());
            folder.as_mut().map(|folder| folder.add(theorem)).transpose()?;
        } else if !limits.is_stopped() {
            let reason = "the search ended, and found no weights that prove it";
            outcome.extra.insert("reason".into(), reason.into());
        }
        Ok(outcome)
    }

    /// One potential if that is enough, or else one that falls just short and a case for each field.
    fn find(self, limits: &Limits, report: &dyn Fn(String)) -> Result<Option<Value>> {
        let constant = self.constant;
        let solve = |model: &LinearModel| -> Result<_> {
            if limits.is_stopped() {
                return Ok(None);
            }
            let limits = LinearLimits { nodes: Some(BRANCH_NODES), ..limits.linear() };
            Ok(match solve_linear(model, limits)? {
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

/// A claim that the checker has accepted.
struct Theorem {
    claim: Value,
    statement: Statement,
}

impl Theorem {
    fn check(claim: Value) -> Result<Self> {
        let statement = checker::verify_claim(&claim, None, &AtomicBool::new(false))?;
        Ok(Self { claim, statement })
    }

    fn implies(&self, other: &Self) -> bool {
        let number = |theorem: &Self, key: &str| theorem.statement.problem[key].as_i64();
        ["constant", "from"].iter().all(|key| number(self, key) <= number(other, key))
    }
}

/// A folder of bounds, none of which implies another.
struct Theorems {
    folder: Folder,
    saved: Vec<Theorem>,
}

impl Theorems {
    fn open(path: &Path) -> Result<Self> {
        let (folder, name) = (Folder::open(path)?, path.display());
        ensure!(
            folder
                .claims()
                .iter()
                .all(|claim| claim["kind"] == Bound::KIND || claim["kind"] == cases::KIND),
            "{name} holds a certificate for another problem; choose another folder"
        );
        let saved: Result<_> = folder.claims().iter().cloned().map(Theorem::check).collect();
        let saved = saved.with_context(|| format!("the certificate in {name} does not verify"))?;
        Ok(Self { folder, saved })
    }

    fn add(&mut self, new: Theorem) -> Result<()> {
        if self.saved.iter().any(|old| old.implies(&new)) {
            return Ok(());
        }
        self.saved.retain(|old| !new.implies(old));
        self.saved.push(new);
        self.folder.save(self.saved.iter().map(|theorem| theorem.claim.clone()).collect())
    }
}
