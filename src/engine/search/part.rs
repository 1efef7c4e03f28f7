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
    pub guide: (&'a Potential, i64),
}

/// How a question about a part, or a job of a cluster, ended.
pub enum Answer {
    Refuted,
    /// A witness that beats the bound.
    Found(Witness),
    Stopped,
}

impl Part<'_> {
    /// Is there a solution that costs less than `bound`? If `proof` is given, a "no" writes the
    /// files that it names into that folder.
    pub fn ask(
        &self,
        bound: i64,
        proof: Option<(&Path, &Evidence)>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Answer> {
        let options = Options { output: None, head_start: HeadStart::default(), ..options.clone() };
        let (search, model) =
            (Search::new(self.encoding, &options, budget)?, self.encoding.model());
        let question = Question {
            model,
            potential: self.potential,
            at_most: Some(bound - 1),
            solver: Solver::Cadical,
            conflicts: budget.effort().conflicts,
            prove: proof.is_some(),
        };
        let mut formula = Formula::new(model, self.potential, question.at_most, budget)?;
        formula.add_rounded(model, self.guide, bound - 1, budget)?;
        let (decision, case) = search.refute_alone(question, &formula, vec![Vec::new()])?;
        if decision == Decision::Refuted
            && let Some((folder, evidence)) = proof
        {
            let [formula_file, cuts_file, proof_file] = evidence.files().map(|it| folder.join(it));
            let whole = ProofFiles::new(&search, question, &formula)?.target(0).path;
            let (clauses, mut cuts) = (formula.clause_count(), search.cuts_after(0));
            let cut_formula = |is_needed: &[bool]| {
                formula.retain(is_needed.iter().copied());
                let mut is_needed = is_needed[clauses..].iter();
                cuts.retain(|_| is_needed.next() == Some(&true));
                formula.drop_unused_levels(model.atoms.len())
            };
            trim(&whole, clauses + case.cuts, cut_formula, &proof_file, budget)?;
            write_formula(&formula_file, model, &formula, budget)?;
            write_clauses(&cuts_file, &cuts, budget)?;
        }
        Ok(match decision {
            Decision::Refuted => Answer::Refuted,
            Decision::Found => Answer::Found(search.conclude().witness.context("no witness")?),
            Decision::Unknown => Answer::Stopped,
        })
    }
}
