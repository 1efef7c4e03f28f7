//! The user's own tours, broken or not, as the audit found them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::shading::SlackCells;
use crate::board::Cell;
use crate::checker::audit::Kind;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::notation::Hints;
use crate::notation::audit::{Audit, Examined, examine_file};

/// These keep the page small enough to open, and each board quick enough to pan.
const MAX_TOURS: usize = 2000;
const MAX_SQUARES: usize = 1_000_000;
const MAX_SQUARES_IN_ALL: usize = 4_000_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UserTour {
    pub name: String,
    pub audit: Audit,
    /// The first line of the audit.
    headline: String,
    rows: Vec<String>,
    holes: Vec<Cell>,
    walks: Vec<Stretch>,
    first_number: usize,
    faulty_cells: Vec<Cell>,
    faulty_moves: Vec<[Cell; 2]>,
    slack: Option<SlackCells>,
}

/// Cells in the order in which the file visits them.
#[derive(Serialize)]
struct Stretch {
    /// By the board's index.
    cells: Vec<usize>,
    closed: bool,
}

impl UserTour {
    fn of(name: String, tour: &Examined, budget: &Budget) -> Result<Self> {
        let (audit, moves) = (Audit::of(tour), tour.legal_moves()?);
        let board = moves.board();
        let walk = |(cells, closed): (Vec<Cell>, bool)| Stretch {
            cells: cells.into_iter().map(|cell| board.index(cell)).collect(),
            closed,
        };
        Ok(Self {
            name,
            headline: audit.to_string().lines().take(1).collect(),
            rows: moves.rows(),
            holes: board.holes().collect(),
            walks: tour.routes()?.into_iter().map(walk).collect(),
            first_number: tour.first_number(),
            faulty_cells: tour.faulty_cells(),
            faulty_moves: tour.faulty_moves(),
            slack: (audit.kind != Kind::Broken)
                .then(|| SlackCells::of(&moves, budget))
                .transpose()?,
            audit,
        })
    }
}

/// Every tour of these files. A tour with faults is no error, since showing them is the point.
pub fn read_tours(paths: &[PathBuf], hints: &Hints, budget: &Budget) -> Result<Vec<UserTour>> {
    let (mut tours, mut squares) = (Vec::new(), 0);
    for path in paths {
        let (file, found) = (files::name(path), examine_file(path, hints, &[], budget)?);
        ensure!(
            tours.len() + found.len() <= MAX_TOURS,
            "{file} takes the page past its limit of {MAX_TOURS} tours"
        );
        for (number, tour) in (1..).zip(&found) {
            let name =
                if found.len() > 1 { format!("{file}, tour {number}") } else { file.clone() };
            let board = &tour.reading.board;
            ensure!(
                board.area() <= MAX_SQUARES,
                "{name}: its {board} board is past the page's limit of {MAX_SQUARES} squares"
            );
            squares += board.area();
            ensure!(
                squares <= MAX_SQUARES_IN_ALL,
                "{name} takes the page past its limit of {MAX_SQUARES_IN_ALL} squares in all"
            );
            tours.push(UserTour::of(name, tour, budget)?);
        }
    }
    Ok(tours)
}
