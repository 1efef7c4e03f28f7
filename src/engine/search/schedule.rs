//! The order in which questions are asked: first what needs no solver, then a good solution, and then
//! each cost in turn until the lower bound meets it.

use anyhow::Result;

use super::decide::{Decision, Question};
use super::potential;
use super::state::Search;
use crate::engine::model::{INFINITE, Model, Potential};
use crate::engine::solvers::Solver;
use crate::engine::store::{Claim, NamedPotential, PotentialBound};

/// The effort spent on a question that is only asked in case it is easy.
const PROBE_CONFLICTS: u32 = 10_000;

/// How far above the lower bound to ask next. With a potential the optimum is close, so go one at
/// a time; without one, jump a quarter of the gap.
fn stride(lower: i64, upper: i64, question: &Question) -> i64 {
    if question.potential.weights.is_empty() { (upper - lower) / 4 } else { 0 }
}

impl Search<'_> {
    pub fn run(&self) -> Result<()> {
        if !self.is_over()
            && self.upper().is_none()
            && let Some(claim) = self.encoding.obstruction(self.budget)?
        {
            self.offer_bound(claim)?;
        }
        if self.is_over() {
            return Ok(());
        }
        self.encoding.prepare(self.budget)?;
        let model = self.encoding.model();
        if self.upper().is_none()
            && let Some(assignment) = self.encoding.suggestion(self.options.seed, self.budget)
        {
            self.offer_solution(&assignment)?;
        }
        let potential = self.find_potential(model)?;
        let solver = self.options.solver;
        let question = Question {
            model,
            potential: &potential,
            at_most: None,
            solver,
            conflicts: self.budget.effort().conflicts,
            prove: false,
        };
        if let Some(bound) = self.options.head_start.bound.filter(|&bound| bound > self.lower()) {
            self.settle(Question { at_most: (bound != INFINITE).then(|| bound - 1), ..question })?;
        }
        self.optimise(question)?;
        // Only CaDiCaL writes proofs, so it goes over what another solver reported.
        let bound = self.lower();
        if self.options.proof && bound > self.certified_lower() && !self.budget.is_spent() {
            let at_most = (bound != INFINITE).then(|| bound - 1);
            self.settle(Question { at_most, solver: Solver::Cadical, ..question })?;
        }
        Ok(())
    }

    pub fn find_potential(&self, model: &Model) -> Result<Potential> {
        let potential = match self.encoding.unknowns().filter(|_| !self.is_over()) {
            Some(unknowns) => {
                self.announce("finding a potential");
                potential::find(model, &unknowns, self.options.seed, self.budget)?
            }
            None => self.encoding.potential().unwrap_or_else(Potential::zero),
        };
        let bound = potential.bound(model);
        if bound > self.certified_lower() {
            let (problem, potential) =
                (self.store.problem().clone(), NamedPotential::new(model, &potential));
            self.offer_bound(Claim::Potential(PotentialBound { problem, bound, potential }))?;
        }
        Ok(Potential { caps: self.find_cap_potentials(model)?, ..potential })
    }

    /// Asks about the whole problem, not a narrowed model, so that a "no" is a lower bound.
    fn settle(&self, question: Question) -> Result<Decision> {
        let shown = question.at_most.map(|cost| self.encoding.orient(cost));
        self.announce(
            shown.map_or("looking for a solution".into(), |value| format!("trying {value}")),
        );
        let prove = self.options.proof && question.solver == Solver::Cadical;
        let decision = self.decide(Question { prove, ..question })?;
        if decision == Decision::Refuted {
            self.report_lower(question.bound());
        }
        Ok(decision)
    }

    fn optimise(&self, question: Question) -> Result<()> {
        let is_milp = question.solver == Solver::Highs;
        let narrowed = if is_milp || self.is_over() { None } else { self.encoding.narrowed() };
        let is_near_best = match &narrowed {
            Some(model) => self.search_narrowed(Question { model, ..question })?,
            None => false,
        };
        if self.upper().is_none() && !self.is_over() {
            self.settle(question)?;
        }
        if !is_near_best && !is_milp && !self.encoding.is_narrow() {
            self.improve_while_easy(question)?;
        }
        while !self.is_over()
            && let Some(upper) = self.upper()
        {
            // Each higher cost is much harder to refute than the last. So working upwards takes
            // little longer than the last step alone, and leaves a proved bound if time runs out.
            let (lower, jumps) = (self.lower(), is_near_best || is_milp);
            let at_most = if jumps { upper - 1 } else { lower + stride(lower, upper, &question) };
            if self.settle(Question { at_most: Some(at_most), ..question })? == Decision::Unknown {
                break;
            }
        }
        Ok(())
    }

    /// Gives an early stop something better to show than the first solution found.
    fn improve_while_easy(&self, question: Question) -> Result<()> {
        while !self.is_over()
            && let Some(upper) = self.upper()
        {
            self.announce("improving the solution");
            let at_most = Some(upper - 1 - (upper - self.lower()) / 8);
            if self.decide(Question {
                at_most,
                conflicts: Some(PROBE_CONFLICTS / 4),
                ..question
            })? != Decision::Found
            {
                break;
            }
        }
        Ok(())
    }

    /// Finds the best solution of a narrowed model, by climbing from below. False if it has none.
    fn search_narrowed(&self, question: Question) -> Result<bool> {
        self.announce("looking for a restricted solution");
        if self.decide(Question { conflicts: Some(PROBE_CONFLICTS), ..question })?
            != Decision::Found
        {
            return Ok(false);
        }
        let mut cost = self.lower().max(question.potential.bound(question.model));
        while !self.is_over() && self.upper().is_some_and(|upper| cost < upper) {
            self.announce(format!("trying {} under a restriction", self.encoding.orient(cost)));
            self.decide(Question { at_most: Some(cost), ..question })?;
            cost += 1;
        }
        Ok(true)
    }
}
