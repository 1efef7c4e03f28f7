//! For each cell, row by row from the top left, the number of the cell that comes next. The last
//! cell of an open tour names itself, or a number that is no cell's.

use anyhow::Result;

use super::cell_numbers::{place, widths};
use super::margins;
use crate::board::Board;
use crate::checker::audit::{Moves, Square};
use crate::notation::fit::Piece;
use crate::notation::reading::Clues;
use crate::notation::text::{BLANK, Lines, Table, plain};
use crate::notation::{Form, Reading};

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    let mut readings = read(table, clues)?;
    // Laid out as the board, it may have labels on its edges.
    let layouts = if table.row(0).len() > 2 {
        margins::layouts(table).unwrap_or_default()
    } else {
        Vec::new()
    };
    for layout in layouts.iter().filter(|it| it.table.values.len() != table.values.len()) {
        readings.extend(read(&layout.table, clues)?);
    }
    Ok(readings)
}

fn read(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    let values: Vec<i32> = table.values.iter().copied().filter(|&value| value != BLANK).collect();
    let area = values.len();
    let moves = |width: usize, base: i32| {
        values.iter().enumerate().filter_map(move |(at, &value)| {
            let next = plain(value)? - base;
            (next != at as i32 && (0..area as i32).contains(&next))
                .then(|| (at, place(next, width)))
        })
    };
    let ways = widths(area, clues)
        .filter(|&width| area.is_multiple_of(width))
        .flat_map(|width| [(width, 1), (width, 0)]);
    // Nearly every number is a cell's, and they do not merely count up.
    let is_filled = 10 * moves(1, 1).count() >= (8 * table.numbers().count()).max(5 * area)
        && !values.is_sorted();
    let ways = ways.filter(|_| is_filled || clues.hints.from.is_some());
    let piece = |(width, base)| {
        (
            (width, base),
            Piece::of(moves(width, base).map(|(at, to)| [place(at as i32, width), to]), clues),
        )
    };
    let read = |((width, base), piece): ((usize, i32), Piece)| {
        let mut reading = directed(&values, width, moves(width, base), &table.lines, piece, clues)?;
        reading.understood = format!(
            "the successor of each cell, numbered from {base} row by row from the top left"
        );
        Ok(reading)
    };
    Piece::best(ways.map(piece), clues).into_iter().map(read).collect()
}

/// The reading of moves from offsets of a grid to its squares, as a column and a row from the top.
/// A mark is a hole, unless a move arrives at it.
pub fn directed(
    values: &[i32],
    width: usize,
    moves: impl Iterator<Item = (usize, Square)>,
    lines: &Lines,
    piece: Piece,
    clues: &Clues,
) -> Result<Reading> {
    let whole = Board::rectangle(width, values.len() / width)?;
    let upright = |[x, row]: Square| [x, whole.height() - 1 - row];
    let (mut values, mut edges, mut edge_lines) =
        (values.to_vec(), Vec::new(), Lines::single(lines.of(0)));
    for (at, to) in moves {
        edge_lines.begin(edges.len(), lines.of(at));
        edges.push([place(at as i32, width), to].map(upright));
        if whole.contains(to.into()) {
            values[whole.index(to.into())] = 0;
        }
    }
    let board = margins::board(&mut values, width, clues.hints.board.as_ref())?;
    let moves = Moves::Edges { edges, is_directed: true };
    Ok(Reading { span: lines.span(), ..piece.reading(Form::Successors, board, moves, edge_lines) })
}
