//! Boards drawn as text: `#` a cell, `.` a hole, top row first.

use anyhow::{Result, bail, ensure};

use super::{Board, Cell};

/// What ends a spreadsheet's field. The first of these that the rows use is the one meant.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
const ADVICE: &str = "write a . for every hole";

/// A line of the drawing, and its number.
type Line<'a> = (usize, &'a str);

fn is_mark(character: char) -> bool {
    matches!(character, '#' | '.')
}

fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || DELIMITERS.contains(&character)
        || matches!(character, '"' | '\'' | '\u{feff}')
}

pub(super) fn parse(text: &str) -> Result<Board> {
    let lines = drawing(text)?;
    let is_delimiter = |&delimiter: &char| {
        let fields = || lines.iter().flat_map(|(_, line)| line.split(delimiter));
        fields().count() > lines.len() && fields().all(|it| it.matches(is_mark).count() <= 1)
    };
    let rows = match DELIMITERS.into_iter().find(is_delimiter) {
        Some(delimiter) => table_rows(&lines, delimiter)?,
        None => typed_rows(&lines)?,
    };
    let holes = (0..).zip(rows.iter().rev()).flat_map(|(y, row)| {
        (0..).zip(row).filter(|&(_, &is_cell)| !is_cell).map(move |(x, _)| Cell::new(x, y))
    });
    Ok(Board::rectangle(rows[0].len(), rows.len())?.with_holes(holes)?)
}

/// The lines from the first row to the last, without the title and empty lines.
fn drawing(text: &str) -> Result<Vec<Line<'_>>> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let drawn = line.matches(is_mark).count();
        let stray = line.chars().enumerate().find(|&(_, it)| !is_padding(it) && !is_mark(it));
        if let Some((column, character)) = stray {
            // A title is mostly other characters. A row with a slip in it must not pass for one.
            if lines.is_empty() && 3 * drawn < line.matches(|it| !is_padding(it)).count() {
                continue;
            }
            bail!("line {number}, column {}: {character:?} is neither # nor .", column + 1);
        }
        if drawn > 0 || !lines.is_empty() && line.contains(DELIMITERS) {
            lines.push((number, line));
        }
    }
    while lines.pop_if(|(_, line)| !line.contains(is_mark)).is_some() {}
    ensure!(!lines.is_empty(), "there is no row of # (a cell) and . (a hole)");
    Ok(lines)
}

/// A spreadsheet's rows, in which an empty field is a hole. Empty columns at the sides are dropped.
fn table_rows(lines: &[Line], delimiter: char) -> Result<Vec<Vec<bool>>> {
    let marks = |&(number, line): &Line| -> (usize, Vec<Option<char>>) {
        (number, line.split(delimiter).map(|it| it.chars().find(|&c| is_mark(c))).collect())
    };
    let (spacers, marked): (Vec<_>, Vec<_>) =
        lines.iter().map(marks).partition(|(_, row)| row.iter().all(Option::is_none));
    let rows = || marked.iter().map(|(_, row)| row);
    let first = rows().filter_map(|row| row.iter().position(Option::is_some)).min().unwrap_or(0);
    let last = rows().filter_map(|row| row.iter().rposition(Option::is_some)).max().unwrap_or(0);
    if let Some((number, _)) = marked.iter().find(|(_, row)| row.len() <= last) {
        bail!("line {number} is shorter than the longest row; {ADVICE}");
    }
    if let Some((number, _)) = spacers.first() {
        let has_blank_holes = rows().any(|row| row[first..=last].contains(&None));
        ensure!(!has_blank_holes, "line {number} may be a row of holes or a gap; {ADVICE}");
    }
    Ok(rows().map(|row| row[first..=last].iter().map(|&it| it == Some('#')).collect()).collect())
}

/// Rows typed in an editor. Marks that are out of line may have spaces for holes, so are refused.
fn typed_rows(lines: &[Line]) -> Result<Vec<Vec<bool>>> {
    let columns = |line: &str| -> Vec<usize> {
        (1..).zip(line.chars()).filter(|&(_, it)| is_mark(it)).map(|(column, _)| column).collect()
    };
    let (first_number, first) = (lines[0].0, columns(lines[0].1));
    let is_even = first.windows(3).all(|run| run[1] - run[0] == run[2] - run[1]);
    ensure!(is_even, "the marks of line {first_number} are unevenly spaced; {ADVICE}");
    let row = |&(number, line): &Line| {
        let own = columns(line);
        let (count, wanted) = (own.len(), first.len());
        ensure!(
            count == wanted,
            "line {number} has {count} squares but line {first_number} has {wanted}; {ADVICE}"
        );
        ensure!(own == first, "line {number} does not line up with line {first_number}; {ADVICE}");
        Ok(line.matches(is_mark).map(|mark| mark == "#").collect())
    };
    lines.iter().filter(|(_, line)| line.contains(is_mark)).map(row).collect()
}
