//! Finishing the corners, for given sides or for the best shifts of a heel.

use anyhow::Result;
use serde_json::json;

use super::Corners;
use crate::engine::budget::Budget;
use crate::engine::search::solve;
use crate::engine::store::Folder;
use crate::engine::{HeadStart, Options, Outcome, Status};
use crate::topics::families::shifts::best_of;
use crate::topics::tours::{CoverEncoding, Objective};

/// Finishes the sides with the fewest turns. With a heel, what is certified is the best shift's optimum.
pub fn solve_corners(corners: &Corners, options: &Options, budget: &Budget) -> Result<Outcome> {
    let frames = corners.frames(None)?;
    let problem =
        |number: usize| CoverEncoding::new(corners.tours(&frames[number])?, Objective::Turns);
    let (winner, mut outcome) = if frames.len() == 1 {
        (0, solve(&problem(0)?, options, budget)?)
    } else {
        // A folder that cannot be used should be refused before the search, not after it.
        drop(Folder::open(options.output.as_deref(), budget)?);
        let (winner, all) = best_of(frames.len(), problem, options, budget)?;
        (winner, certify(&problem(winner)?, all, options, budget)?)
    };
    let frame = &frames[winner];
    outcome
        .extra
        .insert("corner_turns".into(), json!(outcome.value.map(|turns| turns - frame.turns())));
    if corners.heel.is_some() {
        outcome.extra.insert("shifts_searched".into(), frames.len().into());
    }
    Ok(outcome)
}

/// Saves the winner of a search over shifts, and proves it best for its own sides.
fn certify(
    problem: &CoverEncoding,
    all: Outcome,
    options: &Options,
    budget: &Budget,
) -> Result<Outcome> {
    let Some(witness) = all.witness.clone() else { return Ok(all) };
    let head_start =
        HeadStart { witnesses: vec![witness], bound: all.value, ..options.head_start.clone() };
    let options = Options { head_start, ..options.clone() };
    // This only saves the tour, so it must happen even after the time limit or Ctrl-C.
    let saving = Options { ceiling: Some(0), ..options.clone() };
    let statements = solve(problem, &saving, &Budget::unlimited())?.statements;
    let certified = all.is_decided.then(|| solve(problem, &options, budget)).transpose()?;
    Ok(match certified.filter(|outcome| outcome.status == Status::Optimal) {
        Some(outcome) if all.status == Status::Optimal => outcome,
        // Best for its own sides, while another shift is unsettled.
        Some(outcome) => {
            Outcome { status: all.status, bound: all.bound, extra: all.extra, ..outcome }
        }
        None => Outcome { statements, is_decided: false, ..all },
    })
}
