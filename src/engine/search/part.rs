//! One question about a part of a problem: a model of its own that has only some of the solutions.
//! A "yes" is a solution of the whole problem. A "no" is one case of a claim that the subject makes.

use std::path::Path;

use anyhow::{Context, Result};

use super::decide::{Decision, Question};
use super::refutation::ProofFiles;
use super::state::Search;
use crate::engine::budget::Budget;
use crate::engine::encoding::Encoding;
use crate::engine::lrat::trim;
use crate::engine::model::Potential;
use crate::engine::model::cnf::Formula;
use crate::engine::solvers::Solver;
use crate::engine::store::{Evidence, Witness, write_clauses, write_formula};
use crate::engine::{HeadStart, Options};

pub struct Part<'a> {
    pub encoding: &'a dyn Encoding,
    pub potential: &'a Potential,
    /// A finer potential, and the unit in which its slack is counted as well.
    pub guide: Option<(&'a Potential, i64)>,
}

/// How a question about a part, or a job of a cluster, ended.
pub enum Answer {
    Refuted,
    /// A witness that beats the bound.
    Found(Witness),
    Stopped,
}

/// Which answer is expected. Either may come.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    /// A "no", which writes the files that the evidence names into the folder, if these are given.
    Refute(Option<(&'a Path, &'a Evidence)>),
    /// A "yes". This uses no rations, since a small one can hold a great many near misses.
    Find,
}

impl Part<'_> {
    /// Is there a solution that costs less than `bound`?
    pub fn ask(&self, bound: i64, aim: Aim, options: &Options, budget: &Budget) -> Result<Answer> {
        let options = Options { output: None, head_start: HeadStart::default(), ..options.clone() };
        let (search, model) =
            (Search::new(self.encoding, &options, budget)?, self.encoding.model());
        let proof = if let Aim::Refute(proof) = aim { proof } else { None };
        let question = Question {
            model,
            potential: self.potential,
            at_most: Some(bound - 1),
            solver: Solver::Cadical,
            conflicts: budget.effort().conflicts,
            prove: proof.is_some(),
        };
        let mut formula = Formula::new(model, self.potential, question.at_most, budget)?;
        if let Some(guide) = self.guide {
            formula.add_rounded(model, guide, bound - 1, budget)?;
        }
        if matches!(aim, Aim::Find) {
            formula.forget_regions();
        }
        let (decision, case) = search.decide_by_rations(question, &formula)?;
        if decision == Decision::Refuted
            && let Some((folder, evidence)) = proof
        {
            let [formula_file, cuts_file, proof_file] = evidence.files().map(|it| folder.join(it));
            let whole = ProofFiles::new(&search, question, &formula)?.target(0).path;
            let (mut model, mut cuts) = (model.clone(), search.cuts_after(0));
            let inputs = [formula.clause_count(), case.cuts];
            let cut_formula = |[clauses, needed_cuts]: &[Vec<usize>; 2]| {
                formula.select(clauses);
                cuts = needed_cuts.iter().map(|&index| cuts[index].clone()).collect();
                formula.drop_unused(&mut model.atoms, &mut cuts)
            };
            trim(&whole, inputs, cut_formula, &proof_file, budget)?;
            write_formula(&formula_file, &model, &formula, budget)?;
            write_clauses(&cuts_file, &cuts, budget)?;
        }
        Ok(match decision {
            Decision::Refuted => Answer::Refuted,
            Decision::Found => Answer::Found(search.conclude().witness.context("no witness")?),
            Decision::Unknown => Answer::Stopped,
        })
    }
}
