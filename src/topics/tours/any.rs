//! Any tour of a board: by linking a 2-factor, else a counting argument, else the solver.

use std::fmt;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::construct::find_until;
use super::{CoverEncoding, MAX_AREA, Objective, Tours, explain};
use crate::board::{Cell, Cover, Shape, squares};
use crate::engine::budget::Budget;
use crate::engine::search::{self, direct};
use crate::engine::store::{Claim, Witness};
use crate::engine::{Options, Outcome, Status};

/// The set of cells that rules out a tour must fit in a certificate that the checker reads.
const MAX_AREA_TO_REFUTE: usize = 10_000_000;

/// The largest tour that an outcome spells out. Any other is in its certificate.
const MAX_SHOWN_CELLS: usize = 1024;

/// The `start` of a closed tour is no condition: the tour is only written from there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Request(pub Tours);

impl Request {
    pub fn tours(&self) -> Result<Tours> {
        let Tours { board, shape, start, .. } = &self.0;
        if let Some(cell) = start.filter(|&cell| !board.contains(cell)) {
            bail!("{cell} is not a square of this {board} board");
        }
        let tours = Tours { start: start.filter(|_| *shape != Shape::Closed), ..self.0.clone() };
        tours.conditions().map(|_| tours)
    }

    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome<SpeltTour>> {
        let tours = self.tours()?;
        let (Tours { board, leaper, shape, .. }, start) = (&tours, tours.start.or(tours.end));

        options.announce("linking a 2-factor");
        let mut outcome =
            direct::attempt(tours.problem(Objective::None), true, options, budget, |problem| {
                Ok(
                    match find_until(board, *leaper, *shape, start, options.seed.into(), &|| {
                        budget.is_spent()
                    })
                    .filter(|tour| !tours.is_restricted() || tours.admits(tour))
                    {
                        Some(tour) => Some(Claim::Witness(Witness::of_cover(problem, 0, &tour))),
                        None if board.area() > MAX_AREA_TO_REFUTE || budget.is_spent() => None,
                        None => tours.obstruction(problem, budget)?,
                    },
                )
            })?;
        if outcome.status == Status::Unknown && !budget.is_spent() {
            if board.area() <= MAX_AREA {
                outcome =
                    search::solve(&CoverEncoding::new(tours, Objective::None)?, options, budget)?;
            } else {
                let reason = "none was found, which proves nothing, and the board is past the \
                              limit for a solver";
                outcome.reason = Some(reason.into());
            }
        }
        if outcome.status == Status::Infeasible {
            let searched = || "a solver's search ruled out every choice of moves".into();
            let counted = outcome.proof.as_ref().and_then(explain);
            let reason = counted.or_else(|| super::forced::explain(&self.tours().ok()?, budget));
            outcome.reason = Some(reason.unwrap_or_else(searched));
        }
        let tour = outcome.cover().and_then(|tour| spell_out(&tour, self.0.start));
        let tour = tour.filter(|_| self.0.shape != Shape::TwoFactor);
        Ok(outcome.map(|()| SpeltTour { tour }))
    }
}

/// What `solve tour` adds to its outcome.
#[derive(Clone, Debug, Serialize)]
pub struct SpeltTour {
    #[serde(skip_serializing_if = "Option::is_none")]
    tour: Option<String>,
}

impl fmt::Display for SpeltTour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tour.iter().try_for_each(|tour| writeln!(out, "tour: {tour}"))
    }
}

/// The squares of a tour, from `first` if that is given, unless the tour is very long.
pub fn spell_out(tour: &Cover, first: Option<Cell>) -> Option<String> {
    let cells = || first.map_or_else(|| tour.circuits().concat(), |cell| tour.walk(cell).collect());
    (tour.board().cell_count() <= MAX_SHOWN_CELLS).then(|| squares(&cells()))
}
