//! Move codes written as a picture of the board: a list of rows, top row first, with one word for
//! each place. Holes are `.`.

use serde_json::Value;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Board, Cell, Codes, each_code};
use crate::checker::quote::shown;
use crate::checker::syntax::json;
use crate::checker::watch::Watch;

/// Reads rows of words, top row first, into codes by index. Holes give 0, and so does the word
/// `blank`, if there is one.
pub(crate) fn read_rows(
    board: &Board,
    rows: &Value,
    blank: Option<&str>,
    watch: &Watch,
) -> Result<Vec<Codes>> {
    let rows: Vec<&str> = json::convert(rows)?;
    let (width, height) = (board.width(), board.height());
    require!(
        rows.len().cast_signed() == height,
        "there are {} rows, but the board has {height}",
        rows.len()
    );
    let mut codes = Vec::new();
    for (y, row) in (0..).zip(rows.iter().rev()) {
        let mut words = row.split_ascii_whitespace();
        for x in 0..width {
            watch.spend(1)?;
            let cell = Cell(x, y);
            let read = match (words.next(), board.contains(cell)) {
                (None, _) => Err(format!("the row has fewer than {width} words")),
                (Some("."), false) => Ok(0),
                (Some(_), false) => Err("a hole must be written `.`".to_owned()),
                (word, true) if word == blank => Ok(0),
                (Some(word), true) => read_codes(word)
                    .ok_or_else(|| format!("`{}` is not move codes in rising order", shown(word))),
            };
            let placed = |cause| Fault::rejected(cause).at(format_args!("square {cell}"));
            codes.push(read.map_err(placed)?);
        }
        require!(words.next().is_none(), "row {} has more than {width} words", height - y);
    }
    Ok(codes)
}

#[inline]
pub(crate) fn read_codes(word: &str) -> Option<Codes> {
    word.bytes().try_fold(0, |codes: Codes, digit| {
        let bit = matches!(digit, b'0'..=b'7').then(|| 1 << (digit - b'0'))?;
        (bit > codes).then_some(codes | bit)
    })
}

/// The inverse of [`read_rows`], with `?` for a cell that has no codes.
pub(crate) fn write_rows(board: &Board, codes: &[Codes]) -> Vec<String> {
    let word = |cell| match codes[board.index(cell)] {
        _ if !board.contains(cell) => ".".to_owned(),
        0 => "?".to_owned(),
        codes => each_code(codes).map(|code| code.to_string()).collect(),
    };
    let row = |y| (0..board.width()).map(|x| word(Cell(x, y))).collect::<Vec<_>>();
    (0..board.height()).rev().map(|y| row(y).join(" ")).collect()
}
