//! Finds tours with the solver, and proves that there are no others. `docs/formats/list.md` defines
//! the claim.
//!
//! Each tour that the solver finds is treated as a cut: its class is noted, and its images are ruled
//! out. When no solution is left, the list is complete. A certificate must name its list before the
//! search begins, so the proof is a second search, in which every tour is known already.

use std::sync::Mutex;

use anyhow::{Result, ensure};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{Selection, classes, without_limit};
use crate::board::{Cover, Symmetry};
use crate::checker::Statement;
use crate::engine::budget::{Budget, Effort, Limit};
use crate::engine::encoding::{Encoding, Unknowns};
use crate::engine::model::{Constraint, INFINITE, Model, Potential};

use crate::engine::solvers::Solver;
use crate::engine::store::{Claim, Problem};
use crate::engine::{HeadStart, Options, Outcome, lock, search};
use crate::topics::tours::{CoverEncoding, Objective};

/// Which are the solutions that cost less than a bound?
pub struct Question {
    encoding: CoverEncoding,
    bound: i64,
    pub group: Vec<Symmetry>,
    /// The connectivity cuts of the first search, for the second.
    cuts: Vec<String>,
}

pub struct Found {
    /// One tour of each, in dictionary order of their code bits.
    pub classes: Vec<Cover>,
    pub is_complete: bool,
}

/// The question's model, in which every tour that turns up is listed and ruled out.
struct Unlisted<'a> {
    question: &'a Question,
    problem: Problem,
    /// The classes so far, and how many tours they hold.
    listed: Mutex<(IndexSet<Cover>, usize)>,
    /// Hears both numbers after each new class.
    notify: &'a (dyn Fn(usize, usize) + Sync),
}

impl Question {
    /// If the selection is of the best tours, the bound is still to be set.
    fn new(selection: &Selection) -> Result<Self> {
        let (encoding, limit) = if selection.optimal == Objective::None {
            let (tours, measure, limit) = without_limit(&selection.tours, Objective::None);
            (CoverEncoding::new(tours, measure)?, limit)
        } else {
            (CoverEncoding::new(selection.tours.clone(), selection.goal())?, None)
        };
        let (bound, group) = (limit.map_or(INFINITE, |it| it + 1), selection.tours.symmetries());
        Ok(Self { encoding, bound, group, cuts: Vec::new() })
    }

    /// The question that a sweep has answered, given any one of its tours.
    pub fn swept(selection: &Selection, tour: Option<&Cover>) -> Result<Self> {
        let mut question = Self::new(selection)?;
        if let Some(tour) = tour.filter(|_| selection.optimal != Objective::None) {
            let value = selection.goal().sum(&selection.tours)?.of(tour).abs();
            question.bound = question.encoding.cost_of(value) + 1;
        }
        Ok(question)
    }

    /// Finds the classes, until a limit or until `is_enough` says so of their number and their tours'.
    pub fn solve(
        selection: &Selection,
        is_enough: impl Fn(usize, usize) -> bool + Sync,
        options: &Options,
        budget: &Budget,
    ) -> Result<(Self, Found)> {
        let mut question = Self::new(selection)?;
        let options = Options { proof: false, output: None, ..options.clone() };
        if selection.optimal != Objective::None {
            let best = search::solve(&question.encoding, &options, budget)?;
            budget.check()?;
            ensure!(best.is_decided, "{}", best.reason.unwrap_or("no optimum was found".into()));
            question.bound = best.least_cost.saturating_add(1);
        }
        let part = budget.part(Effort::default());
        let notify = |classes, tours| {
            options.announce(format!("listing: {tours} tours so far, in {classes} classes"));
            if is_enough(classes, tours) {
                part.end(Limit::Effort);
            }
        };
        let (problem, listed) = (question.encoding.problem(), Mutex::default());
        let unlisted = Unlisted { question: &question, problem, listed, notify: &notify };
        let outcome = unlisted.refute(&options, &part)?;
        let mut classes: Vec<Cover> = lock(&unlisted.listed).0.drain(..).collect();
        classes.sort_by(|one, other| one.all_bits().cmp(other.all_bits()));
        question.cuts = outcome.cuts.into_iter().filter(|it| it.starts_with("cut ")).collect();
        let is_complete = outcome.least_cost >= question.bound;
        Ok((question, Found { classes, is_complete }))
    }

    /// Has the checker verify that these are all the classes, and returns its words. There are
    /// none if the formula would be past the checker's limits.
    pub fn certify(
        &self,
        mut classes: Vec<Cover>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Vec<Statement>> {
        classes.sort_by(|one, other| one.all_bits().cmp(other.all_bits()));
        let mut problem = self.encoding.problem();
        if !classes.is_empty() {
            let symmetries: Vec<&str> = self.group[1..].iter().map(|it| it.name()).collect();
            let tours: Vec<Vec<String>> = classes.iter().map(Cover::rows).collect();
            problem = Problem::new(
                &json!({"type": "unlisted", "cover": problem, "symmetries": symmetries, "tours": tours}),
            );
        }
        let listed = Mutex::new((classes.into_iter().collect(), 0));
        let unlisted = Unlisted { question: self, problem, listed, notify: &|_, _| () };
        let outcome =
            unlisted.refute(&Options { solver: Solver::Cadical, ..options.clone() }, budget)?;
        let proved = outcome.proof.as_ref().and_then(Claim::least_cost).unwrap_or(0);
        if proved < self.bound {
            budget.check()?;
            return Ok(Vec::new());
        }
        Ok(outcome.statements)
    }
}

impl Unlisted<'_> {
    /// Asks the one question of whether any solution is below the bound.
    fn refute(&self, options: &Options, budget: &Budget) -> Result<Outcome> {
        let (bound, cuts) = (Some(self.question.bound), self.question.cuts.clone());
        let head_start = HeadStart { bound, cuts, ..HeadStart::default() };
        search::solve(self, &Options { head_start, ceiling: bound, ..options.clone() }, budget)
    }
}

impl Encoding for Unlisted<'_> {
    fn problem(&self) -> Problem {
        self.problem.clone()
    }

    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint> {
        let Question { encoding, group, .. } = self.question;
        let cuts = encoding.cuts(assignment);
        if !cuts.is_empty() {
            return cuts;
        }
        let members = classes::members(&encoding.decode(assignment), group);
        let (listed, tours) = &mut *lock(&self.listed);
        let (number, is_new) = listed.insert_full(members[0].clone());
        if is_new {
            *tours += members.len();
            (self.notify)(listed.len(), *tours);
        }
        let exclusion = |&symmetry: &Symmetry| {
            let image = classes::image(&members[0], symmetry);
            let literals = image.moves().map(|step| (encoding.atom(step), false)).collect();
            Constraint { literals, rule: format!("listed {} {}", number + 1, symmetry.name()) }
        };
        group.iter().map(exclusion).collect()
    }

    /// It proves that there is no tour, so it serves only an empty list.
    fn obstruction(&self, budget: &Budget) -> Result<Option<Claim>> {
        let encoding = &self.question.encoding;
        if self.problem == encoding.problem() { encoding.obstruction(budget) } else { Ok(None) }
    }

    fn model(&self) -> &Model {
        self.question.encoding.model()
    }

    fn prepare(&self, budget: &Budget) -> Result<()> {
        self.question.encoding.prepare(budget)
    }

    fn cut_named(&self, rule: &str) -> Option<Constraint> {
        self.question.encoding.cut_named(rule)
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        self.question.encoding.answer(assignment)
    }

    fn is_decision(&self) -> bool {
        self.question.encoding.is_decision()
    }

    fn orient(&self, cost: i64) -> i64 {
        self.question.encoding.orient(cost)
    }

    fn potential(&self) -> Option<Potential> {
        self.question.encoding.potential()
    }

    fn cap_unknowns(&self, cap: usize) -> Option<Unknowns> {
        self.question.encoding.cap_unknowns(cap)
    }

    fn unknowns(&self) -> Option<Unknowns> {
        self.question.encoding.unknowns()
    }
}
