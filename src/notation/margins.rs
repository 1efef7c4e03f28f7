//! Strips a grid of its margins: axes, empty columns, and numbers that trail it.

use anyhow::{Result, bail};

use super::split::{filled, is_axis};
use super::text::{BLANK, Table, plain};
use crate::board::{Board, Cell};

/// Leaves only the squares, and returns notes on what else there was.
///
/// # Errors
/// If the rows differ in length.
pub fn strip(table: &mut Table) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    drop_trailing_rows(table, &mut notes);
    // A row 1, 2, 3, ... may be real moves of a wazir, but then its numbers appear nowhere else.
    let has_labels = |table: &Table| {
        let twice = |label| table.numbers().filter(|&number| number == label).nth(1).is_some();
        (1..=3).any(twice) || super::codes::looks_like(table)
    };
    let mut labelled = false;
    for at_top in [true, true, false] {
        let row = if at_top { 0 } else { table.height().saturating_sub(1) };
        if table.height() > 2 && is_axis(table.row(row)) && has_labels(table) {
            table.retain(|other, _, _| other != row);
            labelled = true;
        }
    }
    drop_empty_columns(table);
    let width = rectangular(table)?;
    let counts = |column: usize, step: i32| {
        let labels = table.rows().map(|row| plain(row[column]));
        table.height() >= 3
            && labels.clone().any(|label| label == Some(1))
            && labels
                .clone()
                .zip(labels.skip(1))
                .all(|(a, b)| a.is_some() && a.map(|a| a + step) == b)
    };
    let axes: Vec<usize> = [0, width - 1]
        .into_iter()
        .filter(|&column| counts(column, 1) || counts(column, -1))
        .collect();
    if width > 2 && !axes.is_empty() && has_labels(table) {
        table.retain(|_, column, _| !axes.contains(&column));
        labelled = true;
    }
    if labelled {
        notes.push("the numbers on its edges are axes; a1 is the bottom left square".into());
    }
    Ok(notes)
}

fn drop_trailing_rows(table: &mut Table, notes: &mut Vec<String>) {
    let width = table.usual_width();
    let is_stray = |row: &[i32]| row.len() < width && filled(row) <= 2 && 2 * filled(row) < width;
    let kept = table.height() - table.rows().rev().take_while(|row| is_stray(row)).count();
    if kept >= 3 && kept < table.height() {
        notes.push(format!("line {} is not part of it", table.lines.of(table.start(kept))));
        table.retain(|row, _, _| row < kept);
    }
}

/// Empty fields are holes, unless they fill a column or only line the numbers up.
fn drop_empty_columns(table: &mut Table) {
    if !table.values.contains(&BLANK) {
        return;
    }
    if let Some(width) = table.width() {
        let is_used = |column| table.rows().any(|row| row[column] != BLANK);
        let used: Vec<bool> = (0..width).map(is_used).collect();
        table.retain(|_, column, _| used[column]);
    } else {
        table.retain(|_, _, value| value != BLANK);
    }
}

fn rectangular(table: &Table) -> Result<usize> {
    let usual = table.usual_width();
    let line = |row: usize| table.lines.of(table.start(row));
    let find =
        |is_usual| (0..table.height()).find(|&row| (table.row(row).len() == usual) == is_usual);
    match (find(false), find(true)) {
        (None, Some(_)) => Ok(usual),
        (Some(odd), Some(other)) => bail!(
            "line {} has {} squares, but line {} has {usual}; every row of a grid needs a number \
             or a . for each square",
            line(odd),
            table.row(odd).len(),
            line(other)
        ),
        _ => bail!("line {}: there are no squares", table.first_line()),
    }
}

/// Turns values that run from the top row into a board and values that run from the bottom. Marks
/// are holes, unless the board that was `given` has this size and so says which squares are.
pub fn board(values: &mut [i32], width: usize, given: Option<&Board>) -> Result<Board> {
    let board = Board::rectangle(width, values.len() / width)?;
    values.reverse();
    values.chunks_mut(width).for_each(<[i32]>::reverse);
    let size = |board: &Board| (board.width(), board.height());
    if let Some(given) = given.filter(|given| size(given) == size(&board)) {
        return Ok(given.clone());
    }
    let marks = values.iter().enumerate().filter(|&(_, &value)| plain(value).is_none());
    let holes = marks.map(|(at, _)| Cell::new((at % width) as i32, (at / width) as i32));
    Ok(board.with_holes(holes)?)
}
