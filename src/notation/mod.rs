//! The ways to write a tour down. A reader only produces moves, and what the file asserts of
//! them. It decides nothing: `audit` has the checker judge both.
//!
//! `text` and `sections` turn a file into tables and prose. Each notation in `forms` offers its
//! readings of a table, `choose` picks one or cuts the table, and `ledger` accounts for the rest.

pub mod audit;
mod choose;
mod claims;
mod convert;
mod cuts;
mod fit;
mod forms;
mod ledger;
mod reading;
mod sections;
mod series;
mod text;
mod write;

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub(crate) use convert::convert;
pub use reading::Form;
pub(crate) use reading::{Hints, Reading, Stated};
pub(crate) use series::{LIST_FILE, Series};
pub use write::Notation;
pub(crate) use write::{TourJson, write, write_from};

use crate::board::Board;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::store::{self, CERTIFICATE_FILE};
use reading::Clues;

/// Each tour costs a report, so a file of nothing but tiny ones must end somewhere.
const MAX_TOURS: usize = 1_000_000;
/// A shorter text is read even after a limit, so that a command can still say what it was asked.
pub(crate) const QUICK_BYTES: usize = 1 << 16;

/// Reads what a user typed for a board: a size, or else the name of a mask file.
pub(crate) fn read_board(argument: &str, budget: &Budget) -> Result<Board> {
    if Board::is_size(argument) {
        return Ok(argument.parse()?);
    }
    let path = Path::new(argument);
    ensure!(
        argument == "-" || path.exists(),
        "{argument:?} is not a board: give a size such as 12 or 6x8, or a mask file that exists"
    );
    let text = files::read_text(path, budget)?;
    Board::from_mask(&text).with_context(|| format!("in the mask {argument}"))
}

/// Reads the tours of a file, of standard input (`-`), of a list's folder, or of the one
/// certificate below a folder.
fn read_file(path: &Path, hints: &Hints, budget: &Budget) -> Result<Vec<Reading>> {
    let is_folder = path != Path::new("-") && path.is_dir();
    let path = &match path.join(LIST_FILE) {
        list if is_folder && list.is_file() && !path.join(CERTIFICATE_FILE).exists() => list,
        _ if is_folder => store::locate(path)?.join(CERTIFICATE_FILE),
        _ => path.into(),
    };
    let text = files::read_text(path, budget)?;
    read(text.into(), hints, budget)
        .with_context(|| format!("cannot read a tour from {}", files::name(path)))
}

/// Reads the tours of a text, in order. There is at least one.
pub(crate) fn read(text: Cow<str>, hints: &Hints, budget: &Budget) -> Result<Vec<Reading>> {
    let budget = &if text.len() < QUICK_BYTES { Budget::unlimited() } else { budget.clone() };
    let readings = read_any_notation(text, hints, budget);
    // A reader that was stopped has seen only part of the text, so its result means nothing.
    budget.check()?;
    readings
}

fn read_any_notation(whole: Cow<str>, hints: &Hints, budget: &Budget) -> Result<Vec<Reading>> {
    let text = whole.strip_prefix('\u{feff}').unwrap_or(&whole);
    ensure!(!text.trim_start().is_empty(), "it is empty");
    let head: String = text.trim_start().chars().take(4096).collect();
    let controls = head.chars().filter(|mark| mark.is_control() && !mark.is_whitespace());
    ensure!(controls.filter(|&mark| mark != '\u{1b}').count() < 32, "it is binary, not text");
    ensure!(
        hints.from.is_some()
            || !(head.starts_with('<') && head.contains("<svg")
                || head.starts_with("%!PS")
                || head.starts_with("%PDF")),
        "it looks like a picture, and pictures are not read; save the tour's squares, or say --from NOTATION if it holds them as text"
    );
    let rows_first = ledger::names_rows_first(&head);
    let clues = &Clues { hints, budget, sides: None, leaper: None, start: None, rows_first };
    let mut blocks = Vec::new();
    let scan = text::scan(text, 1, budget, &mut |scan, rest, line| {
        sections::read(scan, &mut blocks, rest, line, clues)
    })?;
    ensure!(
        hints.from != Some(Form::Json) || !blocks.is_empty(),
        "it has no JSON object that holds a tour"
    );
    // The largest texts take more memory than all that is made of them.
    drop(whole);
    ledger::tours(scan, blocks, clues)
}
