//! Squares such as `a1 b3`, in visiting order. Numbers between them are left to `steps`.

use std::ops::Range;

use anyhow::Result;

use super::routes::Route;
use crate::checker::audit::Square;
use crate::notation::Reading;
use crate::notation::reading::Clues;
use crate::notation::text::{Table, file_of};

/// The columns NA to NZ: what `NC2` reads as when its N is not taken for the knight.
const KNIGHT_FILES: Range<i32> = 14 * 26..15 * 26;

/// Each square of a table, with its offset.
pub fn all(table: &Table) -> impl Iterator<Item = (usize, Square)> + Clone + '_ {
    let files = table.values.iter().filter_map(|&value| file_of(value));
    let has_prefixes = !files.clone().any(|x| (26..KNIGHT_FILES.start).contains(&x));
    let file =
        move |x| if has_prefixes && KNIGHT_FILES.contains(&x) { x - KNIGHT_FILES.start } else { x };
    table
        .values
        .windows(2)
        .enumerate()
        .filter_map(move |(at, pair)| Some((at, [file(file_of(pair[0])?), pair[1]])))
}

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    // The moves of a game start from a square that only its heading gives.
    let start = clues.start.filter(|&start| {
        let leaper = clues.hints.leaper.or(clues.leaper).unwrap_or_default();
        let mut earlier = all(table).map(|(_, square)| square.into()).peekable();
        let leads =
            earlier.peek().is_some_and(|&first| leaper.code_between(start, first).is_some());
        leads && earlier.all(|cell| cell != start)
    });
    let squares = start.map(|start| (0, start.into())).into_iter().chain(all(table));
    let mut reading = Route::of(table, squares).place(table, clues)?;
    reading
        .notes
        .extend(start.map(|start| format!("its first square, {start}, is the stated start")));
    Ok(vec![reading])
}
