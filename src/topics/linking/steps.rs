//! The steps of `solve link`: a simple linking; if there is none, the fewest exchanged moves; and
//! then the best of those. Each step is a problem of its own, with a folder inside the last one's.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::encoding::{Exchange, LinkProblem, Linking, Stage, quick};
use super::list as linkings;
use super::simple::Polygon;
use crate::board::{Cover, Pseudotour};
use crate::engine::search::direct::{attempt, continuing, spell_out};
use crate::engine::search::{HeadStart, Limits, Options, Outcome, Status};
use crate::engine::store::{CERTIFICATE_FILE, witness_claim};
use crate::topics::tours::{MAX_AREA, Objective};

/// The keys under which an outcome holds the next step's, and the names of their folders.
pub const FEWEST: &str = "fewest";
pub const BEST: &str = "best";
/// The most deleted moves that an outcome lists.
const MAX_LISTED: usize = 1000;

struct Steps<'a> {
    linking: &'a Linking,
    pseudotour: Arc<Pseudotour>,
    started: Instant,
}

pub fn solve(linking: &Linking, options: &Options) -> Result<Outcome> {
    let pseudotour = Arc::new(linking.pseudotour()?);
    let needs_model = linking.all || linking.objective.is_some() || linking.symmetry.is_some();
    ensure!(
        !needs_model || linking.board.area() <= MAX_AREA,
        "a {} board is past the limit of {MAX_AREA} squares for an objective, a symmetry or a list",
        linking.board
    );
    let steps = Steps { linking, pseudotour, started: Instant::now() };
    let mut outcome = match (steps.no_tour(options)?, linking.exchange) {
        (Some(outcome), _) => outcome,
        (None, Exchange::Simple) => steps.simple(options)?,
        (None, Exchange::Fewest) => steps.fewest(options)?,
        (None, Exchange::Any) => steps.one(Stage::Any, options)?,
    };
    if linking.all && !outcome.extra.contains_key("raw") {
        outcome.extra.extend(linkings::list(linking, &steps.pseudotour, options)?.keys);
    }
    if linking.all && steps.pseudotour.circuit_count() == 1 {
        outcome
            .extra
            .insert("reason".into(), "it is one tour already, with nothing to link".into());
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
        let problem = tours.statement(Objective::None);
        let claim = (tours.board.area() <= MAX_AREA).then(|| tours.obstruction(&problem)).flatten();
        claim.map(|claim| attempt(problem, options, "counting", |_, _| Some(claim))).transpose()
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
        let list =
            self.linking.all.then(|| linkings::list(self.linking, &self.pseudotour, options));
        let list = list.transpose()?;
        first
            .head_start
            .witnesses
            .extend(list.iter().filter_map(|list| list.claims.first().cloned()));
        let mut outcome = match &list {
            // The list's first tour needs no more time, even if the list has used it all.
            Some(list) if !list.claims.is_empty() => {
                self.step(Stage::Simple, &unlimited(&first))?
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
        let options = continuing(options, self.started);
        let is_late = Limits::starting_now(&options).have_run_out();
        if is_late && stage == Stage::Fewest && self.linking.board.area() <= MAX_AREA {
            // Some linking takes only a moment, and is better than leaving with none.
            return self.directly(stage, &unlimited(&options));
        }
        self.step(stage, &options)
    }

    fn step(&self, stage: Stage, options: &Options) -> Result<Outcome> {
        if self.linking.board.area() > MAX_AREA {
            let mut outcome = self.directly(stage, options)?;
            if !outcome.is_decided {
                let reason = "the board is past the limit for a solver, so nothing is ruled out";
                outcome.extra.insert("reason".into(), reason.into());
            }
            return Ok(outcome);
        }
        let problem = Arc::new(LinkProblem::new(self.linking, stage)?);
        Ok(self.described(super::solve(problem, options)?))
    }

    fn directly(&self, stage: Stage, options: &Options) -> Result<Outcome> {
        let (linking, pseudotour) = (self.linking.clone(), Arc::clone(&self.pseudotour));
        let outcome =
            attempt(linking.statement(stage), options, "linking", move |problem, halt| {
                let tour = quick(&linking, &pseudotour, stage, halt)?;
                let deleted = pseudotour.cover().moves().filter(|&step| !tour.has(step)).count();
                let value = if stage == Stage::Fewest { deleted as i64 } else { 0 };
                Some(witness_claim(problem, value, tour.rows().into()))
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
        spell_out(&mut outcome, &tour, None);
        outcome
    }
}

fn unlimited(options: &Options) -> Options {
    Options { time_limit: None, stop: Arc::default(), ..options.clone() }
}
