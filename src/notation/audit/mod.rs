//! Reads a file's tours, has the checker judge them, and places each fault in the file.

mod doubts;
mod mistake;
mod report;
mod sketch;

use std::path::Path;

use anyhow::{Context, Result, bail};

pub use mistake::Mistake;
pub(crate) use mistake::{against_8n, piece_name};
pub use report::Audit;

use super::{Hints, Reading, Stated};
use crate::board::{Cell, Cover, Shape};
use crate::checker::audit as checker;
use crate::checker::audit::{Assertion, Input, Judgement, Kind, Moves};
use crate::engine::budget::Budget;
use crate::engine::files::{self, Source};

/// A smaller tour is judged even after a limit, so that a command can still say what it was asked.
const QUICK_CELLS: usize = 1 << 14;

/// One tour of a file, with the checker's verdict.
pub(crate) struct Examined {
    pub reading: Reading,
    pub verdict: Judgement,
    /// What is wrong with the moves, and then each false claim. Empty if the tour is valid.
    pub mistakes: Vec<Mistake>,
    /// The partial path that it looks like, if it is a tour only because its marks count as holes.
    pub looks_like: Option<String>,
}

/// Examines the tours of a file, `-` or a certificate folder, broken or not. There is at least one.
pub(crate) fn examine_file(
    path: &Path,
    hints: &Hints,
    given: &[Assertion],
    budget: &Budget,
) -> Result<Vec<Examined>> {
    examine(super::read_file(path, hints, budget)?, hints, given, budget)
}

/// The tours and 2-factors of a file, `-` or a certificate folder. There is at least one.
///
/// # Errors
/// If the moves of any are broken. A false claim about sound moves is no error.
pub(crate) fn read_covers(path: &Path, hints: &Hints, budget: &Budget) -> Result<Vec<Cover>> {
    let tours = examine_file(path, hints, &[], budget)?;
    tours.iter().map(|tour| tour.cover().with_context(|| files::name(path))).collect()
}

/// As [`examine_file`], for a file or a text.
pub(crate) fn examine_source(
    source: &Source,
    hints: &Hints,
    given: &[Assertion],
    budget: &Budget,
) -> Result<Vec<Examined>> {
    match source {
        Source::Text(text) => {
            examine(super::read(text.into(), hints, budget)?, hints, given, budget)
        }
        Source::File(path) => examine_file(path, hints, given, budget),
    }
}

fn examine(
    readings: Vec<Reading>,
    hints: &Hints,
    given: &[Assertion],
    budget: &Budget,
) -> Result<Vec<Examined>> {
    let expected = hints.expect.map(|shape| match shape {
        Shape::Closed => Assertion::Closed,
        Shape::Open => Assertion::Open,
        Shape::TwoFactor => Assertion::TwoFactor,
    });
    let board =
        hints.board.as_ref().map(|b| Assertion::Board([b.width().into(), b.height().into()]));
    let asked: Vec<Assertion> = expected.into_iter().chain(board).chain(given.to_vec()).collect();
    let mut tours: Vec<Examined> = Vec::new();
    for mut reading in readings {
        if !tours.is_empty() {
            budget.check()?;
        }
        reading.assertions.extend(asked.iter().map(|&assertion| Stated { assertion, line: None }));
        let holes: Vec<[i32; 2]> = reading.board.holes().map(Cell::into).collect();
        let input = Input {
            width: reading.board.width(),
            height: reading.board.height(),
            holes: &holes,
            leaper: reading.leaper.into(),
            moves: &reading.moves,
            keep_open: hints.expect == Some(Shape::Open),
        };
        let is_quick = reading.board.area() < QUICK_CELLS;
        let verdict = checker::judge_until(&input, &|| !is_quick && budget.is_spent());
        let verdict = verdict.or_else(|fault| -> Result<_> {
            budget.check()?;
            Err(fault.into())
        })?;
        let hash = |verdict: &Judgement| verdict.counts.as_ref().map(|counts| counts.hash.clone());
        let first = tours.last_mut().filter(|_| reading.restates && verdict.counts.is_some());
        if let Some(first) = first.filter(|first| hash(&first.verdict) == hash(&verdict)) {
            reading.assertions.retain(|new| {
                first.reading.assertions.iter().all(|old| old.assertion != new.assertion)
            });
            first.reading.assertions.extend(reading.assertions);
            reading.warnings.retain(|new| !first.reading.warnings.contains(new));
            first.reading.warnings.extend(reading.warnings);
            first.reading.has_unread_block |= reading.has_unread_block;
            first.mistakes = mistake::all(&first.reading, &first.verdict, hints.expect);
            continue;
        }
        let mistakes = mistake::all(&reading, &verdict, hints.expect);
        let looks_like = doubts::partial_path(&reading, &verdict).filter(|_| hints.board.is_none());
        let warnings = doubts::warnings(&reading, &verdict, looks_like.as_deref());
        reading.warnings.extend(warnings);
        tours.push(Examined { reading, verdict, mistakes, looks_like });
    }
    Ok(tours)
}

impl Examined {
    /// The moves, unless they are broken.
    pub fn cover(&self) -> Result<Cover> {
        if let (Kind::Broken, Some(first)) = (self.verdict.kind, self.mistakes.first()) {
            bail!("the moves are broken: {first}; `destrier audit` lists every fault");
        }
        self.legal_moves()
    }

    /// The moves that are legal and listed at both ends. A cell of a broken tour may have many.
    pub fn legal_moves(&self) -> Result<Cover> {
        let (board, codes) = (self.reading.board.clone(), self.verdict.codes.clone());
        match self.verdict.kind {
            Kind::Broken => Cover::from_bits(board, self.reading.leaper, codes),
            _ => Ok(Cover::from_checked_bits(board, self.reading.leaper, codes)),
        }
    }

    /// For a caller that takes only the moves: the false claims, and what may have been misread.
    pub fn doubts(&self) -> Vec<String> {
        let refuted = self.mistakes.iter().filter(|mistake| mistake.kind == "false-claim");
        refuted.map(ToString::to_string).chain(self.reading.warnings.iter().cloned()).collect()
    }

    /// The first two squares, if the file gives an order.
    pub fn opening(&self) -> Option<[Cell; 2]> {
        match &self.reading.moves {
            Moves::Numbers { numbers, first } => {
                let find = |number| numbers.iter().position(|&other| other == number);
                Some([find(*first)?, find(first + 1)?].map(|at| self.reading.board.cell(at)))
            }
            Moves::Walks { squares, .. } => Some(squares.first_chunk()?.map(Cell::from)),
            Moves::Edges { .. } if self.verdict.kind == Kind::Open => {
                let start = Cell::from(self.verdict.ends?[0]);
                let code = self.verdict.codes[self.reading.board.index(start)].trailing_zeros();
                Some([start, start.shifted(self.reading.leaper.step(code as u8))])
            }
            Moves::Codes(_) | Moves::Edges { .. } => None,
        }
    }
}
