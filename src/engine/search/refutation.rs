//! Gathers the proofs of one bound into a refutation claim.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::decide::Question;
use super::ledger::Ledger;
use crate::engine::model::Constraint;
use crate::engine::model::cnf::Formula;
use crate::engine::solvers::{self, ProofTarget, SatAnswer, SatSetup, Solver};
use crate::engine::store::{potential_json, write_clauses, write_formula};

/// The clause ids kept free for lazy cuts.
const MAX_CUTS: usize = 500_000;

/// What one thread's proof shows.
#[derive(Default)]
pub struct Case {
    /// How many of the search's cuts it was given.
    pub cuts: usize,
    /// The negation of each cube that it refuted.
    pub lemmas: Vec<Vec<i32>>,
}

pub struct Refutation<'a> {
    ledger: &'a Ledger,
    question: Question<'a>,
    formula: &'a Formula,
}

impl<'a> Refutation<'a> {
    pub const fn new(ledger: &'a Ledger, question: Question<'a>, formula: &'a Formula) -> Self {
        Self { ledger, question, formula }
    }

    /// The bound is in every name, so that a better proof never overwrites the saved one.
    fn name(&self, part: &str) -> String {
        let bound = self.question.at_most.map_or("all".into(), |cost| (cost + 1).to_string());
        format!("refutation-{bound}-{part}")
    }

    fn proof_name(&self, stage: usize) -> String {
        self.name(&format!("{stage}.lrat"))
    }

    pub fn target(&self, stage: usize) -> ProofTarget {
        let path = self.ledger.scratch().join(self.proof_name(stage));
        ProofTarget {
            path,
            first_id: 1,
            first_derived_id: self.formula.clause_count() + MAX_CUTS + 1,
        }
    }

    pub fn discard(&self, stages: usize) {
        for stage in 0..stages {
            // The scratch folder goes in the end anyway; this only frees the disk sooner.
            let _ = std::fs::remove_file(self.target(stage).path);
        }
    }

    /// Writes the remaining files, and returns the claim.
    pub fn write(&self, cases: &[Case], cuts: &[Constraint]) -> Result<Value> {
        let Question { model, potential, at_most, .. } = self.question;
        let folder = self.ledger.scratch();
        ensure!(cuts.len() <= MAX_CUTS, "the proof needs more than {MAX_CUTS} cuts");
        write_formula(&folder.join(self.name("formula.txt")), model, self.formula)?;
        let mut stages = Vec::new();
        for (stage, case) in cases.iter().enumerate() {
            let clauses = self.name(&format!("{stage}-cuts.txt"));
            write_clauses(&folder.join(&clauses), &cuts[..case.cuts])?;
            stages.push(json!({"clauses": clauses, "proof": self.proof_name(stage)}));
        }
        let finish = if let [_] = cases
            && cases[0].lemmas == [[0; 0]]
        {
            stages.remove(0)
        } else {
            for (stage, case) in stages.iter_mut().zip(cases) {
                stage["lemmas"] = json!(case.lemmas);
            }
            self.prove_cover(cases)?
        };
        let potentials = at_most.map(|_| potential_json(model, potential));
        Ok(json!({
            "kind": "refutation",
            "problem": self.ledger.problem(),
            "bound": at_most.map(|cost| cost + 1),
            "potentials": potentials.as_slice(),
            "formula": self.name("formula.txt"),
            "cases": stages,
            "finish": finish,
        }))
    }

    /// The cubes are the leaves of a decision tree, so the lemmas contradict each other.
    fn prove_cover(&self, cases: &[Case]) -> Result<Value> {
        let first_id = self.formula.clause_count() + 1;
        let proof = Some(ProofTarget { first_id, ..self.target(cases.len()) });
        let setup = SatSetup {
            variables: self.formula.variables,
            seed: 0,
            halt: Arc::new(|| false),
            proof,
        };
        let mut sat = solvers::open_sat(Solver::Cadical, setup)?;
        cases.iter().flat_map(|case| &case.lemmas).for_each(|lemma| sat.add(lemma));
        ensure!(matches!(sat.solve(&[], None)?, SatAnswer::Unsatisfiable), "the cubes miss a case");
        sat.finish()?;
        Ok(json!({"proof": self.proof_name(cases.len())}))
    }
}
