//! Reads a file's tours, has the checker judge them, and places each fault in the file.

mod export;
mod problem;
mod report;
mod sketch;

use std::path::Path;

use anyhow::{Context, Result, bail};

pub(crate) use export::export;
pub use problem::Problem;
pub(crate) use problem::piece_name;
pub use report::Audit;

use super::{Hints, Reading, Stated};
use crate::board::{Cell, Cover, Error, Shape};
use crate::checker::audit as checker;
use crate::checker::audit::{Claim, Input, Kind, Moves, Verdict};
use crate::engine::budget::Budget;
use crate::engine::files;

/// Audits every tour in a text, in any notation, as the command `destrier audit` does.
///
/// ```
/// let audits = destrier::audit("1 4 7\n6 . 2\n3 8 5")?;
/// assert!(audits[0].valid);
/// assert_eq!((audits[0].kind, audits[0].turns), (destrier::Kind::Closed, Some(8)));
///
/// let audits = destrier::audit("a1 b3 c1 c2")?;
/// assert!(audits[0].problems[0].text.contains("c1 to c2"));
/// # Ok::<(), destrier::Error>(())
/// ```
///
/// # Errors
/// If the text cannot be read as a tour at all. A tour with faults is no error: its audit lists
/// them.
pub fn audit(text: &str) -> Result<Vec<Audit>, Error> {
    let hints = Hints::default();
    let tours = examine(super::read(text, &hints)?, &hints, &[])?;
    Ok(Audit::of_each(&tours))
}

/// One tour of a file, with the checker's verdict.
pub(crate) struct Examined {
    pub reading: Reading,
    pub verdict: Verdict,
    /// What is wrong with the moves, and then each false claim. Empty if the tour is valid.
    pub problems: Vec<Problem>,
}

/// Examines the tours of a file, `-` or a certificate folder, broken or not. There is at least one.
pub(crate) fn examine_file(
    path: &Path,
    hints: &Hints,
    claims: &[Claim],
    budget: &Budget,
) -> Result<Vec<Examined>> {
    examine(super::read_file(path, hints, budget)?, hints, claims)
}

/// The tours and 2-factors of a file, `-` or a certificate folder. There is at least one.
///
/// # Errors
/// If the moves of any are broken. A false claim about sound moves is no error.
pub(crate) fn read_covers(path: &Path, hints: &Hints, budget: &Budget) -> Result<Vec<Cover>> {
    let tours = examine_file(path, hints, &[], budget)?;
    tours.iter().map(|tour| tour.cover().with_context(|| files::name(path))).collect()
}

fn examine(readings: Vec<Reading>, hints: &Hints, claims: &[Claim]) -> Result<Vec<Examined>> {
    let expected = hints.expect.map(|shape| match shape {
        Shape::Closed => Claim::Closed,
        Shape::Open => Claim::Open,
        Shape::TwoFactor => Claim::TwoFactor,
    });
    let board = hints.board.as_ref().map(|b| Claim::Board([b.width().into(), b.height().into()]));
    let asked: Vec<Claim> = expected.into_iter().chain(board).chain(claims.to_vec()).collect();
    let mut tours: Vec<Examined> = Vec::new();
    for mut reading in readings {
        reading.claims.extend(asked.iter().map(|&claim| Stated { claim, line: None }));
        let holes: Vec<[i32; 2]> = reading.board.holes().map(Cell::into).collect();
        let verdict = checker::judge(&Input {
            width: reading.board.width(),
            height: reading.board.height(),
            holes: &holes,
            leaper: reading.leaper.into(),
            moves: &reading.moves,
            keep_open: hints.expect == Some(Shape::Open),
        })?;
        let hash = |verdict: &Verdict| verdict.counts.as_ref().map(|counts| counts.hash.clone());
        let first = tours.last_mut().filter(|_| reading.restates && verdict.counts.is_some());
        if let Some(first) = first.filter(|first| hash(&first.verdict) == hash(&verdict)) {
            reading
                .claims
                .retain(|new| first.reading.claims.iter().all(|old| old.claim != new.claim));
            first.reading.claims.extend(reading.claims);
            first.problems = problem::all(&first.reading, &first.verdict, hints.expect);
            continue;
        }
        let problems = problem::all(&reading, &verdict, hints.expect);
        tours.push(Examined { reading, verdict, problems });
    }
    Ok(tours)
}

impl Examined {
    /// The moves, unless they are broken.
    pub fn cover(&self) -> Result<Cover> {
        if let (Kind::Broken, Some(first)) = (self.verdict.kind, self.problems.first()) {
            bail!("the moves are broken: {first}; `destrier audit` lists every fault");
        }
        self.legal_moves()
    }

    /// The moves that are legal and listed at both ends. A cell of a broken tour may have many.
    pub fn legal_moves(&self) -> Result<Cover> {
        let (board, codes) = (self.reading.board.clone(), self.verdict.codes.clone());
        Cover::from_bits(board, self.reading.leaper, codes)
    }

    /// The first two squares, if the file gives an order.
    pub fn opening(&self) -> Option<[Cell; 2]> {
        match &self.reading.moves {
            Moves::Numbers { numbers, first } => {
                let find = |number| numbers.iter().position(|&other| other == number);
                Some([find(*first)?, find(first + 1)?].map(|at| self.reading.board.cell(at)))
            }
            Moves::Walks { squares, .. } => Some(squares.first_chunk()?.map(Cell::from)),
            Moves::Codes(_) => None,
        }
    }
}
