//! The order in which questions are asked: first what needs no solver, then a good solution, and then
//! each cost in turn until the lower bound meets it.

use anyhow::Result;

use super::decide::{Decision, Question};

use super::potential::Relaxation;
use super::state::Search;
use crate::engine::encoding::Unknowns;
use crate::engine::model::{INFINITE, Model, Potential};
use crate::engine::solvers::Solver;
use crate::engine::store::{Claim, NamedPotential, PotentialBound};

/// The effort spent on a question that is only asked in case it is easy.
const PROBE_CONFLICTS: u32 = 10_000;
/// Up to this many cells, the first questions are often the last, and quicker than any windows.
const FEW_CELLS: usize = 200;
/// Up to this many sites, a model with an exact potential is solved sooner without windows.
const SOME_SITES: usize = 64 * 64;
/// How often windows cover the board without a gain before a proof is tried, and before they stop.
const FIRST_SWEEPS: f64 = 2.0;
const LAST_SWEEPS: f64 = 40.0;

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
        let (model, is_fresh) = (self.encoding.model(), self.upper().is_none());
        if (is_fresh || self.options.head_start.bound.is_none())
            && let Some(assignment) = self.encoding.suggestion(self.options.seed, self.budget)
        {
            self.offer_solution(&assignment)?;
        }
        self.encoding.raise_bound(self)?;
        let unknowns = self.encoding.unknowns();
        if is_fresh
            && !self.is_over()
            && unknowns
                .as_ref()
                .is_some_and(|it| it.exact_scale.is_none() || model.sites.len() > SOME_SITES)
        {
            self.sketch(model)?;
        }
        let relaxation = self.relax(model, unknowns.as_ref())?;
        let has_deadline = self.budget.deadline().is_some();
        if self.options.is_improving {
            self.open_windows(relaxation.fine());
            let is_large = self.has_windows_on(FEW_CELLS);
            self.descend(if is_large { LAST_SWEEPS } else { FIRST_SWEEPS })?;
            if is_large && !has_deadline {
                return Ok(());
            }
        } else if !matches!(relaxation, Relaxation::Exact(_)) || model.sites.len() > SOME_SITES {
            // A recipe's bound is the answer, so there is nothing for windows to gain.
            if self.options.head_start.bound.is_none() {
                self.open_windows(relaxation.fine());
            }
            self.descend_if_large()?;
        }
        let potential = self.for_formulas(relaxation)?;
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
        self.optimise(question, unknowns.is_some_and(|it| it.is_weak))?;
        if !self.is_over() && (self.obstacle.get().is_some() || self.options.is_improving) {
            // No proof is within reach, but the solution can still get better.
            self.open_windows(potential.clone());
            self.descend(if has_deadline { f64::INFINITY } else { LAST_SWEEPS })?;
        }
        // Only CaDiCaL writes proofs, so it goes over what another solver reported.
        let bound = self.lower();
        if self.options.proof && bound > self.certified_lower() && !self.budget.is_spent() {
            let at_most = (bound != INFINITE).then(|| bound - 1);
            self.settle(Question { at_most, solver: Solver::Cadical, ..question })?;
        }
        Ok(())
    }

    /// Looks briefly for a first solution of a large model, so that the potential is not waited for.
    fn sketch(&self, model: &Model) -> Result<()> {
        if self.options.solver != Solver::Cadical || model.sites.len() <= FEW_CELLS {
            return Ok(());
        }
        self.announce("looking for a first solution");
        let (solver, conflicts) = (Solver::Cadical, Some(PROBE_CONFLICTS / 4));
        let question = Question {
            model,
            potential: &Potential::zero(),
            at_most: None,
            solver,
            conflicts,
            prove: false,
        };
        if let Some(model) = &self.encoding.sketch() {
            self.decide(Question { model, ..question })?;
        }
        if self.upper().is_none() {
            self.decide(question)?;
        }
        Ok(())
    }

    /// Whether there are windows, on a board of more than this many cells.
    fn has_windows_on(&self, cells: usize) -> bool {
        self.windows.get().is_some_and(|windows| windows.cells() > cells)
    }

    /// Gives a large board a good solution before anything slow is tried. A narrowed model does that
    /// sooner, up to twice the size.
    fn descend_if_large(&self) -> Result<()> {
        let is_large = self.encoding.model().sites.len() > 10 * FEW_CELLS
            || self.has_windows_on(2 * FEW_CELLS)
            || self.has_windows_on(FEW_CELLS) && self.encoding.narrowed().is_none();
        if is_large { self.descend(FIRST_SWEEPS) } else { Ok(()) }
    }

    pub fn find_potential(&self, model: &Model) -> Result<Potential> {
        self.for_formulas(self.relax(model, self.encoding.unknowns().as_ref())?)
    }

    /// Solves the LP, and offers its bound.
    fn relax<'m>(&self, model: &'m Model, unknowns: Option<&Unknowns>) -> Result<Relaxation<'m>> {
        let relaxation = match unknowns.filter(|_| !self.is_over()) {
            Some(unknowns) => {
                self.announce("finding a potential");
                Relaxation::new(model, unknowns, self.options, self.budget)?
            }
            None => Relaxation::Exact(self.encoding.potential().unwrap_or_else(Potential::zero)),
        };
        let potential = relaxation.fine();
        let bound = potential.bound(model);
        if bound > self.certified_lower() {
            let (problem, potential) =
                (self.store.problem().clone(), NamedPotential::new(model, &potential));
            self.offer_bound(Claim::Potential(PotentialBound { problem, bound, potential }))?;
        }
        Ok(relaxation)
    }

    fn for_formulas(&self, relaxation: Relaxation) -> Result<Potential> {
        let potential = relaxation.coarse(self.budget);
        Ok(Potential { caps: self.find_cap_potentials(self.encoding.model())?, ..potential })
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

    fn optimise(&self, question: Question, is_weak: bool) -> Result<()> {
        let is_milp = question.solver == Solver::Highs;
        let narrowed = if is_milp || self.is_over() { None } else { self.encoding.narrowed() };
        let is_near_best = match &narrowed {
            Some(model) => self.search_narrowed(Question { model, ..question })?,
            None => false,
        };
        if self.upper().is_none() && !self.is_over() {
            self.settle(question)?;
            self.descend_if_large()?;
        }

        // Nearer than this, one question settles it. A deadline may come first, so it is then nearer.
        let near = |share: i64| self.upper().map_or(0, |upper| upper - upper / share);
        if is_weak
            && self.lower() < near(4)
            && question.solver == Solver::Cadical
            && question.conflicts.is_none()
        {
            self.bound_by_patches(
                question,
                near(if self.budget.deadline().is_some() { 12 } else { 4 }),
            )?;
        }
        if !is_near_best && !is_milp && !self.encoding.is_narrow() && self.windows.get().is_none() {
            self.improve_while_easy(question)?;
        }
        while !self.is_over()
            && let Some(upper) = self.upper()
        {
            let stride = self.stride(upper, &question, is_weak);
            let at_most = if is_near_best || is_milp { upper - 1 } else { self.lower() + stride };
            if self.settle(Question { at_most: Some(at_most), ..question })? == Decision::Unknown {
                break;
            }
        }
        Ok(())
    }

    /// How far above the lower bound to ask next. Each higher cost is much harder to refute than the
    /// last, so working upwards takes little longer than the last step alone, and leaves a proved
    /// bound if time runs out.
    fn stride(&self, upper: i64, question: &Question, is_weak: bool) -> i64 {
        let gap = upper - self.lower();
        if is_weak && gap <= upper / 4 {
            // Far above the LP, the last steps are all about as hard as one another.
            gap - 1
        } else if is_weak {
            (gap / 3).min(self.lower() / 8 + 2)
        } else if question.potential.weights.is_empty() {
            gap / 4
        } else {
            // With a sharp potential the optimum is a few sites' costs away.
            let costs = question.model.sites.iter().flat_map(|site| site.states.iter());
            i64::from(costs.map(|state| state.cost / 2).max().unwrap_or(0)).min(gap / 2)
        }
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
