//! What the threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::ledger::{Best, INFINITE, Ledger, lock};
use super::{Limits, Options, Outcome, Progress, Status};
use crate::checker;
use crate::engine::encoding::Problem;
use crate::engine::model::Constraint;
use crate::engine::store as certificate;

/// A recipe keeps its shortest cuts up to this size. The rest are soon found again.
const RECIPE_CUT_BYTES: usize = 20_000;

#[derive(Default)]
struct Cuts {
    list: Vec<Constraint>,
    rules: FxHashSet<String>,
}

pub struct Search {
    pub problem: Arc<dyn Problem>,
    pub options: Options,
    pub limits: Limits,
    pub ledger: Ledger,
    cuts: Mutex<Cuts>,
    /// A bound on the cost that a solver has reported, and the checker perhaps not seen.
    reported: AtomicI64,
    /// Why the search ended early, if not for a limit that the user set.
    pub obstacle: OnceLock<String>,
}

impl Search {
    pub fn new(problem: Arc<dyn Problem>, options: Options, limits: Limits) -> Result<Self> {
        let is_maximised = problem.orient(1) < problem.orient(0);
        let ledger = Ledger::open(problem.statement(), is_maximised, options.output.as_deref())?;
        Ok(Self {
            problem,
            options,
            limits,
            ledger,
            cuts: Mutex::default(),
            reported: AtomicI64::new(0),
            obstacle: OnceLock::new(),
        })
    }

    /// The cost of the best solution so far.
    pub fn upper(&self) -> Option<i64> {
        self.ledger.best().witness.as_ref().map(|entry| self.problem.orient(entry.number))
    }

    pub fn certified_lower(&self) -> i64 {
        self.ledger.best().bound.as_ref().map_or(0, |entry| entry.number.max(0))
    }

    pub fn lower(&self) -> i64 {
        self.certified_lower().max(self.reported.load(Ordering::Relaxed))
    }

    pub fn report_lower(&self, bound: i64) {
        self.reported.fetch_max(bound, Ordering::Relaxed);
    }

    pub fn is_over(&self) -> bool {
        let enough = self.upper().into_iter().chain(self.options.ceiling).min();
        self.limits.is_stopped() || self.lower() >= enough.unwrap_or(INFINITE)
    }

    pub fn announce(&self, stage: impl Into<String>) {
        let shown = |cost: Option<i64>| {
            cost.filter(|&cost| cost != INFINITE && !self.problem.is_decision())
                .map(|cost| self.problem.orient(cost))
        };
        let (best, bound) = (shown(self.upper()), shown(Some(self.lower())));
        (self.options.progress)(&Progress { stage: stage.into(), best, bound });
    }

    pub fn add_cuts(&self, new: impl IntoIterator<Item = Constraint>) {
        let mut cuts = lock(&self.cuts);
        for cut in new {
            // A count's rule is the same text for all its constraints.
            if cut.rule.starts_with("count ") || cuts.rules.insert(cut.rule.clone()) {
                cuts.list.push(cut);
            }
        }
    }

    /// The cuts found so far, after the first `known`.
    pub fn cuts_after(&self, known: usize) -> Vec<Constraint> {
        lock(&self.cuts).list[known..].to_vec()
    }

    /// Looks at what a solver found. Either it is a solution, or cuts are added that exclude it and
    /// it may be repaired. Returns the cost of the solution, if there is one.
    pub fn examine(&self, assignment: &[bool]) -> Result<Option<i64>> {
        let mut cuts = self.problem.model().missed_counts(assignment);
        if !cuts.is_empty() {
            self.add_cuts(cuts);
            return Ok(None);
        }
        cuts = self.problem.cuts(assignment);
        if cuts.is_empty() {
            return self.offer_solution(assignment);
        }
        self.add_cuts(cuts);
        self.problem.repair(assignment).map_or(Ok(None), |repaired| self.offer_solution(&repaired))
    }

    pub fn offer_solution(&self, assignment: &[bool]) -> Result<Option<i64>> {
        let Some(cost) = self.problem.model().cost(assignment) else { return Ok(None) };
        if self.upper().is_none_or(|best| cost < best) {
            let (value, answer) = (self.problem.orient(cost), self.problem.answer(assignment));
            let claim = certificate::witness_claim(self.ledger.problem(), value, answer);
            // A witness is quick to check, and worth keeping even after an interrupt.
            self.ledger.offer(&claim, &AtomicBool::new(false))?;
        }
        Ok(Some(cost))
    }

    pub fn recipe_cuts(&self) -> Vec<String> {
        let mut rules: Vec<String> = lock(&self.cuts).rules.iter().cloned().collect();
        rules.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let mut bytes = 0;
        rules.retain(|rule| {
            bytes += rule.len();
            bytes <= RECIPE_CUT_BYTES
        });
        rules
    }

    pub fn conclude(&self) -> Outcome {
        let Best { witness, bound } = self.ledger.close();
        let (upper, certified_lower) = (self.upper(), self.certified_lower());
        // A checked solution outweighs a solver's word that it cannot exist.
        let lower = Some(self.lower())
            .filter(|&lower| upper.is_none_or(|cost| lower <= cost))
            .unwrap_or(certified_lower);
        let is_decision = self.problem.is_decision();
        let status = match upper {
            Some(cost) if lower == cost && !is_decision => Status::Optimal,
            Some(_) => Status::Feasible,
            None if lower == INFINITE => Status::Infeasible,
            None => Status::Unknown,
        };
        let shown =
            |cost: i64| (cost != INFINITE && !is_decision).then(|| self.problem.orient(cost));
        let refutation = bound.as_ref().filter(|entry| entry.claim["kind"] == "refutation");
        let statements =
            [&witness, &bound].into_iter().flatten().map(|entry| entry.statement.clone());
        Outcome {
            value: upper.and_then(shown),
            bound: shown(lower),
            certified: status != Status::Unknown && lower == certified_lower,
            restricted: self.problem.is_restricted(),
            statements: checker::combine(statements.collect()),
            is_decided: lower == upper.unwrap_or(INFINITE)
                && (lower == certified_lower || !self.options.proof),
            refuted: refutation.map(|entry| (entry.claim["bound"].as_i64(), self.recipe_cuts())),
            extra: self
                .obstacle
                .get()
                .map(|why| ("reason".into(), why.as_str().into()))
                .into_iter()
                .collect(),
            least_cost: lower,
            witness: witness.map(|entry| entry.claim),
            ..Outcome::new(status)
        }
    }
}
