//! LRAT proofs, checked one step at a time while holding only the live clauses.
//!
//! The format is from Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, "Efficient Certified
//! RAT Verification" (CADE 2017).
//!
//! If the input clauses have a model, then after each step the live clauses have one. It agrees
//! with the first on every variable that has not been the pivot of a RAT step.

mod clauses;
mod lemmas;
mod step;

use crate::checker::fault::Result;
use crate::checker::kernel::lrat::clauses::LiveClauses;
pub(crate) use crate::checker::kernel::lrat::clauses::{Clauses, Literal, MOST_VARIABLES};
use crate::checker::kernel::lrat::lemmas::Lemmas;
pub(crate) use crate::checker::kernel::lrat::step::Step;
use crate::checker::kernel::lrat::step::{Inference, StepChecker};
use crate::checker::watch::Watch;

/// A proof in progress.
pub(crate) struct Proof<'a> {
    /// The variables up to this one have a meaning. A proof may bring in others of its own.
    pub declared: usize,
    live: LiveClauses<'a>,
    checker: StepChecker<'a>,
    lemmas: Lemmas<'a>,
    /// No RAT step has changed a declared variable, so the live clauses are still true of the rival.
    model_is_kept: bool,
}

impl<'a> Proof<'a> {
    pub(crate) fn new(
        inputs: [&'a Clauses; 2],
        declared: usize,
        lemmas: &'a [Vec<Literal>],
        watch: &'a Watch,
    ) -> Self {
        let (live, checker) = (LiveClauses::new(inputs), StepChecker::new(declared, watch));
        Self { declared, live, checker, lemmas: Lemmas::new(lemmas, watch), model_is_kept: true }
    }

    pub(crate) fn add(&mut self, step: &Step) -> Result<()> {
        if let Inference::Rat(pivot) = self.checker.check(step, &mut self.live)? {
            self.model_is_kept &= pivot.variable() > self.declared;
        }
        self.live.add(step.id, &step.clause)?;
        if self.model_is_kept || step.clause.is_empty() {
            self.lemmas.establish_by(&step.clause)?;
        }
        Ok(())
    }

    pub(crate) fn delete(&mut self, id: u64) {
        self.live.delete(id);
    }

    /// Succeeds only if every model of the inputs satisfies all the lemmas.
    pub(crate) fn conclude(self) -> Result<()> {
        self.lemmas.expect_established(self.model_is_kept)
    }
}
