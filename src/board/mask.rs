//! Boards drawn as text: `#` a cell, `.` a hole, top row first.

use anyhow::{Result, bail, ensure};

use super::{Board, Cell};

/// What editors and spreadsheets put between the marks.
fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | ';' | '"' | '\'' | '|' | '\u{feff}')
}

pub(super) fn parse(text: &str) -> Result<Board> {
    let mut rows: Vec<Vec<bool>> = Vec::new();
    let mut first_row_line = 0;
    for (line_number, line) in (1..).zip(text.lines()) {
        let marks = line.chars().filter(|&mark| !is_separator(mark));
        let stray = line.chars().enumerate().find(|&(_, m)| !is_separator(m) && !"#.".contains(m));
        if let Some((column, mark)) = stray {
            // A title is mostly other characters. A row with a slip in it must not pass for one.
            let drawn = marks.clone().filter(|&mark| "#.".contains(mark)).count();
            if rows.is_empty() && 3 * drawn < marks.count() {
                continue;
            }
            bail!("line {line_number}, column {}: {mark:?} is neither # nor .", column + 1);
        }
        let row: Vec<bool> = marks.map(|mark| mark == '#').collect();
        match rows.first() {
            _ if row.is_empty() => continue,
            None => first_row_line = line_number,
            Some(first) => ensure!(
                row.len() == first.len(),
                "line {line_number} has {} squares but line {first_row_line} has {}; \
                 write a . for every hole",
                row.len(),
                first.len()
            ),
        }
        rows.push(row);
    }
    ensure!(!rows.is_empty(), "there is no row of # (a cell) and . (a hole)");
    let holes = (0..).zip(rows.iter().rev()).flat_map(|(y, row)| {
        (0..).zip(row).filter(|&(_, &is_cell)| !is_cell).map(move |(x, _)| Cell::new(x, y))
    });
    Ok(Board::rectangle(rows[0].len(), rows.len())?.with_holes(holes)?)
}
