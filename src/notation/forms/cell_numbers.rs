//! Cells by their numbers, row by row from the top left: in visiting order, or as pairs that are
//! moves. The board's width is the one that makes the steps legal.

use anyhow::Result;

use super::edges::paired;
use super::routes::Route;
use crate::board::Leaper;
use crate::checker::audit::{Assertion, Square};
use crate::notation::fit::{Piece, SAMPLE};
use crate::notation::reading::Clues;
use crate::notation::text::{HOLE, Table, plain};
use crate::notation::{Form, Reading, Stated};

/// Where no divisor of the count will do, as for a partial path, every width up to this is tried.
const MAX_GUESSED_WIDTH: usize = 64;

/// The widths of the boards that have this many squares, or only the width that was given.
pub fn widths(area: usize, clues: &Clues) -> impl Iterator<Item = usize> + use<> {
    let small = (2..=area.isqrt()).rev().filter(|side| area.is_multiple_of(*side));
    let mut widths: Vec<usize> = small.flat_map(|side| [side, area / side]).collect();
    widths.dedup();
    let stated = clues.sides.map(|sides| sides[0]).filter(|&width| width == 1 || width == area);
    widths.extend(stated);
    clues.hints.board.as_ref().map_or(widths, |board| vec![board.width() as usize]).into_iter()
}

/// The column and the row, from the top, of the cell at an offset.
pub const fn place(offset: i32, width: usize) -> Square {
    [offset.rem_euclid(width as i32), offset.div_euclid(width as i32)]
}

/// Whether a table's numbers, as cells from 0 or from 1, are all a move apart.
pub fn is_walk(table: &Table, width: usize, leaper: Leaper) -> bool {
    let cells = |base: i32| table.numbers().map(move |number| place(number - base, width).into());
    (0..2).any(|base| {
        cells(base).zip(cells(base).skip(1)).all(|(a, b)| leaper.code_between(a, b).is_some())
    })
}

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    read(table, false, clues)
}

pub fn offer_edges(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    if table.numbers().count() % 2 == 1 { Ok(Vec::new()) } else { read(table, true, clues) }
}

fn read(table: &Table, is_edges: bool, clues: &Clues) -> Result<Vec<Reading>> {
    // A last -1 ends the list, as in TSPLIB.
    let values = table.values.strip_suffix(&[-1]).unwrap_or(&table.values);
    let numbers = || values.iter().enumerate().filter_map(|(at, &value)| Some((at, plain(value)?)));
    let (base, high) = numbers().fold((1, 0), |(low, high), (_, n)| (n.clamp(0, low), n.max(high)));
    let span = (high - base + 1) as usize;
    let sample: Vec<i32> = numbers().take(SAMPLE).map(|(_, number)| number - base).collect();
    // Any numbers that only rise, as those of a log do, are a route of some leaper on some board.
    if values.contains(&HOLE)
        || (sample.is_sorted() && !clues.insists() && table.heading.form.is_none())
    {
        return Ok(Vec::new());
    }
    let piece = |width: usize| {
        let steps = sample.windows(2).step_by(1 + usize::from(is_edges));
        (width, Piece::of(steps.map(|pair| [pair[0], pair[1]].map(|at| place(at, width))), clues))
    };
    let mut pieces: Vec<(usize, Piece)> = widths(span, clues).map(piece).collect();
    if clues.hints.board.is_none()
        && sample.len() >= 8
        && !pieces.iter().any(|(_, piece)| piece.is_good(10))
    {
        let others = (3..=MAX_GUESSED_WIDTH.min(span)).filter(|&width| !span.is_multiple_of(width));
        pieces.extend(
            others
                .map(piece)
                .filter(|(_, piece)| piece.leaper == Leaper::KNIGHT || 2 * values.len() > span),
        );
    }
    pieces.retain(|&(width, piece)| {
        !(is_edges
            && piece.is_good(7)
            && Piece::is_route(sample.iter().map(|&at| place(at, width)), table, clues))
    });
    let read = |(width, _): (usize, Piece)| {
        let height =
            clues.hints.board.as_ref().map_or(span.div_ceil(width), |it| it.height() as usize);
        let squares = numbers().map(|(at, number)| (at, place(number - base, width)));
        let squares =
            squares.map(|(at, [x, row])| (at, [x, (height as i32 - 1).saturating_sub(row)]));
        let mut route = if is_edges {
            Route::of(table, paired(Box::new(squares)).flatten())
        } else {
            Route::of(table, squares)
        };
        route.is_edges = is_edges;
        let words = format!("cell numbers from {base}, row by row from the top left");
        let mut reading = route.on([width, height], Form::CellNumbers, &words, clues)?;
        if table.heading.form == Some(Form::Tsplib) {
            (reading.form, reading.understood) = (Form::Tsplib, format!("a TSPLIB tour: {words}"));
            reading
                .assertions
                .push(Stated { assertion: Assertion::Closed, line: Some(table.line(0)) });
        }
        Ok(reading)
    };
    Piece::best(pieces.into_iter(), clues).into_iter().map(read).collect()
}
