//! A lower bound for a model whose LP is weak, built up patch by patch.
//!
//! The counter of a formula is a tree of compact patches. One solver finds the least cost of each,
//! small ones first, and what it has learnt of two parts is where it starts on their union. Asked
//! about the total alone, it would have to find all those facts at once.

use std::time::Instant;

use anyhow::Result;

use super::decide::Question;
use super::refutation::{Case, ProofFiles};
use super::state::Search;
use crate::engine::model::cnf::{Formula, NodeKind};
use crate::engine::solvers::{self, Sat, SatAnswer, SatSetup};
use crate::engine::store::Claim;

/// A smaller patch is not worth a question of its own.
const LEAST_SITES: usize = 150;
/// The most sites times allowance for which the counter is quick to write and check.
const MOST_COUNTER_SIZE: i64 = 4_000_000;
const SPELL_CONFLICTS: u32 = 3000;

/// What is known of a patch.
#[derive(Clone, Copy)]
struct Patch {
    sites: usize,
    least: i64,
    /// Whether every question about it was answered.
    is_settled: bool,
}

impl Search<'_> {
    /// Tries harder and harder, until the bound is `enough` or this method can give no more.
    pub fn bound_by_patches(&self, question: Question, enough: i64) -> Result<()> {
        let mut spells = 1;
        while !self.is_over()
            && self.lower() < enough
            && let Some(upper) = self.upper()
        {
            let Question { model, potential, .. } = question;
            let size = potential.allowance(model, upper).saturating_mul(model.sites.len() as i64);
            if size > MOST_COUNTER_SIZE
                || self.try_patches(Question { at_most: Some(upper), ..question }, spells)?
            {
                break;
            }
            spells *= 4;
            self.pause_for_windows(self.budget)?;
        }
        Ok(())
    }

    /// Gives each question this many spells, and offers the bound. True if more would not help.
    fn try_patches(&self, question: Question, spells: usize) -> Result<bool> {
        self.announce("bounding the parts of the board");
        let Question { model, potential, at_most, solver, .. } = question;
        let mut formula = Formula::new(model, potential, at_most, self.budget)?.with_no_ceiling();
        let draft =
            self.options.proof.then(|| ProofFiles::new(self, question, &formula)).transpose()?;
        let proof = draft.map(|files| files.target(0));
        let (variables, seed, budget) = (formula.variables, self.options.seed, self.budget.clone());
        let mut sat =
            solvers::open_sat(solver, SatSetup { variables, seed, budget, proof: proof.clone() })?;
        formula
            .clauses()
            .take_while(|_| !self.budget.is_spent())
            .for_each(|(clause, _)| sat.add(clause));
        let Some(whole) = self.settle_patches(&formula, &mut *sat, spells)? else {
            return Ok(true);
        };

        let cost = (potential.base(model) + whole.least - 1).div_euclid(potential.scale);
        if cost >= self.lower() {
            sat.add(&formula.lower_allowance(potential.allowance(model, cost)));
            if !matches!(sat.solve(&[], None)?, SatAnswer::Unsatisfiable) {
                return Ok(true);
            }
            sat.finish()?;
            if let Some(proof) = proof {
                let files =
                    ProofFiles::new(self, Question { at_most: Some(cost), ..question }, &formula)?;
                std::fs::rename(proof.path, files.target(0).path)?;
                let case = Case { cuts: 0, lemmas: vec![Vec::new()] };
                self.offer_bound(Claim::Refutation(files.complete(&[case], &[])?))?;
            }
            self.report_lower(cost + 1);
        }
        Ok(whole.is_settled)
    }

    /// Returns what is then known of the whole board.
    fn settle_patches(
        &self,
        formula: &Formula,
        sat: &mut dyn Sat,
        spells: usize,
    ) -> Result<Option<Patch>> {
        // What has been found by then is lost unless there is time left to check it.
        let started = Instant::now();
        let late = self
            .budget
            .deadline()
            .map(|it| started + it.saturating_duration_since(started) * 2 / 3);
        let is_late = || self.budget.is_spent() || late.is_some_and(|late| Instant::now() > late);
        let mut patches: Vec<Patch> = Vec::new();
        for node in formula.slack_nodes() {
            let mut patch = match node.kind {
                NodeKind::Term { .. } => Patch { sites: 1, least: 0, is_settled: true },
                NodeKind::Sum(left, right) => patches[left].beside(patches[right]),
            };
            let (known, mut spells_left) = (patch.least, spells);
            let mut levels = node.levels.iter().filter(|level| level.0 > known).peekable();
            while let Some(&&(level, reached)) =
                levels.peek().filter(|_| patch.sites >= LEAST_SITES)
            {
                if spells_left == 0 || is_late() {
                    patch.is_settled = false;
                    break;
                }
                match sat.solve(&[-reached], Some(SPELL_CONFLICTS))? {
                    SatAnswer::Satisfied(_) => break,
                    SatAnswer::Unknown => spells_left -= 1,
                    SatAnswer::Unsatisfiable => {
                        patch.least = level;
                        levels.next();
                    }
                }
            }
            // Past its last level, a counter shows no more.
            patch.least = patch.least.min(node.levels.last().map_or(0, |level| level.0));
            patches.push(patch);
        }
        self.budget.check()?;
        Ok(patches.pop().map(|whole| Patch { is_settled: whole.is_settled || is_late(), ..whole }))
    }
}

impl Patch {
    const fn beside(self, other: Self) -> Self {
        let is_settled = self.is_settled && other.is_settled;
        Self { sites: self.sites + other.sites, least: self.least + other.least, is_settled }
    }
}
