//! What the threads of one search share: the store, the lazy cuts, and the solvers' lower bound.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use super::windows::Windows;
use crate::checker;
use crate::engine::budget::Budget;
use crate::engine::encoding::Encoding;
use crate::engine::model::{Constraint, INFINITE};
use crate::engine::store::{Claim, OneProblem, Store, Witness};
use crate::engine::{Options, Outcome, Progress, Status, Theorem, lock};

/// A recipe keeps its shortest cuts up to this size. The rest are soon found again.
const RECIPE_CUT_BYTES: usize = 20_000;

#[derive(Default)]
struct Cuts {
    list: Vec<Constraint>,
    rules: FxHashSet<String>,
}

pub struct Search<'a> {
    pub encoding: &'a dyn Encoding,
    pub options: &'a Options,
    pub budget: &'a Budget,
    pub store: Store<OneProblem>,
    cuts: Mutex<Cuts>,
    /// A lower bound on the cost that a solver has reported, and the checker perhaps not seen.
    reported: AtomicI64,
    /// Why the search ended early, if not for a limit of its budget.
    pub obstacle: OnceLock<String>,
    pub(super) windows: OnceLock<Windows<'a>>,
}

impl<'a> Search<'a> {
    /// A search that starts from the certificate in the output folder and from the head start.
    pub fn new(
        encoding: &'a dyn Encoding,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self> {
        let policy =
            OneProblem { problem: encoding.problem(), is_maximised: encoding.is_maximised() };
        let store = Store::open(policy, options.output.as_deref(), budget)?;
        let (cuts, reported, obstacle, windows) = Default::default();
        let search = Self { encoding, options, budget, store, cuts, reported, obstacle, windows };
        for fault in search.store.adopt_saved(budget) {
            search.announce(format!("not using a saved claim: {fault}"));
        }
        for witness in &options.head_start.witnesses {
            if witness.problem == *search.store.problem() {
                budget.absorb(search.offer_witness(witness.clone()))?;
            }
        }
        if let Some(proof) = &options.head_start.proof
            && proof.least_cost() > Some(search.certified_lower())
        {
            search.announce("checking the lower bound of the records");
            budget.absorb(search.offer_bound(proof.clone()))?;
        }
        for (number, rule) in (1..).zip(&options.head_start.cuts) {
            let misfit = || format!("cut {number} of the recipe does not fit the problem");
            search.add_cuts([encoding.cut_named(rule).with_context(misfit)?]);
        }
        Ok(search)
    }

    /// The cost of the best solution so far.
    pub fn upper(&self) -> Option<i64> {
        Some(self.encoding.cost_of(self.store.best_witness()?.claim.witness()?.value))
    }

    pub fn certified_lower(&self) -> i64 {
        self.stronger_theorem().map_or_else(|| self.stored_lower(), |theorem| theorem.least_cost)
    }

    fn stored_lower(&self) -> i64 {
        self.store.best_bound().and_then(|bound| bound.claim.least_cost()).unwrap_or(0).max(0)
    }

    /// The head start's theorem, while no claim about this problem alone proves as much.
    pub fn stronger_theorem(&self) -> Option<&Theorem> {
        let theorem = self.options.head_start.theorem.as_ref();
        theorem.filter(|theorem| theorem.least_cost > self.stored_lower())
    }

    pub fn lower(&self) -> i64 {
        self.certified_lower().max(self.reported.load(Ordering::Relaxed))
    }

    pub fn report_lower(&self, bound: i64) {
        self.reported.fetch_max(bound, Ordering::Relaxed);
    }

    pub fn is_over(&self) -> bool {
        let enough = self.upper().into_iter().chain(self.options.ceiling).min();
        self.budget.is_spent() || self.lower() >= enough.unwrap_or(INFINITE)
    }

    /// A cost as the value that users see, if it means anything to them.
    fn shown(&self, cost: i64) -> Option<i64> {
        (cost != INFINITE && !self.encoding.is_decision()).then(|| self.encoding.orient(cost))
    }

    pub fn announce(&self, stage: impl Into<String>) {
        let (best, bound) = (self.upper().and_then(|it| self.shown(it)), self.shown(self.lower()));
        (self.options.progress)(&Progress { stage: stage.into(), best, bound });
    }

    pub fn add_cuts(&self, new: impl IntoIterator<Item = Constraint>) {
        let mut cuts = lock(&self.cuts);
        for cut in new {
            // A count's rule is the same text for all its constraints, so it cannot tell them apart.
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
        let mut cuts = self.encoding.model().missed_counts(assignment);
        if !cuts.is_empty() {
            self.add_cuts(cuts);
            return Ok(None);
        }
        self.budget.count_candidate();
        cuts = self.encoding.cuts(assignment);
        if cuts.is_empty() {
            return self.offer_solution(assignment);
        }
        self.add_cuts(cuts);
        self.encoding.repair(assignment).map_or(Ok(None), |repaired| self.offer_solution(&repaired))
    }

    /// Returns the cost of the assignment, or `None` if it does not fit the model.
    pub fn offer_solution(&self, assignment: &[bool]) -> Result<Option<i64>> {
        let Some(cost) = self.encoding.model().cost(assignment) else { return Ok(None) };
        if self.upper().is_none_or(|best| cost < best) {
            let (value, answer) = (self.encoding.orient(cost), self.encoding.answer(assignment));
            self.offer_witness(Witness { problem: self.store.problem().clone(), value, answer })?;
        }
        Ok(Some(cost))
    }

    /// A witness is quick to check, and worth keeping even after a limit.
    pub fn offer_witness(&self, witness: Witness) -> Result<()> {
        let offered = self.store.offer(Claim::Witness(witness), &Budget::unlimited());
        offered.map(drop).map_err(rejected("witness"))
    }

    pub fn offer_bound(&self, claim: Claim) -> Result<()> {
        self.store.offer(claim, self.budget).map(drop).map_err(rejected("lower bound"))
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

    pub fn conclude(self) -> Outcome {
        let (witness, bound) = (self.store.best_witness(), self.store.best_bound());
        let (upper, certified_lower) = (self.upper(), self.certified_lower());
        // A checked solution outweighs a solver's word that it cannot exist.
        let lower = Some(self.lower())
            .filter(|&lower| upper.is_none_or(|cost| lower <= cost))
            .unwrap_or(certified_lower);
        let status = Status::of(upper, lower, self.encoding.is_decision());
        let statements = [&witness, &bound].into_iter().flatten().map(|it| it.statement.clone());
        let statements = statements.chain(self.stronger_theorem().map(|it| it.statement.clone()));
        let is_decided =
            lower == upper.unwrap_or(INFINITE) && (lower == certified_lower || !self.options.proof);
        Outcome {
            value: upper.and_then(|cost| self.shown(cost)),
            bound: self.shown(lower),
            certified: status != Status::Unknown && lower == certified_lower,
            restricted: self.encoding.is_restricted(),
            statements: checker::combine(statements.collect()),
            stopped: self.budget.reached().filter(|_| !is_decided),
            reason: self.obstacle.get().cloned(),
            is_decided,
            least_cost: lower,
            witness: witness.and_then(|it| it.claim.witness().cloned()),
            proof: bound.map(|it| it.claim.clone()),
            cuts: self.recipe_cuts(),
            ..Outcome::new(status)
        }
    }
}

/// Says what the checker was given, if the error is its fault and not, say, the disk's.
fn rejected(what: &str) -> impl FnOnce(anyhow::Error) -> anyhow::Error {
    move |error| {
        if error.is::<checker::Fault>() {
            error.context(format!("the checker rejected a {what}"))
        } else {
            error
        }
    }
}
