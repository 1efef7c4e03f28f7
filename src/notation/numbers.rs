//! Chooses the notation of a table, by its layout and by which reading gives legal moves.

use anyhow::{Result, ensure};

use super::fit::{Fit, SAMPLE};
use super::split::{self, filled};
use super::text::{Table, plain};
use super::{Form, Hints, Reading, cell_numbers, codes, routes};
use crate::board::Cell;

/// A reading that fits this well leaves no doubt.
const CLEAR: f64 = 0.8;

pub fn read(mut table: Table, hints: &Hints) -> Result<Vec<Reading>> {
    let line = table.first_line();
    let wants_squares = hints.from.map(|form| form == Form::Algebraic);
    ensure!(
        wants_squares.is_none_or(|wanted| wanted == table.algebraic),
        "line {line} has {}, which --from rules out",
        if table.algebraic { "squares such as a1" } else { "numbers" }
    );
    if table.algebraic {
        return routes::read(table, Form::Algebraic, hints);
    }
    let notes = drop_stray_rows(&mut table);
    hints.budget.check()?;
    let mut readings = choose(table, hints)?;
    if let Some(first) = readings.first_mut() {
        first.notes.extend(notes);
    }
    Ok(readings)
}

/// Drops lines such as `8 8` that stand before a tour, and says so.
fn drop_stray_rows(table: &mut Table) -> Vec<String> {
    let is_size = |row: &[i32]| match *row {
        [a @ 3..1000, b @ 3..1000] => {
            [table.values.len() - 2, table.height() - 1].contains(&(a as usize * b as usize))
        }
        _ => false,
    };
    // Beside rows of two or three numbers, only its product gives a size away.
    if table.usual_width() <= 3 && table.rows().next().is_some_and(is_size) {
        let note = format!("line {} is not part of it", table.first_line());
        table.retain(|row, _, _| row > 0);
        return vec![note];
    }
    let lengths = || table.rows().map(filled);
    // The longest row stands in for the usual one where a few strays outnumber a one-line list.
    let longest = lengths().max().unwrap_or(0);
    let is_short = |length: usize| length <= 3 && (2 * length <= longest || length + 2 <= longest);
    let Some(last_long) = (0..table.height()).rfind(|&row| !is_short(filled(table.row(row))))
    else {
        return Vec::new();
    };
    let mut strays: Vec<usize> = Vec::new();
    for row in (0..last_long).filter(|&row| is_short(filled(table.row(row)))) {
        let leads = row == 0 || table.follows_gap(row) || strays.last() == Some(&(row - 1));
        // A row of a board with holes is short only in its filled fields.
        let has_holes = table.row(row).len() == table.row(row + 1).len()
            && table.row(row).first().copied().and_then(plain).is_none();
        if leads && !has_holes {
            strays.push(row);
        }
    }
    let line = |&row: &usize| table.lines.of(table.start(row));
    let notes = strays.iter().take(5).map(|row| format!("line {} is not part of it", line(row)));
    let notes = notes.collect();
    if !strays.is_empty() {
        table.retain(|row, _, _| strays.binary_search(&row).is_err());
    }
    notes
}

fn choose(mut table: Table, hints: &Hints) -> Result<Vec<Reading>> {
    drop_step_column(&mut table, hints);
    hints.budget.check()?;
    let pairs = hints.from.filter(|form| matches!(form, Form::Xy | Form::RowColumn));
    let wants_pairs = pairs.is_some() || hints.from == Some(Form::Coordinates);
    if (wants_pairs || hints.from.is_none())
        && let Some(form) = make_pairs(&mut table, hints, wants_pairs)?
    {
        return routes::read(table, pairs.unwrap_or(form), hints);
    }
    hints.budget.check()?;
    if hints.from == Some(Form::Codes) || (hints.from.is_none() && codes::looks_like(&table)) {
        return codes::read(table, hints);
    }
    let numbering = |table| cell_numbers::grid_or_list(table, hints);
    split::numberings(table).into_iter().map(numbering).collect()
}

/// Drops the first of two or three columns if it only counts the steps, as in an OEIS b-file.
fn drop_step_column(table: &mut Table, hints: &Hints) {
    let is_grid = matches!(hints.from, Some(Form::Grid | Form::Codes));
    if is_grid || table.height() < 8 || !table.rows().all(|row| matches!(filled(row), 2 | 3)) {
        return;
    }
    let firsts = table.rows().map(|row| row.iter().copied().find_map(plain).unwrap_or(0));
    let counted = firsts.clone().zip(firsts.skip(1)).filter(|&(a, b)| b == a + 1).count();
    if 5 * counted >= 4 * table.height() {
        table.retain(|_, _, value| plain(value).is_some());
        table.retain(|_, column, _| column > 0);
    }
}

/// Leaves the table's values as pairs of coordinates, if that is what it holds.
fn make_pairs(table: &mut Table, hints: &Hints, is_wanted: bool) -> Result<Option<Form>> {
    let sample: Vec<i32> = table.numbers().take(2 * SAMPLE).collect();
    let fits = |cells: &mut dyn Iterator<Item = Cell>| {
        let cells: Vec<Cell> = cells.collect();
        let steps = cells.windows(2).map(|pair| [pair[0], pair[1]]).filter(|[a, b]| a != b);
        Fit::of(steps, hints.leaper).score
    };
    let in_twos = fits(&mut sample.chunks_exact(2).map(|pair| Cell::new(pair[0], pair[1])));
    let is_numbering = {
        let mut sorted = sample.clone();
        sorted.sort_unstable();
        sorted.dedup();
        sorted.len() == sample.len()
    };
    let pair_rows = table.rows().filter(|row| filled(row) == 2).count();
    let in_columns = 2 * pair_rows > table.height() && table.values.len() < 3 * table.height() + 3
        || pair_rows == table.height();
    if in_columns && (is_wanted || !is_numbering || in_twos > 0.5) {
        table.retain(|_, _, value| plain(value).is_some());
        let odd = (0..table.height()).find(|&row| table.row(row).len() != 2);
        if let Some(row) = odd.filter(|&row| row + 1 < table.height()) {
            let (line, count) = (table.lines.of(table.start(row)), table.row(row).len());
            anyhow::bail!(
                "line {line}: the other squares have 2 coordinates, but this has {count}"
            );
        }
        // A last line of one number is a count or a terminator.
        table.retain(|row, _, _| Some(row) != odd);
        return Ok(Some(Form::Coordinates));
    }
    if table.height() == 2 && table.width().is_some() {
        let both = table.row(0).iter().zip(table.row(1)).take(SAMPLE);
        if fits(&mut both.filter_map(|(&a, &b)| Some(Cell::new(plain(a)?, plain(b)?)))) > CLEAR {
            *table = split::interleaved(table, table.row(0), table.row(1));
            ensure!(table.numbers().count() == table.values.len(), "a coordinate is missing");
            return Ok(Some(Form::Coordinates));
        }
    }
    // Knuth writes a square as two digits: its row, then its column.
    let in_digits = table.numbers().all(|number| (0..100).contains(&number))
        && !(table.numbers().any(|n| n % 10 == 0) && table.numbers().any(|n| n % 10 == 9))
        && fits(&mut sample.iter().map(|number| Cell::new(number / 10, number % 10))) > CLEAR;
    if in_digits && sample.len() >= 4 {
        table.retain(|_, _, value| plain(value).is_some());
        table.split_digits();
        return Ok(Some(Form::RowColumn));
    }
    if is_wanted || (in_twos > CLEAR && sample.len() >= 8) {
        table.retain(|_, _, value| plain(value).is_some());
        let line = table.lines.of(usize::MAX);
        ensure!(
            table.values.len().is_multiple_of(2),
            "line {line}: the last square has one coordinate"
        );
        return Ok(Some(Form::Coordinates));
    }
    Ok(None)
}
