//! Tables with a column that numbers the steps, as an OEIS b-file or `visit(T,X,Y)` has. Such a
//! table is offered to the notations in the order of its steps, and without that column.

use super::coordinates::MAX_COLUMNS;
use super::squares;
use crate::notation::text::{Heading, Table, file_of, plain};

/// The table without a column of steps, and a warning if their numbers have a fault.
fn by_column(table: &Table, width: usize, column: usize) -> Option<(Table, Option<String>)> {
    let step = |row: usize| plain(table.row(row)[column]).unwrap_or(-1);
    let is_square = |column: usize| file_of(table.row(0)[column]).is_some();
    if is_square(column) || (column > 0 && is_square(column - 1)) {
        return None;
    }
    let mut rows: Vec<usize> = (0..table.height()).collect();
    let breaks =
        |rows: &[usize]| rows.windows(2).filter(|pair| step(pair[1]) != step(pair[0]) + 1).count();
    let as_written = breaks(&rows);
    let highest = rows.iter().map(|&row| step(row)).max()? as usize;
    let is_named = table.heading.has_steps;
    if as_written > 0 && (is_named || highest.abs_diff(rows.len()) <= 2) {
        rows.sort_by_key(|&row| step(row));
        // A slip in steps that are written in order must not move its row.
        if breaks(&rows) > 0 && as_written <= 2 {
            rows.sort_unstable();
        }
    }
    if !is_named && breaks(&rows) > rows.len() / 8 {
        return None;
    }
    let fault = rows.windows(2).find(|pair| step(pair[1]) != step(pair[0]) + 1);
    let warning = fault.map(|pair| {
        format!(
            "line {}: step {} follows step {}",
            table.line(pair[1]),
            step(pair[1]),
            step(pair[0])
        )
    });
    let others = |row| {
        (table.heading.spare_columns..width)
            .filter(move |&at| at != column)
            .map(move |at| table.start(row) + at)
    };
    let mut ordered = table.pick(rows.iter().copied(), others);
    if !rows.is_sorted() {
        ordered.forget_gaps();
    }
    Some((ordered, warning))
}

/// The number beside each square of a list, with its offset, if each has one.
fn numbers_beside(table: &Table) -> Option<Vec<(usize, i32)>> {
    if !table.has_squares {
        let label = |row: usize| Some((table.start(row), plain(table.label(row)?)?));
        // A number that follows its square labels the next, so the first and last rows may have none.
        let numbers: Vec<_> = (0..table.height()).filter_map(label).collect();
        return (numbers.len() + 2 >= table.height()).then_some(numbers);
    }
    let is_in_square = |at: usize| {
        table.values[at.saturating_sub(1)..=at].iter().any(|&value| file_of(value).is_some())
    };
    let others = (0..table.values.len()).filter(|&at| !is_in_square(at));
    let numbers: Vec<_> = others.filter_map(|at| Some((at, plain(table.values[at])?))).collect();
    (numbers.len() == squares::all(table).count()).then_some(numbers)
}

/// A warning for a list that is read as it is written, if its numbers may give another order.
pub fn miscounted(table: &Table) -> Option<String> {
    let numbers = numbers_beside(table)?;
    let pair = numbers.windows(2).find(|pair| pair[1].1 != pair[0].1 + 1)?;
    Some(format!(
        "line {}: the number {} follows {}, but the squares are read in the order in which they are written",
        table.lines.of(pair[1].0),
        pair[1].1,
        pair[0].1
    ))
}

/// A table of pairs, with the labels of its rows as a first column.
fn with_labels(table: &Table) -> Option<Table> {
    let mut labelled = Table::default();
    for row in 0..table.height() {
        let &[first, second] = table.row(row) else { return None };
        for value in [table.label(row)?, first, second] {
            labelled.push(value, table.line(row));
        }
        labelled.end_row();
    }
    labelled.heading = table.heading;
    Some(labelled)
}

/// The table in the order of each column that could number its steps.
pub fn ordered(table: &Table) -> Vec<(Table, Option<String>)> {
    if let Some(labelled) = with_labels(table).filter(|_| miscounted(table).is_some()) {
        return by_column(&labelled, 3, 0).into_iter().collect();
    }
    let width = table.width().filter(|width| (2..=MAX_COLUMNS).contains(width)).unwrap_or(0);
    let Heading { spare_columns, is_list, .. } = table.heading;
    let columns = if is_list {
        spare_columns.min(width)
    } else if table.height() >= 8 {
        width
    } else {
        0
    };
    let mut tables: Vec<_> =
        (0..columns).filter_map(|column| by_column(table, width, column)).collect();

    if spare_columns > 0 && !table.heading.has_steps {
        tables.push((
            table.pick(0..table.height(), |row| table.offsets(row).skip(spare_columns)),
            None,
        ));
    }
    tables
}
