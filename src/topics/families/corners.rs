//! Finishing given sides to a tour, by searching only the four corner squares. Given a heel
//! instead, every way to shift the other three sides against it is searched.

use std::fmt;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::shifts::{Unsettled, best_of};
use super::{Sides, line};
use crate::board::{Bands, Board, Pattern};
use crate::engine::budget::Budget;
use crate::engine::search::solve;
use crate::engine::store::{Checked, Claim, Policy, Store};
use crate::engine::{HeadStart, Options, Outcome, Status};
use crate::topics::tours::{CoverEncoding, Objective, Tours};

pub const DEFAULT_CORNER: u32 = 6;
const MOST_HEEL_CELLS: usize = 512;
/// So many cells are laid whatever the budget, so that even a search with no time can say how many
/// shifts it had, or why none fits.
const ALWAYS_LAID: usize = 1_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corners {
    pub size: u32,
    /// The width of each free square.
    pub corner: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sides: Option<Sides>,
    /// Instead of sides: a heel, whose shifts are searched. With neither, the published sides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heel: Option<Pattern>,
}

/// The closed knight's tours of a square board of even size that a solver model can hold.
pub fn square_tours(size: u32) -> Result<Tours> {
    ensure!(
        size.is_multiple_of(2),
        "the size must be even: no {size} x {size} board has a closed tour"
    );
    let tours = Tours::on(Board::rectangle(size as usize, size as usize)?);
    tours.validate()?;
    Ok(tours)
}

impl Corners {
    /// Each way to lay the sides that some corners might finish, and that repeats along the bands.
    /// If there is none, the error says where the sides fail to meet.
    pub fn frames(&self, bands: Option<&Bands>, budget: &Budget) -> Result<Vec<Frame>> {
        square_tours(self.size)?;
        ensure!(self.sides.is_none() || self.heel.is_none(), "give sides or a heel, not both");
        ensure!(
            self.corner <= self.size / 2,
            "corners of {} overlap on a board of size {}",
            self.corner,
            self.size
        );
        let heel_cells =
            self.heel.as_ref().map_or(0, |heel| heel.width() as usize * heel.height() as usize);
        ensure!(
            heel_cells <= MOST_HEEL_CELLS,
            "the shifts of a heel are searched up to the limit of {MOST_HEEL_CELLS} cells a period"
        );
        let choices = match &self.heel {
            Some(heel) => Sides::around(heel),
            None => vec![self.sides.clone().unwrap_or_else(Sides::published)],
        };
        let (count, mut frames, mut first_fault) = (choices.len(), Vec::new(), None);
        for (number, sides) in choices.iter().enumerate() {
            if number * (self.size as usize).pow(2) > ALWAYS_LAID {
                budget.check()?;
            }
            let frame = sides.frame(self.size as i32, self.corner as i32)?;
            let repeats = || bands.map_or(Ok(()), |bands| frame.expect_to_repeat(bands));
            match frame.expect_completable().and_then(|()| repeats()) {
                Ok(()) => frames.push(frame),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        match first_fault.filter(|_| frames.is_empty()) {
            Some(fault) if count == 1 => Err(fault).context("the sides cannot meet"),
            Some(fault) => Err(fault).context(format!(
                "the sides cannot meet at any of {count} shifts (a larger --corner may help); at the first"
            )),
            None => Ok(frames),
        }
    }

    /// Finds the fewest turns. With a heel, what is certified is the best shift's optimum.
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome<CornerDetails>> {
        let frames = budget.absorb(self.frames(None, budget))?.unwrap_or_default();
        let encoding = |shift| CoverEncoding::new(self.tours(&frames[shift])?, Objective::Turns);
        let (winner, outcome) = if frames.len() == 1 {
            (0, solve(&encoding(0)?, options, budget)?.map(|()| None))
        } else {
            // A folder that cannot be used should be refused before the search, not after it.
            let folder = options.output.as_deref().filter(|_| !frames.is_empty());
            drop(Store::open(AnyShift(self, &frames), folder, budget)?);
            match best_of(frames.len(), encoding, options, budget)? {
                (winner, all) if all.witness.is_none() => (winner, all),
                (winner, all) => (winner, certify(&encoding(winner)?, all, options, budget)?),
            }
        };
        let corner_turns = outcome.value.map(|turns| turns - frames[winner].turns());
        let shifts_searched = self.heel.is_some().then_some(frames.len());
        Ok(outcome.map(|shifts_unsettled| CornerDetails {
            shifts_unsettled,
            corner_turns,
            shifts_searched,
        }))
    }

    /// The tours that have the moves of this frame.
    pub fn tours(&self, frame: &Frame) -> Result<Tours> {
        Ok(Tours { fixed: Some(frame.rows()), ..square_tours(self.size)? })
    }
}

/// What `solve corners` adds to its outcome.
#[derive(Clone, Debug, Serialize)]
pub struct CornerDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    shifts_unsettled: Unsettled,
    corner_turns: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shifts_searched: Option<usize>,
}

impl fmt::Display for CornerDetails {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        line(out, "shifts unsettled", self.shifts_unsettled)?;
        line(out, "corner turns", self.corner_turns)?;
        line(out, "shifts searched", self.shifts_searched)
    }
}

/// Admits a certificate for any of the shifts, since it is not yet known which will win.
struct AnyShift<'a>(&'a Corners, &'a [Frame]);

impl Policy for AnyShift<'_> {
    type Claim = Claim;

    fn admits(&self, claim: &Claim) -> bool {
        let mut tours = self.1.iter().flat_map(|frame| self.0.tours(frame));
        tours.any(|tours| tours.problem(Objective::Turns) == *claim.problem())
    }

    fn is_as_good(&self, _: &Checked<Claim>, _: &Checked<Claim>) -> bool {
        false
    }
}

/// Saves the winner of a search over shifts, and proves it best for its own sides.
fn certify(
    winner: &CoverEncoding,
    all: Outcome<Unsettled>,
    options: &Options,
    budget: &Budget,
) -> Result<Outcome<Unsettled>> {
    let witnesses = all.witness.iter().cloned().collect();
    let head_start = HeadStart { witnesses, bound: all.value, ..options.head_start.clone() };
    let options = Options { head_start, ..options.clone() };
    // A ceiling of 0 ends the search as soon as the tour is saved, so this may follow a limit.
    let saving = Options { ceiling: Some(0), ..options.clone() };
    let statements = solve(winner, &saving, &Budget::unlimited())?.statements;
    let certified = all.is_decided.then(|| solve(winner, &options, budget)).transpose()?;
    Ok(match certified.filter(|outcome| outcome.status == Status::Optimal) {
        Some(own) if all.status == Status::Optimal => own.map(|()| None),
        // Best for its own sides, while another shift is unsettled.
        Some(own) => Outcome { status: all.status, bound: all.bound, ..own.map(|()| all.details) },
        None => Outcome { statements, is_decided: false, stopped: budget.reached(), ..all },
    })
}
