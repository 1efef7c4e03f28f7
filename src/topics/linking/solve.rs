//! The steps of `solve link`: a simple linking; if there is none, the fewest exchanged moves; and
//! then the best of those. Each is a problem of its own, with a folder inside the last one's.

use anyhow::{Result, ensure};

use super::details::Next;
use super::encoding::{LinkEncoding, quick};
use super::list::List;
use super::{Classifier, Exchange, LinkDetails, Linking, Polygon, Subproblem};
use crate::board::Pseudotour;
use crate::engine::budget::Budget;
use crate::engine::search::{self, direct::attempt};
use crate::engine::store::{CERTIFICATE_FILE, Claim, Witness};
use crate::engine::{self, HeadStart, Options, Status};
use crate::topics::tours::{MAX_AREA, Objective, explain};

type Outcome = engine::Outcome<LinkDetails>;

const FEWEST_FOLDER: &str = "fewest";

struct Steps<'a> {
    linking: &'a Linking,
    pseudotour: Pseudotour,
    budget: &'a Budget,
}

pub fn solve(linking: &Linking, options: &Options, budget: &Budget) -> Result<Outcome> {
    let pseudotour = linking.pseudotour()?;
    let needs_model = linking.all || linking.objective.is_some() || linking.symmetry.is_some();
    ensure!(
        !needs_model || linking.board.area() <= MAX_AREA,
        "a {} board is past the limit of {MAX_AREA} squares for an objective, a symmetry or a list",
        linking.board
    );
    let circuits = pseudotour.circuit_count();
    let steps = Steps { linking, pseudotour, budget };
    let mut outcome = match (steps.no_tour(options)?, linking.exchange) {
        (Some(outcome), _) => outcome,
        (None, Exchange::Simple) => steps.simple(options)?,
        (None, Exchange::Fewest) => steps.fewest(options)?,
        (None, Exchange::Any) => steps.one(Subproblem::Any, options)?,
    };
    if linking.all {
        outcome = steps.with_list(outcome, options)?;
    }
    if linking.all && circuits == 1 {
        outcome.reason = Some("it is one tour already, with nothing to link".into());
    }
    outcome.details.circuits = Some(circuits);
    Ok(outcome)
}

/// The options for the step that comes after another.
fn within(options: &Options, folder: &str) -> Options {
    let output = options.output.as_ref().map(|path| path.join(folder));
    Options { output, head_start: HeadStart::default(), ..options.clone() }
}

/// The options for the first step. A run that saved only a later step has left a folder that the
/// store would refuse, so the first step then gets a folder inside it.
fn for_simple(options: &Options) -> Options {
    let has = |name| options.output.as_ref().is_some_and(|path| path.join(name).exists());
    if has(FEWEST_FOLDER) && !has(CERTIFICATE_FILE) {
        within(options, "simple")
    } else {
        options.clone()
    }
}

/// Puts a later step's outcome inside an earlier one's, which then offers the later tour.
fn nest(mut outer: Outcome, next: fn(Outcome) -> Next, inner: Outcome) -> Outcome {
    outer.is_decided &= inner.is_decided;
    outer.stopped = outer.stopped.or(inner.stopped);
    outer.witness = inner.witness.clone().or(outer.witness);
    outer.details.next = Some(Box::new(next(inner)));
    outer
}

impl Steps<'_> {
    /// The outcome if counting shows that the board has no tour at all, as a solver cannot.
    fn no_tour(&self, options: &Options) -> Result<Option<Outcome>> {
        let tours = self.linking.tours();
        let problem = tours.problem(Objective::None);
        let claim =
            (tours.board.area() <= MAX_AREA).then(|| tours.obstruction(&problem, self.budget));
        let Some(claim) = claim.transpose()?.flatten() else { return Ok(None) };
        let outcome =
            self.described(attempt(problem, true, options, self.budget, |_| Ok(Some(claim)))?);
        Ok(Some(Outcome { reason: outcome.proof.as_ref().and_then(explain), ..outcome }))
    }

    fn simple(&self, options: &Options) -> Result<Outcome> {
        let outcome = self.one(Subproblem::Simple, &for_simple(options))?;
        if outcome.witness.is_some() || self.linking.polygon.is_some() || self.linking.all {
            return Ok(outcome);
        }
        Ok(nest(outcome, Next::Fewest, self.fewest(&within(options, FEWEST_FOLDER))?))
    }

    /// Adds the list of all simple linkings. It comes after the solver's answer, because with many
    /// circuits the direct search may never reach a first linking.
    fn with_list(&self, mut outcome: Outcome, options: &Options) -> Result<Outcome> {
        let Self { linking, pseudotour, budget } = self;
        let (factor, problem) = (pseudotour.cover(), linking.problem(Subproblem::Simple));
        let mut list = if outcome.status == Status::Infeasible && outcome.certified {
            List::new(Vec::new(), true)
        } else {
            let known = outcome.cover().and_then(|tour| Polygon::between(pseudotour, &tour));
            let classifier = Classifier::new(factor.board(), factor.leaper());
            List::search(linking, pseudotour, &classifier, known, &|found| {
                options.announce(format!("{found} linkings so far"));
                budget.is_spent()
            })?
        };
        if let (None, Some(class)) = (&outcome.witness, list.classes.first()) {
            // The solver was stopped first. To verify the list's tour takes only a moment.
            let mut options = for_simple(options);
            let witness = Witness::of_cover(&problem, 0, &class.polygons[0].apply(factor));
            options.head_start.witnesses.push(witness);
            outcome = self.step(Subproblem::Simple, &options, &Budget::unlimited())?;
        }
        if let Some(folder) = &options.output {
            options.announce("saving a tour of each class");
            budget.absorb(list.save(&problem, pseudotour, folder, budget))?;
        }
        if list.is_cut_short() {
            (outcome.is_decided, outcome.stopped) = (false, budget.reached());
        }
        outcome.details.list = Some(list);
        Ok(outcome)
    }

    fn fewest(&self, options: &Options) -> Result<Outcome> {
        let outcome = self.one(Subproblem::Fewest, options)?;
        let (Status::Optimal, Some(count), Some(_)) =
            (outcome.status, outcome.value, self.linking.objective)
        else {
            return Ok(outcome);
        };
        let best = self.one(Subproblem::Deleting(count as usize), &within(options, "best"))?;
        Ok(nest(outcome, Next::Best, best))
    }

    /// One step, in the time that is left.
    fn one(&self, subproblem: Subproblem, options: &Options) -> Result<Outcome> {
        if self.budget.is_spent()
            && subproblem == Subproblem::Fewest
            && self.linking.board.area() <= MAX_AREA
        {
            // Some linking takes only a moment, and is better than leaving with none.
            let outcome = self.directly(subproblem, options, &Budget::unlimited())?;
            return Ok(Outcome { stopped: self.budget.reached(), ..outcome });
        }
        self.step(subproblem, options, self.budget)
    }

    fn step(&self, subproblem: Subproblem, options: &Options, budget: &Budget) -> Result<Outcome> {
        if self.linking.board.area() > MAX_AREA {
            let mut outcome = self.directly(subproblem, options, budget)?;
            if !outcome.is_decided {
                let reason = "the board is past the limit for a solver, so nothing is ruled out";
                outcome.reason = Some(reason.into());
            }
            return Ok(outcome);
        }
        Ok(self.described(search::solve(
            &LinkEncoding::new(self.linking, subproblem)?,
            options,
            budget,
        )?))
    }

    fn directly(
        &self,
        subproblem: Subproblem,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome> {
        let Self { linking, pseudotour, .. } = self;
        let is_decision =
            subproblem != Subproblem::Fewest && linking.objective_at(subproblem) == Objective::None;
        options.announce("linking");
        let outcome =
            attempt(linking.problem(subproblem), is_decision, options, budget, |problem| {
                let Some(tour) = quick(linking, pseudotour, subproblem, budget) else {
                    return Ok(None);
                };
                let deleted = pseudotour.cover().moves().filter(|&step| !tour.has(step)).count();
                let value = if subproblem == Subproblem::Fewest { deleted as i64 } else { 0 };
                Ok(Some(Claim::Witness(Witness::of_cover(problem, value, &tour))))
            })?;
        Ok(self.described(outcome))
    }

    /// Adds what the outcome's tour exchanges.
    fn described(&self, outcome: engine::Outcome) -> Outcome {
        let details = outcome.cover().map(|tour| LinkDetails::of(&self.pseudotour, &tour));
        outcome.map(|()| details.unwrap_or_default())
    }
}
