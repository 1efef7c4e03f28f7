//! A grid in which each square holds the number of its visit.

use anyhow::{Result, ensure};

use super::{cell_numbers, margins};
use crate::board::Cell;
use crate::checker::audit::{Moves, UNNUMBERED};
use crate::notation::fit::{Piece, SAMPLE};
use crate::notation::reading::Clues;
use crate::notation::text::{BLANK, Gap, Lines, Table, plain};
use crate::notation::{Form, Reading};

/// The offsets of each of the lowest numbers and of the next, whatever the width turns out to be.
/// The step from 0 is left out, since 0 may mark a square as unvisited.
fn first_steps(values: &[i32]) -> Vec<[usize; 2]> {
    let mut places = vec![None; SAMPLE.min(values.len() + 1)];
    for (at, &value) in values.iter().enumerate() {
        if let Some(place) = plain(value).and_then(|number| places.get_mut(number as usize)) {
            *place = Some(at);
        }
    }
    places.windows(2).skip(1).filter_map(|pair| Some([pair[0]?, pair[1]?])).collect()
}

fn piece(steps: &[[usize; 2]], width: usize, clues: &Clues) -> Piece {
    Piece::of(
        steps.iter().map(|step| step.map(|at| [(at % width) as i32, (at / width) as i32])),
        clues,
    )
}

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    // One line is a list, unless the piece can keep to one row.
    let keeps_to_row =
        clues.hints.leaper.or(clues.leaper).is_some_and(|it| <[u32; 2]>::from(it)[0] == 0);
    if !keeps_to_row && (table.height() == 1 || table.rows().all(|row| row.len() == 1)) {
        return Ok(Vec::new());
    }
    let read = |layout: margins::Layout| {
        let Table { values, lines, .. } = &*layout.table;
        let piece = piece(&first_steps(values), layout.width, clues);
        let mut reading = read(values.clone(), layout.width, piece, lines.clone(), clues)?;
        if cell_numbers::is_walk(&layout.table, layout.width, piece.leaper) {
            reading.notes.push(
                "as cell numbers it is a walk too; for that reading, say --from cell-numbers"
                    .into(),
            );
        }
        Ok(layout.noted(reading))
    };
    margins::layouts(table)?.into_iter().map(read).collect()
}

/// A grid that has lost its rows, or whose lines only wrap it.
pub fn offer_unwrapped(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    let values: Vec<i32> = table.values.iter().copied().filter(|&value| value != BLANK).collect();
    let steps = first_steps(&values);
    let widths = cell_numbers::widths(values.len(), clues)
        .filter(|&width| values.len().is_multiple_of(width));
    let read = |(width, piece): (usize, Piece)| {
        let mut reading = read(values.clone(), width, piece, table.lines.clone(), clues)?;
        reading.notes.push(format!("the numbers are cut into rows of {width}"));
        Ok(reading)
    };
    Piece::best(widths.map(|width| (width, piece(&steps, width, clues))), clues)
        .into_iter()
        .map(read)
        .collect()
}

/// Reads the values as rows of this width, top row first.
fn read(
    mut values: Vec<i32>,
    width: usize,
    piece: Piece,
    lines: Lines,
    clues: &Clues,
) -> Result<Reading> {
    clues.budget.check()?;
    let board = margins::board(&mut values, width, clues.hints.board.as_ref())?;
    let (mut count, mut zeros, mut has_negatives, mut highest) = (0, 0, false, 0);
    for (at, number) in
        values.iter().enumerate().filter_map(|(at, &value)| Some((at, plain(value)?)))
    {
        count += 1;
        zeros += usize::from(number == 0 && board.contains(board.cell(at)));
        has_negatives |= number < 0;
        highest = highest.max(number as isize);
    }
    ensure!(count > 0, "it has no numbers");
    // Two zeros are one slip in a full grid that counts from 0.
    let from_zero = zeros == 1 || (zeros == 2 && highest + 1 == count);
    let first = i32::from(!from_zero);
    let number = |value| plain(value).filter(|&n| n >= first).map_or(UNNUMBERED, |n| n as u32);
    let moves =
        Moves::Numbers { numbers: values.into_iter().map(number).collect(), first: first as u32 };
    let mut reading = piece.reading(Form::Grid, board, moves, lines);
    reading.understood = format!("a grid of visit numbers from {first}, top row first");
    let next = highest + 1;
    if zeros > 0 && !from_zero && !has_negatives {
        reading.notes.push(
            if (100..=count).contains(&next) && 10_isize.pow(next.ilog10()) == next {
                format!("0 is read as not visited, but it may be {next} wrapped round")
            } else {
                "0 is read as a square that is not visited".into()
            },
        );
    }
    Ok(reading)
}

/// Whether a grid may be an empty board and a tour. A square one is rather a tour half done.
pub fn may_halve(table: &Table, clues: &Clues) -> bool {
    clues.hints.board.is_none() && table.width().is_some_and(|width| width != table.height())
}

/// The rows at which those whose numbers take part in moves meet those whose numbers do not. Rows
/// that are only unvisited belong to the grid, unless a gap parts them from it or they are
/// an empty board of its size.
pub fn seams(table: &Table, clues: &Clues) -> Vec<usize> {
    let leaper = clues.hints.leaper.or(clues.leaper).unwrap_or_default();
    let number = |Cell { x, y }| {
        let row = usize::try_from(y).ok().filter(|&row| row < table.height())?;
        plain(*table.row(row).get(usize::try_from(x).ok()?)?).filter(|&number| number > 0)
    };
    let moves = |cell: Cell| {
        leaper.codes().any(|code| {
            number(cell.shifted(leaper.step(code)))
                .zip(number(cell))
                .is_some_and(|(a, b)| a.abs_diff(b) == 1)
        })
    };
    let state = |row: usize| {
        let cells = (0..table.row(row).len().min(64)).map(|x| Cell::new(x as i32, row as i32));
        let numbered = cells.filter(|&cell| number(cell).is_some());
        let count = numbered.clone().count();
        (count > 0).then(|| 2 * numbered.filter(|&cell| moves(cell)).count() > count)
    };
    let states: Vec<Option<bool>> = (0..table.height()).map(state).collect();
    let is_seam = |&row: &usize| match [states[row - 1], states[row]] {
        [Some(upper), Some(lower)] => upper != lower,
        [upper, lower] => {
            upper != lower
                && (table.gap(row) >= Gap::Space
                    || may_halve(table, clues) && 2 * row == table.height())
        }
    };
    (1..table.height()).filter(is_seam).collect()
}
