//! Squares in visiting order as pairs of numbers: side by side, in two lists, in two columns of a
//! wider table, or as the two digits of one number.

use anyhow::{Result, bail};

use super::edges::paired;
use super::routes::Route;
use crate::checker::audit::Square;
use crate::notation::fit::{Piece, majority};
use crate::notation::reading::Clues;
use crate::notation::text::{BLANK, HOLE, Table, plain};
use crate::notation::{Form, Reading};

/// A table with more columns than this is no list of steps.
pub const MAX_COLUMNS: usize = 12;

pub type Squares<'a> = Box<dyn Iterator<Item = (usize, Square)> + 'a>;

/// The numbers of a table two by two, each pair with its offset.
pub fn in_twos(table: &Table) -> Squares<'_> {
    let mut numbers =
        table.values.iter().enumerate().filter_map(|(at, &value)| Some((at, plain(value)?)));
    Box::new(std::iter::from_fn(move || {
        numbers.next().zip(numbers.next()).map(|((at, a), (_, b))| (at, [a, b]))
    }))
}

/// So many pairs from each row, from a column on.
pub fn in_columns(table: &Table, column: usize, pairs: usize) -> Squares<'_> {
    let offsets = (0..table.height())
        .flat_map(move |row| (0..pairs).map(move |pair| table.start(row) + column + 2 * pair));
    Box::new(
        offsets
            .filter_map(|at| Some((at, [plain(table.values[at])?, plain(table.values[at + 1])?]))),
    )
}

/// The ways in which a table may hold pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Twos,
    Columns(usize),
    Lists,
    /// Knuth's: the row, and then the column.
    Digits,
}

fn squares(table: &Table, way: Way) -> Squares<'_> {
    match way {
        Way::Twos => in_twos(table),
        Way::Columns(column) => in_columns(table, column, 1),
        Way::Lists => {
            let both = table.row(0).iter().zip(table.row(1)).enumerate();
            Box::new(both.filter_map(|(at, (&a, &b))| Some((at, [plain(a)?, plain(b)?]))))
        }
        Way::Digits => Box::new(table.numbers().map(|n| [n / 10, n % 10]).enumerate()),
    }
}

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    let filled = |row: &[i32]| row.iter().filter(|&&value| value != BLANK).count();
    let is_two_columns =
        majority(table.rows().map(filled)) == Some(2) && table.rows().any(|row| filled(row) == 2);
    let odd = (0..table.height()).find(|&row| filled(table.row(row)) != 2);
    if let Some(row) = odd.filter(|_| is_two_columns && table.height() > 4) {
        let (line, count) = (table.line(row), filled(table.row(row)));
        bail!("line {line}: the other squares have 2 coordinates, but this has {count}");
    }
    let width = table.width().unwrap_or(0);
    let columns = (0..width.saturating_sub(1))
        .filter(|_| (3..=MAX_COLUMNS).contains(&width) && table.height() >= 8);
    // Of a table of moves, one pair of columns would leave the other unchecked.
    let has_moves = columns.clone().filter(|column| column + 4 <= width).any(|column| {
        let moves = paired(in_columns(table, column, 2)).map(|ends| ends.map(|end| end.1));
        Piece::of(moves, clues).is_good(7)
    });
    let columns = columns.filter(|_| !has_moves);
    // Cell numbers on a board of ten columns would pass for digits.
    let has_digit = |digit| table.numbers().any(|number| number % 10 == digit);
    let is_digits =
        table.numbers().all(|number| (0..100).contains(&number)) && !(has_digit(0) && has_digit(9));
    let ways = [
        (table.numbers().count().is_multiple_of(2) && !table.values.contains(&HOLE))
            .then_some(Way::Twos),
        (table.height() == 2 && width > 2).then_some(Way::Lists),
        is_digits.then_some(Way::Digits),
    ];
    let ways = ways.into_iter().flatten().chain(columns.map(Way::Columns));
    let pieces = ways
        .map(|way| (way, Piece::of_route(squares(table, way).map(|(_, square)| square), clues)));
    let best = Piece::best(pieces, clues).first().map(|&(way, _)| way);
    // Two columns are plainly pairs, so they are offered however they move.
    let Some(way) = best.or((is_two_columns && odd.is_none()).then_some(Way::Twos)) else {
        return Ok(Vec::new());
    };
    let clues = Clues { rows_first: clues.rows_first || way == Way::Digits, ..*clues };
    let mut reading = Route::of(table, squares(table, way)).place(table, &clues)?;
    if let Way::Columns(column) = way {
        reading.warnings.push(format!(
            "of the {width} numbers in a row, only numbers {} and {} are read",
            column + 1,
            column + 2
        ));
    }
    reading.is_upright = reading.form == Form::Xy && table.heading.rows_first.is_some();
    Ok(vec![reading])
}
