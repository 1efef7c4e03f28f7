//! Finishing the corners, for given sides or for the best shifts of a heel.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::Corners;
use crate::engine::encoding::Problem;
use crate::engine::search::{HeadStart, Options, Outcome, Status, solve};
use crate::engine::store::Folder;
use crate::topics::families::shifts::{best_of, remaining};
use crate::topics::tours::{CoverProblem, Objective};

/// Finishes the sides with the fewest turns. With a heel, what is certified is the best shift's optimum.
pub fn solve_corners(corners: &Corners, options: &Options) -> Result<Outcome> {
    let started = Instant::now();
    let frames = corners.frames(None)?;
    let problem = |number: usize| -> Result<Arc<dyn Problem>> {
        Ok(Arc::new(CoverProblem::new(corners.tours(&frames[number])?, Objective::Turns)?))
    };
    let (winner, mut outcome) = if frames.len() == 1 {
        (0, solve(problem(0)?, options)?)
    } else {
        // A folder that cannot be used should be refused before the search, not after it.
        drop(options.output.as_deref().map(Folder::open).transpose()?);
        let (winner, all) = best_of(frames.len(), problem, options)?;
        (winner, certify(problem(winner)?, all, &remaining(options, started))?)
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
fn certify(problem: Arc<dyn Problem>, all: Outcome, options: &Options) -> Result<Outcome> {
    let Some(witness) = all.witness.clone() else { return Ok(all) };
    let head_start =
        HeadStart { witnesses: vec![witness], bound: all.value, ..options.head_start.clone() };
    let options = Options { head_start, ..options.clone() };
    // This only saves the tour, so it must happen even after the time limit or Ctrl-C.
    let saving =
        Options { ceiling: Some(0), time_limit: None, stop: Arc::default(), ..options.clone() };
    let statements = solve(Arc::clone(&problem), &saving)?.statements;
    let certified = all.is_decided.then(|| solve(problem, &options)).transpose()?;
    Ok(match certified.filter(|outcome| outcome.status == Status::Optimal) {
        Some(outcome) if all.status == Status::Optimal => outcome,
        // Best for its own sides, while another shift is unsettled.
        Some(outcome) => {
            Outcome { status: all.status, bound: all.bound, extra: all.extra, ..outcome }
        }
        None => Outcome { statements, is_decided: false, ..all },
    })
}
