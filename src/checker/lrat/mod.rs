//! LRAT proofs, checked as a stream while holding only the live clauses.
//!
//! The format is from Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, "Efficient Certified
//! RAT Verification" (CADE 2017).
//!
//! If the input clauses have a model, then after each step the live clauses have one. It agrees
//! with the first on every variable that has not been the pivot of a RAT step.

mod clauses;
mod lemmas;
mod reader;
mod step;

use std::fs::File;

use crate::checker::fault::Result;
use crate::checker::lrat::clauses::LiveClauses;
pub(crate) use crate::checker::lrat::clauses::{Clauses, Literal, MOST_VARIABLES};
use crate::checker::lrat::lemmas::Lemmas;
use crate::checker::lrat::reader::{Action, Reader, Step};
use crate::checker::lrat::step::{Inference, StepChecker};
use crate::checker::watch::Watch;

/// Checks every step of a proof from the `inputs`, whose variables are at most `declared`, and
/// that it establishes all the `lemmas`. Every model of the inputs then satisfies them.
pub(crate) fn check(
    file: File,
    inputs: [&Clauses; 2],
    declared: usize,
    lemmas: &[Vec<Literal>],
    watch: &Watch,
) -> Result<()> {
    let mut reader = Reader::new(file, watch);
    let mut live = LiveClauses::new(inputs);
    let mut checker = StepChecker::new(declared, watch);
    let mut lemmas = Lemmas::new(lemmas);
    let mut model_is_kept = true;
    let mut step = Step::default();
    let mut run = || {
        while let Some(action) = reader.read(&mut step)? {
            if action == Action::Delete {
                for id in &step.ids {
                    live.delete(id.unsigned_abs());
                }
                continue;
            }
            let inference = checker
                .check(&step, &mut live)
                .and_then(|inference| live.add(step.id, &step.clause).map(|()| inference))
                .map_err(|fault| fault.at(format_args!("clause {}", step.id)))?;
            if let Inference::Rat(pivot) = inference {
                model_is_kept &= pivot.variable() > declared;
            }
            if model_is_kept || step.clause.is_empty() {
                lemmas.establish_by(&step.clause);
            }
        }
        Ok(())
    };
    let outcome: Result<()> = run();
    outcome.map_err(|fault| fault.at(reader.place()))?;
    lemmas.expect_established(model_is_kept)
}
