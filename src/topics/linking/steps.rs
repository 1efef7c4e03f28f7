//! The steps of `solve link`: a simple linking; if there is none, the fewest exchanged moves; and
//! then the best of those. Each step is a problem of its own, with a folder inside the last one's.

use anyhow::{Result, ensure};
use serde_json::json;

use super::encoding::{Exchange, LinkEncoding, Linking, Stage, quick};
use super::list as linkings;
use super::simple::Polygon;
use crate::board::{Cover, Pseudotour};
use crate::engine::budget::Budget;
use crate::engine::search::{self, direct::attempt};
use crate::engine::store::{CERTIFICATE_FILE, Claim, Witness};
use crate::engine::{HeadStart, Options, Outcome, Status};
use crate::topics::tours::any::spell_out;
use crate::topics::tours::{MAX_AREA, Objective, explain};

/// The keys under which an outcome holds the next step's, and the names of their folders.
pub const FEWEST: &str = "fewest";
pub const BEST: &str = "best";
/// The most deleted moves that an outcome lists.
const MAX_LISTED: usize = 1000;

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
    let steps = Steps { linking, pseudotour, budget };
    let mut outcome = match (steps.no_tour(options)?, linking.exchange) {
        (Some(outcome), _) => outcome,
        (None, Exchange::Simple) => steps.simple(options)?,
        (None, Exchange::Fewest) => steps.fewest(options)?,
        (None, Exchange::Any) => steps.one(Stage::Any, options)?,
    };
    if linking.all && !outcome.extra.contains_key("raw") {
        outcome.extra.extend(linkings::list(linking, &steps.pseudotour, options, budget)?.keys);
    }
    if linking.all && steps.pseudotour.circuit_count() == 1 {
        outcome.reason = Some("it is one tour already, with nothing to link".into());
    }
    outcome.extra.insert("circuits".into(), steps.pseudotour.circuit_count().into());
    Ok(outcome)
}

/// The options for the step that comes after another.
fn within(options: &Options, folder: &str) -> Options {
    let output = options.output.as_ref().map(|path| path.join(folder));
    Options { output, head_start: HeadStart::default(), ..options.clone() }
}

/// Puts a later step's outcome inside an earlier one's, which offers the later tour.
fn nest(mut outer: Outcome, key: &str, inner: Outcome) -> Outcome {
    outer.extra.insert(key.into(), json!(inner));
    outer.is_decided &= inner.is_decided;
    outer.witness = inner.witness.or(outer.witness);
    outer
}

impl Steps<'_> {
    /// The outcome if counting shows that the board has no tour at all, as a solver cannot.
    fn no_tour(&self, options: &Options) -> Result<Option<Outcome>> {
        let tours = self.linking.tours();
        let problem = tours.problem(Objective::None);
        let claim = (tours.board.area() <= MAX_AREA).then(|| tours.obstruction(&problem)).flatten();
        let Some(claim) = claim else { return Ok(None) };
        let outcome = attempt(problem, true, options, self.budget, |_| Some(claim))?;
        Ok(Some(Outcome { reason: outcome.proof.as_ref().and_then(explain), ..outcome }))
    }

    fn simple(&self, options: &Options) -> Result<Outcome> {
        let mut first = options.clone();
        // A run that saved only the later step has left a folder that is not this step's.
        if options
            .output
            .as_ref()
            .is_some_and(|path| path.join(FEWEST).exists() && !path.join(CERTIFICATE_FILE).exists())
        {
            first = within(options, "simple");
        }
        let list = self
            .linking
            .all
            .then(|| linkings::list(self.linking, &self.pseudotour, options, self.budget));
        let list = list.transpose()?;
        first
            .head_start
            .witnesses
            .extend(list.iter().filter_map(|list| list.claims.first().cloned()));
        let mut outcome = match &list {
            // The list's first tour needs no more time, even if the list has used it all.
            Some(list) if !list.claims.is_empty() => {
                self.step(Stage::Simple, &first, &Budget::unlimited())?
            }
            _ => self.one(Stage::Simple, &first)?,
        };
        if let Some(list) = list {
            list.confirm(outcome.status)?;
            list.save(&within(options, "all"))?;
            outcome.is_decided &= list.is_complete;
            outcome.extra.extend(list.keys);
        } else if outcome.witness.is_none() && self.linking.polygon.is_none() {
            outcome = nest(outcome, FEWEST, self.fewest(&within(options, FEWEST))?);
        }
        Ok(outcome)
    }

    fn fewest(&self, options: &Options) -> Result<Outcome> {
        let outcome = self.one(Stage::Fewest, options)?;
        let (Status::Optimal, Some(count), Some(_)) =
            (outcome.status, outcome.value, self.linking.objective)
        else {
            return Ok(outcome);
        };
        let best = self.one(Stage::Deleting(count as usize), &within(options, BEST))?;
        Ok(nest(outcome, BEST, best))
    }

    /// One step, in the time that is left.
    fn one(&self, stage: Stage, options: &Options) -> Result<Outcome> {
        if self.budget.is_spent() && stage == Stage::Fewest && self.linking.board.area() <= MAX_AREA
        {
            // Some linking takes only a moment, and is better than leaving with none.
            let outcome = self.directly(stage, options, &Budget::unlimited())?;
            return Ok(Outcome { stopped: self.budget.reached(), ..outcome });
        }
        self.step(stage, options, self.budget)
    }

    fn step(&self, stage: Stage, options: &Options, budget: &Budget) -> Result<Outcome> {
        if self.linking.board.area() > MAX_AREA {
            let mut outcome = self.directly(stage, options, budget)?;
            if !outcome.is_decided {
                let reason = "the board is past the limit for a solver, so nothing is ruled out";
                outcome.reason = Some(reason.into());
            }
            return Ok(outcome);
        }
        Ok(self.described(search::solve(
            &LinkEncoding::new(self.linking, stage)?,
            options,
            budget,
        )?))
    }

    fn directly(&self, stage: Stage, options: &Options, budget: &Budget) -> Result<Outcome> {
        let Self { linking, pseudotour, .. } = self;
        let is_decision = stage != Stage::Fewest && linking.objective_at(stage) == Objective::None;
        options.announce("linking");
        let outcome = attempt(linking.problem(stage), is_decision, options, budget, |problem| {
            let tour = quick(linking, pseudotour, stage, budget)?;
            let deleted = pseudotour.cover().moves().filter(|&step| !tour.has(step)).count();
            let value = if stage == Stage::Fewest { deleted as i64 } else { 0 };
            Some(Claim::Witness(Witness::of_cover(problem, value, &tour)))
        })?;
        Ok(self.described(outcome))
    }

    /// Adds what the outcome's tour exchanges.
    fn described(&self, mut outcome: Outcome) -> Outcome {
        let Some(tour) = outcome.cover() else { return outcome };
        let only_in = |one: &Cover, other: &Cover| -> Vec<String> {
            let moves = one.moves().filter(|&step| !other.has(step)).take(MAX_LISTED + 1);
            moves.map(|step| format!("{}-{}", step.from, step.to)).collect()
        };
        let factor = self.pseudotour.cover();
        let deleted = only_in(factor, &tour);
        if deleted.len() <= MAX_LISTED {
            outcome.extra.insert("deleted".into(), json!(deleted));
            outcome.extra.insert("inserted".into(), json!(only_in(&tour, factor)));
            if let Some(polygon) = Polygon::between(&self.pseudotour, &tour) {
                outcome.extra.insert("polygon".into(), json!(polygon));
            }
        }
        outcome.extra.extend(spell_out(&tour, None).map(|it| ("tour".into(), it.into())));
        outcome
    }
}
