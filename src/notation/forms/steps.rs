//! Tables with a column that numbers the steps, as an OEIS b-file or `visit(T,X,Y)` has. Such a
//! table is offered to the notations in the order of its steps, and without that column.

use super::coordinates::MAX_COLUMNS;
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
    Some((table.pick(rows.into_iter(), others), warning))
}

/// The table in the order of each column that could number its steps.
pub fn ordered(table: &Table) -> Vec<(Table, Option<String>)> {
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
