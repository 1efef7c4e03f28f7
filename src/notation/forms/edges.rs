//! Moves by their two squares, in any order: `a1-b3`, `(0,0) (1,2)`, or `move(1,1,2,3)`.

use anyhow::Result;

use super::coordinates::{MAX_COLUMNS, Squares, in_columns, in_twos};
use super::routes::Route;
use super::squares;
use crate::checker::audit::Square;
use crate::notation::Reading;
use crate::notation::fit::Piece;
use crate::notation::reading::Clues;
use crate::notation::text::Table;

/// The moves that squares make two by two. A square paired with itself only marks an end.
pub fn paired(mut squares: Squares) -> impl Iterator<Item = [(usize, Square); 2]> {
    std::iter::from_fn(move || Some([squares.next()?, squares.next()?])).filter(|[a, b]| a.1 != b.1)
}

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    // The moves fill the table, or else four columns of it.
    let squares = |column: Option<usize>| -> Squares {
        match column {
            None if table.has_squares => Box::new(squares::all(table)),
            None => in_twos(table),
            Some(column) => in_columns(table, column, 2),
        }
    };
    let moves = |column| paired(squares(column));
    let is_route =
        |&way: &Option<usize>| Piece::is_route(squares(way).map(|it| it.1), table, clues);
    let count =
        if table.has_squares { 2 * squares::all(table).count() } else { table.numbers().count() };
    let width = table
        .width()
        .filter(|width| (5..=MAX_COLUMNS).contains(width) && table.height() >= 8)
        .unwrap_or(3);
    let ways = count.is_multiple_of(4).then_some(None).into_iter().chain((0..width - 3).map(Some));
    let pieces = ways
        .filter(|way| !is_route(way))
        .map(|way| (way, Piece::of(moves(way).map(|ends| ends.map(|end| end.1)), clues)));
    let read = |(way, _)| {
        let mut route = Route::of(table, moves(way).flatten());
        route.is_edges = true;
        route.place(table, clues)
    };
    Piece::best(pieces, clues).into_iter().map(read).collect()
}
