//! Every kind of problem that an instance can hold.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::details::{Details, Outcome, widen};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::search;
use crate::run::records::{claimed_turns, has_formula, with_records_for};
use crate::topics::bounds::{WantedBound, WantedFormula};
use crate::topics::families::heel::{HeelRows, Heels};
use crate::topics::families::{Corners, Families};
use crate::topics::fields::ByField;
use crate::topics::folds::{self, FoldedTour, Folds};
use crate::topics::linking::{self, Linking};
use crate::topics::tiles::WantedCrossingBound;
use crate::topics::tours::{BestTour, CoverEncoding, MAX_AREA, Objective, Tours, any};
use crate::topics::walks::reach::Reach;
use crate::topics::walks::rings::{RingHunt, Route};
use crate::topics::walks::trapped::Walk;

/// Named as the `solve` commands are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Turns(BestTour),
    Crossings(BestTour),
    Cost(BestTour),
    Tour(any::Request),
    Link(Linking),
    Bound(WantedBound),
    Formula(WantedFormula),
    CrossingBound(WantedCrossingBound),
    Rings(RingHunt),
    Trapped(Walk),
    Reach(Reach),
    Heel(Heels),
    Corners(Corners),
    Family(Families),
    Folds(Folds),
    FoldedTour(FoldedTour),
}

impl Task {
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome> {
        let cover = |best: &BestTour, objective| {
            let goal = best.goal(objective)?;
            let encoding = CoverEncoding::new(best.tours.clone(), goal.clone())?;
            let mut options = with_records_for(&best.tours, &goal, options, budget)?;
            if goal.is(Objective::Crossings) {
                folds::add_head_start(&best.tours, &mut options, budget)?;
            }
            anyhow::Ok(widen(search::solve(&encoding, &options, budget)?, Details::None))
        };
        Ok(match self {
            Self::Turns(best) => match self.by_field(options)?.filter(ByField::is_large) {
                Some(by_field) => {
                    widen(fewest_turns(&by_field, &best.tours, options, budget)?, Details::None)
                }
                None if best.tours.board.area() > MAX_AREA && has_formula(best, options) => {
                    let options =
                        with_records_for(&best.tours, &Objective::Turns.into(), options, budget)?;
                    widen(ByField::without_search(&best.tours, &options, budget)?, Details::None)
                }
                None => cover(best, Some(Objective::Turns))?,
            },
            Self::Crossings(best) => cover(best, Some(Objective::Crossings))?,
            Self::Cost(best) => cover(best, None)?,
            Self::Tour(request) => {
                let options =
                    with_records_for(&request.tours()?, &Objective::None.into(), options, budget)?;
                widen(request.solve(&options, budget)?, Details::Tour)
            }
            Self::Link(request) => widen(linking::solve(request, options, budget)?, Details::Link),
            Self::Bound(wanted) => widen(wanted.solve(options, budget)?, Details::Bound),
            Self::Formula(wanted) => {
                widen(wanted.solve(claimed_turns, options, budget)?, Details::None)
            }
            Self::CrossingBound(wanted) => {
                widen(wanted.solve(options, budget)?, Details::CrossingBound)
            }
            Self::Rings(hunt) => widen(hunt.solve(options, budget)?, Details::Rings),
            Self::Trapped(walk) => widen(walk.solve(options, budget)?, Details::Trapped),
            Self::Reach(reach) => widen(reach.solve(options, budget)?, Details::Reach),
            Self::Heel(heels) => widen(heels.solve(options, budget)?, Details::Heel),
            Self::Corners(corners) => widen(corners.solve(options, budget)?, Details::Corners),
            Self::Family(families) => widen(families.solve(options, budget)?, Details::Family),
            Self::Folds(folds) => widen(folds.solve(options, budget)?, Details::Folds),
            Self::FoldedTour(tour) => widen(tour.solve(options, budget)?, Details::None),
        })
    }

    /// Adds this subject's details to an outcome that an outside solver's answer gave.
    pub fn detail(&self, outcome: crate::engine::Outcome) -> Outcome {
        match self {
            Self::Rings(_) if outcome.witness.is_some() => {
                widen(Route::added_to(outcome), Details::Rings)
            }
            Self::Heel(_) => widen(HeelRows::added_to(outcome), Details::Heel),
            _ => widen(outcome, Details::None),
        }
    }

    /// What the outcome's value counts.
    pub fn unit(&self) -> &'static str {
        match self {
            Self::Heel(Heels { objective: Objective::Crossings, .. }) => "crossings per period",
            Self::Heel(_) => "turns per period",
            Self::Crossings(_)
            | Self::CrossingBound(_)
            | Self::Folds(_)
            | Self::FoldedTour(_)
            | Self::Family(Families { objective: Some(Objective::Crossings), .. }) => "crossings",
            Self::Turns(_)
            | Self::Bound(_)
            | Self::Formula(_)
            | Self::Corners(_)
            | Self::Family(_) => "turns",
            Self::Cost(_) => "cost",
            Self::Rings(_) => "collected",
            Self::Trapped(_) | Self::Reach(_) => "squares",
            Self::Tour(_) => "",
            Self::Link(linking) => linking.unit(),
        }
    }
}

/// Field by field as far as that goes, and then on the whole board if a solver can hold it.
fn fewest_turns(
    by_field: &ByField,
    tours: &Tours,
    options: &Options,
    budget: &Budget,
) -> Result<crate::engine::Outcome> {
    let mut options = with_records_for(tours, &Objective::Turns.into(), options, budget)?;
    let outcome = by_field.solve(&options, budget)?;
    if outcome.is_decided || budget.is_spent() || tours.board.area() > MAX_AREA {
        return Ok(outcome);
    }
    options.head_start.witnesses.extend(outcome.witness);
    search::solve(&CoverEncoding::new(tours.clone(), Objective::Turns)?, &options, budget)
}
