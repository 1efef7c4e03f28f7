//! The ways to write a tour down. A reader only produces moves, and what the file asserts of
//! them. It decides nothing: `audit` has the checker judge both.

pub mod audit;
mod cell_numbers;
mod codes;
mod convert;
mod fit;
mod grid;
mod json;
mod margins;
mod native;
mod numbers;
mod object;
mod prose;
mod reading;
mod routes;
mod series;
mod split;
mod text;
mod tsplib;
mod write;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

pub(crate) use convert::convert;
pub(crate) use reading::{Form, Hints, Reading, Stated};
pub(crate) use series::{LIST_FILE, Series};
pub(crate) use write::{Notation, TourJson, write, write_from};

use crate::board::Board;
use crate::engine::budget::Budget;
use crate::engine::files;
use crate::engine::store::{self, CERTIFICATE_FILE};
use text::{Prose, Table};

/// Each tour costs a report, so a file of nothing but tiny ones must end somewhere.
const MAX_TOURS: usize = 1_000_000;
/// With this many more lists or objects than tours, it is some other kind of file.
const MAX_MISSES: usize = 10_000;
/// A shorter text is read even after a limit, so that a command can still say what it was asked.
const QUICK_BYTES: usize = 1 << 16;
/// Numbers this few that make no tour are taken for part of a log, if the file has a tour besides.
const FEW_NUMBERS: usize = 16;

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
    read(&text, hints, budget)
        .with_context(|| format!("cannot read a tour from {}", files::name(path)))
}

/// Reads the tours of a text, in order. There is at least one.
pub(crate) fn read(text: &str, hints: &Hints, budget: &Budget) -> Result<Vec<Reading>> {
    let budget = if text.len() < QUICK_BYTES { Budget::unlimited() } else { budget.clone() };
    let hints = Hints { budget, ..hints.clone() };
    let readings = read_any_notation(text, &hints);
    // A reader that was stopped has seen only part of the text, so its result means nothing.
    hints.budget.check()?;
    readings
}

fn read_any_notation(text: &str, hints: &Hints) -> Result<Vec<Reading>> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    ensure!(!text.trim_start().is_empty(), "it is empty");
    let controls =
        text.chars().take(4096).filter(|mark| mark.is_control() && !mark.is_whitespace());
    ensure!(controls.filter(|&mark| mark != '\u{1b}').count() < 32, "it is binary, not text");
    if let Some(readings) = json::read(text, hints)? {
        return Ok(readings);
    }
    ensure!(hints.from != Some(Form::Json), "it has no JSON object that holds a tour");
    if let Some(readings) = tsplib::read(text, hints)? {
        return Ok(readings);
    }
    let (tables, prose) = text::scan(text, 1, &hints.budget)?;
    let hints = Hints { rows_first: json::names_rows_first(text), ..hints.clone() };
    let mut readings = read_tables(tables, &prose, &hints)?;
    prose::attach(&prose, &mut readings);
    Ok(readings)
}

fn read_tables(tables: Vec<Table>, prose: &[Prose], hints: &Hints) -> Result<Vec<Reading>> {
    let hints = &prose::strengthen(prose, hints);
    let mut readings = Vec::new();
    let mut passed_over = Vec::new();
    let mut first_error = None;
    let mut scraps = Vec::new();
    for table in split::parts(tables) {
        hints.budget.check()?;
        let (line, is_small) = (table.first_line(), table.values.len() <= FEW_NUMBERS);
        match numbers::read(table, hints) {
            Ok(found) if is_small && !found.iter().all(Reading::looks_whole) => {
                passed_over.push(line);
                scraps.extend(found);
            }
            Ok(found) => readings.extend(found),
            Err(error) if is_small => {
                passed_over.push(line);
                first_error.get_or_insert(error);
            }
            Err(error) => return Err(error),
        }
        let misses = passed_over.len();
        ensure!(misses <= MAX_MISSES + readings.len(), "line {line}: {misses} lists hold no tour");
        ensure!(readings.len() <= MAX_TOURS, "it is past the limit of {MAX_TOURS} tours in a file");
    }
    if let Some(first) = readings.first_mut() {
        let notes = passed_over.iter().take(5).map(|line| format!("line {line} holds no tour"));
        first.notes.extend(notes);
        return Ok(readings);
    }
    match first_error {
        _ if !scraps.is_empty() => Ok(scraps),
        Some(error) => Err(error),
        None => bail!(text::why_no_tour(prose)),
    }
}
