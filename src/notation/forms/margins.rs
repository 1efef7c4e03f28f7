//! The ways to see a table as a rectangle of squares: as it stands, without its axes and empty
//! columns, or with its blanks as holes.

use std::borrow::Cow;

use anyhow::{Result, anyhow};

use crate::board::{Board, Cell};
use crate::notation::Reading;
use crate::notation::fit::majority;
use crate::notation::text::{BLANK, HOLE, Table, plain};

pub struct Layout<'a> {
    pub table: Cow<'a, Table>,
    pub width: usize,
    note: Option<&'static str>,
    /// Whether its rows are numbered downwards, so that the file's a1 may be at the top.
    counts_down: bool,
}

impl Layout<'_> {
    pub fn noted(&self, mut reading: Reading) -> Reading {
        reading.notes.extend(self.note.map(String::from));
        reading.is_upright = !self.counts_down;
        reading
    }
}

/// The step of labels such as 0, 1, 2, ... or 8, 7, ..., 1, or 0 for one that is always the same.
fn label_step(labels: &[i32]) -> Option<i32> {
    let labels: Vec<i32> = labels.iter().copied().filter_map(plain).collect();
    let [first, second, .., last] = labels[..] else { return None };
    let step = second - first;
    let is_axis = step.abs() == 1 && (0..=1).contains(&first.min(last));
    ((is_axis || (step == 0 && first > 0))
        && labels.windows(2).all(|pair| pair[1] - pair[0] == step))
    .then_some(step)
}

/// # Errors
/// If the rows differ in length, however they are seen.
pub fn layouts<'a>(table: &'a Table) -> Result<Vec<Layout<'a>>> {
    let mut layouts = Vec::new();
    let mut add = |table: Cow<'a, Table>, note, counts_down| {
        layouts.extend(table.width().map(|width| Layout { table, width, note, counts_down }));
    };
    let whole = without_empty_columns(Cow::Borrowed(table));
    let is_axis = |&row: &usize| {
        table.height() > 2 && label_step(table.row(row)).is_some_and(|step| step != 0)
    };
    let (top, bottom) = (
        (0..2).take_while(is_axis).count(),
        table.height() - usize::from(is_axis(&(table.height() - 1))),
    );
    let has_axis_rows = top < bottom && bottom - top < table.height();
    let body = if has_axis_rows {
        without_empty_columns(Cow::Owned(table.pick(top..bottom, |row| table.offsets(row))))
    } else {
        whole.clone()
    };
    let error = ragged(&body);
    add(whole, None, false);
    let note = Some("the numbers on its edges are labels; a1 is the bottom left square");
    if let Some(width) = body.width() {
        let step =
            |&column: &usize| label_step(&body.rows().map(|row| row[column]).collect::<Vec<_>>());
        let left = (0..width - 1).take_while(|column| step(column).is_some()).count();
        let right = width
            - usize::from(left + 1 < width && step(&(width - 1)).is_some_and(|step| step != 0));
        if has_axis_rows || right - left < width {
            add(
                Cow::Owned(body.columns(&(left..right))),
                note,
                (0..left).any(|column| step(&column) == Some(1)),
            );
        }
    }
    for table in aligned(table).into_iter().chain(padded(table)) {
        add(Cow::Owned(table), Some("its blanks are read as holes"), false);
    }
    if layouts.is_empty() { Err(error) } else { Ok(layouts) }
}

/// Empty fields are holes, unless they fill a column or only line the numbers up.
fn without_empty_columns(table: Cow<Table>) -> Cow<Table> {
    if !table.values.contains(&BLANK) {
        return table;
    }
    let Some(width) = table.width() else {
        return Cow::Owned(table.pick(0..table.height(), |row| {
            table.offsets(row).filter(|&at| table.values[at] != BLANK)
        }));
    };
    let used: Vec<usize> =
        (0..width).filter(|&column| table.rows().any(|row| row[column] != BLANK)).collect();
    Cow::Owned(table.columns(&used.into_iter()))
}

/// The table with each value in a given column, and holes elsewhere.
fn with_holes(
    table: &Table,
    width: usize,
    column: impl Fn(usize, usize) -> usize,
) -> Option<Table> {
    let mut filled = Table::default();
    if width * table.height() > 8 * table.values.len() {
        return None;
    }
    for row in 0..table.height() {
        let mut values = vec![HOLE; width];
        for at in table.offsets(row) {
            (std::mem::replace(&mut values[column(row, at)], table.values[at]) == HOLE)
                .then_some(())?;
        }
        for value in values {
            filled.push(value, table.line(row));
        }
        filled.end_row();
    }
    // A number that is missing too was lost, and its blank is no hole.
    let count = filled.numbers().count();
    (count < filled.values.len() && filled.numbers().all(|number| number as usize <= count))
        .then_some(filled)
}

/// A spreadsheet may leave out the empty fields at the end of a row.
fn padded(table: &Table) -> Option<Table> {
    let width = table.rows().map(<[i32]>::len).max().filter(|_| table.values.contains(&BLANK))?;
    with_holes(table, width, |row, at| at - table.start(row))
}

/// Values that stand above one another are a column, and blanks between the columns are holes.
fn aligned(table: &Table) -> Option<Table> {
    if table.spans.len() != table.values.len()
        || table.height() < 3
        || table.values.contains(&BLANK)
    {
        return None;
    }
    let mut columns = table.spans.clone();
    columns.sort_unstable();
    columns.dedup_by(|next, column| {
        next[0] <= column[1] && {
            column[1] = column[1].max(next[1]);
            true
        }
    });
    let column =
        |_, at: usize| columns.partition_point(|column| column[0] <= table.spans[at][0]) - 1;
    with_holes(table, columns.len(), column)
        .filter(|filled| filled.values.len() > table.values.len())
}

fn ragged(table: &Table) -> anyhow::Error {
    let usual = majority(table.rows().map(<[i32]>::len)).unwrap_or(0);
    let find =
        |is_usual| (0..table.height()).find(|&row| (table.row(row).len() == usual) == is_usual);
    let Some((odd, other)) = find(false).zip(find(true)) else {
        return anyhow!("there are no squares");
    };
    anyhow!(
        "line {} has {} squares, but line {} has {usual}; every row of a grid needs a number or a . \
         for each square",
        table.line(odd),
        table.row(odd).len(),
        table.line(other)
    )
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
