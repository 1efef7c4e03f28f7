//! Gathers the solvers' proofs of one lower bound into a refutation claim.

use std::path::Path;

use anyhow::{Result, ensure};

use super::decide::Question;
use super::state::Search;
use crate::engine::budget::Budget;
use crate::engine::model::Constraint;
use crate::engine::model::cnf::Formula;
use crate::engine::solvers::{self, ProofTarget, SatAnswer, SatSetup, Solver};
use crate::engine::store::{
    NamedPotential, Problem, Refutation, Stage, write_clauses, write_formula,
};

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

/// The files of a refutation, while they are being written in the store's scratch folder.
pub struct ProofFiles<'a> {
    folder: &'a Path,
    problem: &'a Problem,
    budget: &'a Budget,
    question: Question<'a>,
    formula: &'a Formula,
}

impl<'a> ProofFiles<'a> {
    pub fn new(search: &'a Search, question: Question<'a>, formula: &'a Formula) -> Result<Self> {
        let (folder, problem) = (search.store.scratch()?, search.store.problem());
        Ok(Self { folder, problem, budget: search.budget, question, formula })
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
        ProofTarget {
            path: self.folder.join(self.proof_name(stage)),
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

    /// Writes the formula and the cuts beside the solvers' proofs, and returns the claim.
    pub fn complete(&self, cases: &[Case], cuts: &[Constraint]) -> Result<Refutation> {
        let Question { model, potential, at_most, .. } = self.question;
        ensure!(cuts.len() <= MAX_CUTS, "the proof needs more than {MAX_CUTS} cuts");
        let formula = self.name("formula.txt");
        write_formula(&self.folder.join(&formula), model, self.formula, self.budget)?;
        let mut stages = Vec::new();
        for (number, case) in cases.iter().enumerate() {
            let clauses = self.name(&format!("{number}-cuts.txt"));
            write_clauses(&self.folder.join(&clauses), &cuts[..case.cuts], self.budget)?;
            let (proof, lemmas) = (self.proof_name(number), Some(case.lemmas.clone()));
            stages.push(Stage { clauses: Some(clauses), assume: Vec::new(), proof, lemmas });
        }
        // One case that assumes nothing is the whole proof.
        let finish = match cases {
            [only] if only.lemmas == [[0; 0]] => Stage { lemmas: None, ..stages.remove(0) },
            _ => self.prove_cases_exhaustive(cases)?,
        };
        Ok(Refutation {
            problem: self.problem.clone(),
            bound: at_most.map(|cost| cost + 1),
            potentials: (at_most.iter().map(|_| NamedPotential::new(model, potential)))
                .chain(NamedPotential::of_caps(model, potential))
                .collect(),
            formula,
            cases: stages,
            finish,
        })
    }

    /// The cubes are the leaves of a decision tree, so their negations contradict each other.
    fn prove_cases_exhaustive(&self, cases: &[Case]) -> Result<Stage> {
        let first_id = self.formula.clause_count() + 1;
        let proof = Some(ProofTarget { first_id, ..self.target(cases.len()) });
        let (variables, budget) = (self.formula.variables, self.budget.clone());
        let mut sat =
            solvers::open_sat(Solver::Cadical, SatSetup { variables, seed: 0, budget, proof })?;
        cases.iter().flat_map(|case| &case.lemmas).for_each(|lemma| sat.add(lemma));
        let answer = sat.solve(&[], None)?;
        self.budget.check()?;
        ensure!(matches!(answer, SatAnswer::Unsatisfiable), "the cubes miss a case");
        sat.finish()?;
        Ok(Stage { proof: self.proof_name(cases.len()), ..Stage::default() })
    }
}
