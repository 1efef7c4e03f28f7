//! One question to one kind of solver: is there a solution this cheap? Cuts are added lazily.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};

use super::refutation::{Case, ProofFiles};
use super::state::Search;
use crate::engine::budget::{Budget, Limit};
use crate::engine::model::cnf::{Formula, TooLarge, clause_of};
use crate::engine::model::linear::LinearModel;
use crate::engine::model::{INFINITE, Model, Potential};
use crate::engine::solvers::{self, LinearAnswer, LinearLimits, Sat, SatAnswer, SatSetup, Solver};
use crate::engine::store::Claim;

/// With limited effort, the solver is asked again at most this often after new cuts.
const LIMITED_ROUNDS: usize = 100;
/// A solver that has no limit of effort stops this often, to give the windows a turn.
const SPELL_CONFLICTS: u32 = 10_000;
const CUBES_PER_THREAD: usize = 8;

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub model: &'a Model,
    pub potential: &'a Potential,
    /// `None` asks for any solution.
    pub at_most: Option<i64>,
    pub solver: Solver,
    /// A limit on each call of a SAT solver.
    pub conflicts: Option<u32>,
    /// Whether a "no" is to be certified. The model must then be the problem's own.
    pub prove: bool,
}

impl Question<'_> {
    /// The lower bound that a "no" gives.
    pub fn bound(&self) -> i64 {
        self.at_most.map_or(INFINITE, |cost| cost + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Found,
    Refuted,
    Unknown,
}

/// A formula, split into cubes that the threads take in turn.
struct Attempt<'a> {
    question: Question<'a>,
    formula: &'a Formula,
    cubes: Vec<Vec<i32>>,
    next_cube: AtomicUsize,
    /// Whether the solver is led through the formula's rations first.
    is_rationed: bool,
    proof: Option<ProofFiles<'a>>,
    /// Ended by any thread that stops without refuting its cubes, since the others need not go on.
    budget: Budget,
}

impl Search<'_> {
    pub fn decide(&self, question: Question) -> Result<Decision> {
        if question.solver == Solver::Highs {
            return self.decide_by_milp(question);
        }
        let formula =
            match Formula::new(question.model, question.potential, question.at_most, self.budget) {
                Err(error) if error.is::<TooLarge>() => {
                    if question.conflicts.is_none() {
                        self.obstacle.get_or_init(|| error.to_string());
                    }
                    return Ok(Decision::Unknown);
                }
                built => built?,
            };
        let threads = self.options.threads.max(1);
        let attempt = Attempt {
            question,
            formula: &formula,
            cubes: formula.cubes(if threads == 1 { 1 } else { CUBES_PER_THREAD * threads }),
            next_cube: AtomicUsize::new(0),
            is_rationed: false,
            proof: question.prove.then(|| ProofFiles::new(self, question, &formula)).transpose()?,
            budget: self.budget.part(self.budget.effort()),
        };
        let results = super::on_threads(threads.min(attempt.cubes.len()), |worker| {
            self.work(&attempt, worker)
        });
        let (decisions, cases): (Vec<Decision>, Vec<Case>) =
            results.into_iter().collect::<Result<_>>()?;
        let unrefuted =
            [Decision::Found, Decision::Unknown].into_iter().find(|d| decisions.contains(d));
        let Some(proof) = &attempt.proof else {
            return Ok(unrefuted.unwrap_or(Decision::Refuted));
        };
        if let Some(decision) = unrefuted {
            proof.discard(cases.len());
            return Ok(decision);
        }
        self.announce("checking the proof");
        self.offer_bound(Claim::Refutation(proof.complete(&cases, &self.cuts_after(0))?))?;
        Ok(Decision::Refuted)
    }

    /// Proves these cubes alone empty, in the proof file of stage 0.
    pub fn refute_alone(
        &self,
        question: Question,
        formula: &Formula,
        cubes: Vec<Vec<i32>>,
    ) -> Result<(Decision, Case)> {
        self.work(&self.attempt_alone(question, formula, cubes)?, 0)
    }

    /// Decides the whole formula with CaDiCaL, ration by ration, in the proof file of stage 0.
    pub fn decide_by_rations(
        &self,
        question: Question,
        formula: &Formula,
    ) -> Result<(Decision, Case)> {
        let attempt = self.attempt_alone(question, formula, vec![Vec::new()])?;
        self.work(&Attempt { is_rationed: true, ..attempt }, 0)
    }

    fn attempt_alone<'a>(
        &'a self,
        question: Question<'a>,
        formula: &'a Formula,
        cubes: Vec<Vec<i32>>,
    ) -> Result<Attempt<'a>> {
        let proof = question.prove.then(|| ProofFiles::new(self, question, formula)).transpose()?;
        let (next_cube, budget) = (AtomicUsize::new(0), self.budget.part(self.budget.effort()));
        Ok(Attempt { question, formula, cubes, next_cube, is_rationed: false, proof, budget })
    }

    fn work(&self, attempt: &Attempt, worker: usize) -> Result<(Decision, Case)> {
        let mut case = Case::default();
        let decision = self.refute_cubes(attempt, worker, &mut case);
        if !matches!(decision, Ok(Decision::Refuted)) {
            attempt.budget.end(Limit::Effort);
        }
        Ok((decision?, case))
    }

    /// One incremental solver serves all the cubes that this thread takes, and keeps what it learns.
    fn refute_cubes(&self, attempt: &Attempt, worker: usize, case: &mut Case) -> Result<Decision> {
        let Attempt { question, formula, budget, .. } = attempt;
        let setup = SatSetup {
            variables: formula.variables,
            seed: self.options.seed.wrapping_add(worker as u32),
            budget: budget.clone(),
            proof: attempt.proof.as_ref().map(|proof| proof.target(worker)),
        };
        let mut sat = if attempt.is_rationed {
            // A question with limited effort is asked in the hope of a solution.
            solvers::open_for_short_calls(setup, question.conflicts.is_none())?
        } else {
            solvers::open_sat(question.solver, setup)?
        };
        for (clause, _) in formula.clauses() {
            if budget.is_spent() {
                return Ok(Decision::Unknown);
            }
            sat.add(clause);
        }
        // With rations, the caller limits the rounds through the budget's candidates.
        let is_limited = question.conflicts.is_some() && !attempt.is_rationed;
        let mut rounds_left = if is_limited { LIMITED_ROUNDS } else { usize::MAX };
        let mut rations = formula.rations();
        while attempt.is_rationed
            && let Some(ration) = rations.smallest()
        {
            if budget.is_spent() {
                return Ok(Decision::Unknown);
            }
            match self.decide_cube(attempt, &mut *sat, &ration, case, &mut rounds_left)? {
                Decision::Refuted => rations.refute(|limit| sat.needed(limit)),
                other => return Ok(other),
            }
        }
        while let Some(cube) = attempt.cubes.get(attempt.next_cube.fetch_add(1, Ordering::Relaxed))
        {
            match self.decide_cube(attempt, &mut *sat, cube, case, &mut rounds_left)? {
                Decision::Refuted => {
                    case.lemmas.push(cube.iter().map(|literal| -literal).collect());
                }
                other => return Ok(other),
            }
        }
        sat.finish()?;
        Ok(Decision::Refuted)
    }

    /// Asks the solver again after each round of cuts.
    fn decide_cube(
        &self,
        Attempt { question, budget, .. }: &Attempt,
        sat: &mut dyn Sat,
        cube: &[i32],
        case: &mut Case,
        rounds_left: &mut usize,
    ) -> Result<Decision> {
        let pauses = question.conflicts.is_none()
            && question.solver == Solver::Cadical
            && self.windows.get().is_some();
        let spell = pauses.then_some(SPELL_CONFLICTS);
        loop {
            for cut in self.cuts_after(case.cuts) {
                sat.add(&clause_of(&cut));
                case.cuts += 1;
            }
            let values = match sat.solve(cube, question.conflicts.or(spell))? {
                SatAnswer::Satisfied(values) => values,
                SatAnswer::Unsatisfiable => return Ok(Decision::Refuted),
                SatAnswer::Unknown if spell.is_none() || budget.is_spent() => {
                    return Ok(Decision::Unknown);
                }
                SatAnswer::Unknown => {
                    self.pause_for_windows(budget)?;
                    if self.upper().is_some_and(|cost| cost < question.bound()) {
                        return Ok(Decision::Found);
                    }
                    continue;
                }
            };
            if self.is_answer(question, &values[..question.model.atoms.len()], case.cuts)? {
                return Ok(Decision::Found);
            }
            *rounds_left -= 1;
            if *rounds_left == 0 || budget.is_spent() {
                return Ok(Decision::Unknown);
            }
        }
    }

    /// Whether an assignment leads to a solution that is cheap enough. If not, there are new cuts.
    fn is_answer(
        &self,
        question: &Question,
        assignment: &[bool],
        cuts_known: usize,
    ) -> Result<bool> {
        if self.examine(assignment)?.is_some_and(|cost| cost < question.bound()) {
            return Ok(true);
        }
        if self.cuts_after(cuts_known).is_empty() {
            bail!("the solver returned an assignment that breaks its own constraints");
        }
        Ok(false)
    }

    /// HiGHS has no lazy constraints, so each round of cuts is a fresh solve. It minimises, and so
    /// each round also gives a lower bound.
    fn decide_by_milp(&self, question: Question) -> Result<Decision> {
        let mut linear = LinearModel::from_model(question.model, question.at_most);
        self.encoding.tighten(&mut linear);
        let limits = LinearLimits {
            any_solution: question.at_most.is_none(),
            nodes: None,
            seed: self.options.seed,
        };
        let mut cuts_known = 0;
        while !self.budget.is_spent() {
            for cut in self.cuts_after(cuts_known) {
                linear.add_constraint(&cut);
                cuts_known += 1;
            }
            let (values, optimal) = match solvers::solve_linear(&linear, limits, self.budget)? {
                LinearAnswer::Solved { values, optimal } => (values, optimal),
                LinearAnswer::Infeasible => return Ok(Decision::Refuted),
                LinearAnswer::Unknown => break,
            };
            let assignment: Vec<bool> =
                values[..question.model.atoms.len()].iter().map(|&v| v > 0.5).collect();
            if let Some(cost) = question.model.cost(&assignment).filter(|_| optimal) {
                self.report_lower(cost);
            }
            if self.is_answer(&question, &assignment, cuts_known)? {
                return Ok(Decision::Found);
            }
        }
        Ok(Decision::Unknown)
    }
}
