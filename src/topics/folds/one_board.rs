//! A folded tour of one board: `solve folded-tour`, and the first tour of `solve crossings`.
//!
//! `solve crossings` shares its time with a proof, and its threads race, so its tours of large boards
//! cannot be found again. This search counts rounds on one thread, and an instance repeats it exactly.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::search::Search;
use super::{Layout, crossings_on, expect_size};
use crate::board::Shape;
use crate::engine::budget::Budget;
use crate::engine::store::{Problem, Witness};
use crate::engine::{Options, Outcome, search};
use crate::topics::tours::{Objective, Tours};

/// From this size on, the seams of the layout are clear of each other's middles.
const ROOMY_SIZE: usize = 100;
const ROUNDS_FOR_A_START: u32 = 20;
/// A smaller board has no room for fields.
const SMALLEST_START: u32 = 14;

/// What `solve folded-tour` is asked.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoldedTour {
    pub size: u32,
    pub rounds: u32,
    /// With none, the seed of the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
}

impl FoldedTour {
    pub fn validated(self) -> Result<Self> {
        expect_size(self.size as usize).map(|_| self)
    }

    pub fn solve(self, options: &Options, budget: &Budget) -> Result<Outcome> {
        let (encoding, mut is_finished) = (crossings_on(&expect_size(self.size as usize)?)?, false);
        let outcome = search::solve_by(&encoding, options, budget, |search| {
            self.fold(search.store.problem(), options, budget, |round, better| {
                better.map_or(Ok(()), |witness| search.offer_witness(witness))?;
                search.announce(format!("round {round} of {}", self.rounds));
                Ok(())
            })?;
            is_finished = true;
            Ok(())
        })?;
        let is_found = outcome.value.is_some();
        Ok(Outcome {
            // A bound is there only if the output folder held one.
            bound: outcome.bound.filter(|&bound| bound > 0),
            is_decided: is_finished && is_found,
            stopped: outcome.stopped.filter(|_| !is_finished),
            reason: (is_finished && !is_found)
                .then(|| format!("no tour was found in {} rounds", self.rounds)),
            ..outcome
        })
    }

    /// Makes the rounds. `after_round` is given the number of each, and its tour if that is the best so
    /// far. Nothing has checked the tour.
    fn fold(
        self,
        problem: &Problem,
        options: &Options,
        budget: &Budget,
        mut after_round: impl FnMut(u32, Option<Witness>) -> Result<()>,
    ) -> Result<()> {
        let (size, seed) = (self.size as usize, self.seed.unwrap_or(options.seed));
        let (board, layout) = (expect_size(size)?, &Layout::read(Path::new("pinwheel"), budget)?);
        let roomy = size + ROOMY_SIZE.saturating_sub(size).next_multiple_of(layout.period.into());
        let mut stand_in = Plan::new(layout, roomy, budget)?;
        stand_in.add_member(3)?;
        let (encoding, plan) = (crossings_on(&board)?, Plan::new(layout, size, budget)?);
        let (mut search, mut least) =
            (Search::new(&encoding, plan, Some(stand_in), seed, budget)?, None);
        for round in 1..=self.rounds {
            budget.check()?;
            search.round()?;
            let mut better = None;
            if let Some(state) = search.tour_below(least) {
                let crossings = *least.insert(state.sheet.crossings);
                better = Some(Witness::of_cover(problem, crossings.into(), &state.cover(&board)?));
            }
            after_round(round, better)?;
        }
        Ok(())
    }
}

/// Gives a search for the fewest crossings a folded tour to start from, where that suits its tours.
pub fn add_head_start(tours: &Tours, options: &mut Options, budget: &Budget) -> Result<()> {
    let size = tours.board.width() as u32;
    let is_plain = |board| *tours == Tours { shape: tours.shape, ..Tours::on(board) };
    if size >= SMALLEST_START
        && tours.shape != Shape::Open
        && !options.is_improving
        && expect_size(size as usize).is_ok_and(is_plain)
    {
        let (wanted, mut best) =
            (FoldedTour { size, rounds: ROUNDS_FOR_A_START, seed: None }, None);
        let problem = tours.problem(Objective::Crossings);
        budget.absorb(wanted.fold(&problem, options, budget, |_, better| {
            best = better.or_else(|| best.take());
            Ok(())
        }))?;
        options.head_start.witnesses.extend(best);
    }
    Ok(())
}
