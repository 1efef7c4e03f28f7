//! Any tour of a board: by linking a 2-factor, else a counting argument, else the solver.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::construct::find_until;
use super::{CoverProblem, MAX_AREA, Objective, Tours};
use crate::board::{Board, Cell, Leaper, Shape};
use crate::engine::search::direct::{attempt, continuing, spell_out};
use crate::engine::search::{Limits, Options, Outcome, Status};
use crate::engine::store::witness_claim;

/// The set of cells that rules out a tour must fit in a certificate that the checker reads.
const MAX_AREA_TO_REFUTE: usize = 10_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub board: Board,
    #[serde(default)]
    pub leaper: Leaper,
    #[serde(default)]
    pub shape: Shape,
    /// An end of an open tour. A closed tour is only written from here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Cell>,
}

impl Request {
    pub fn validate(&self) -> Result<()> {
        let Self { board, shape, start, .. } = self;
        ensure!(*shape != Shape::TwoFactor, "a tour's shape is closed or open");
        ensure!(*shape == Shape::Closed || board.cell_count() > 1, "an open tour needs two cells");
        let stray = start.filter(|&cell| !board.contains(cell));
        stray.map_or(Ok(()), |cell| anyhow::bail!("{cell} is not a square of this {board} board"))
    }

    pub fn tours(&self) -> Tours {
        let Self { leaper, shape, .. } = *self;
        let start = self.start.filter(|_| shape == Shape::Open);
        Tours { leaper, shape, start, ..Tours::on(self.board.clone()) }
    }

    pub fn solve(&self, options: &Options) -> Result<Outcome> {
        self.validate()?;
        let (started, seed) = (Instant::now(), options.seed.into());
        let tours = self.tours();
        let Tours { leaper, shape, start, .. } = tours;
        let (problem, wanted) = (tours.statement(Objective::None), tours.clone());
        let mut outcome =
            attempt(
                problem,
                options,
                "linking a 2-factor",
                move |problem, halt| match find_until(
                    &wanted.board,
                    leaper,
                    shape,
                    start,
                    seed,
                    &**halt,
                ) {
                    Some(tour) => Some(witness_claim(problem, 0, tour.rows().into())),
                    None if wanted.board.area() > MAX_AREA_TO_REFUTE || halt() => None,
                    None => wanted.obstruction(problem),
                },
            )?;
        let options = continuing(options, started);
        if outcome.status == Status::Unknown && !Limits::starting_now(&options).have_run_out() {
            if self.board.area() <= MAX_AREA {
                outcome =
                    super::solve(Arc::new(CoverProblem::new(tours, Objective::None)?), &options)?;
            } else {
                let reason = "none was found, which proves nothing, and the board is past the \
                              limit for a solver";
                outcome.extra.insert("reason".into(), reason.into());
            }
        }
        if outcome.status == Status::Infeasible {
            let reason = "a solver's search ruled out every choice of moves";
            outcome.extra.entry("reason").or_insert(reason.into());
        }
        if let Some(tour) = outcome.cover() {
            spell_out(&mut outcome, &tour, self.start);
        }
        Ok(outcome)
    }
}
