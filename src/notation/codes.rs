//! A grid in which each square holds its move codes.

use anyhow::{Context, Result, bail};

use super::fit::SAMPLE;
use super::text::{HOLE, Lines, PADDED, Table, plain};
use super::{Form, Hints, Reading, margins, split};
use crate::board::{Leaper, codes_in, opposite};
use crate::checker::audit::Moves;

/// Leapers with steps up to this are tried when the codes do not fit a knight.
const MAX_GUESSED_STEP: u32 = 8;
const PACKED: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The code bits of a value such as `26`, `02` or `5`.
fn bits(value: i32) -> Option<u8> {
    let mut rest = plain(value).filter(|&number| number >= 0)?;
    let mut bits = u8::from(value >= PADDED || rest == 0);
    while rest > 0 {
        bits |= 1_u8.checked_shl(rest as u32 % 10)?;
        rest /= 10;
    }
    Some(bits)
}

/// Whether a table is mostly pairs of codes. Visit numbers run through 8 and 9, and through pairs
/// in both orders, so even a small numbered grid has too many that are not.
pub fn looks_like(table: &Table) -> bool {
    let rows = table.rows().filter(|row| !split::is_axis(row));
    // The first value of a row may be its label.
    let inner = rows.flat_map(|row| row.iter().copied().filter_map(plain).skip(1));
    let sample: Vec<i32> = inner.take(SAMPLE).collect();
    let pairs = sample.iter().filter(|&&n| (1..78).contains(&n) && n % 10 < 8 && n % 10 != n / 10);
    let (count, rising) = (pairs.clone().count(), pairs.filter(|&&n| n / 10 < n % 10).count());
    let is_mostly = |part: usize, percent: usize| 100 * part >= percent * sample.len();
    // The right edge of a board has the codes 4 to 7, which a small grid's numbers do not reach.
    table.height() > 1
        && sample.iter().any(|&number| number > 40)
        && (is_mostly(rising, 75) || (is_mostly(count, 95) && sample.len() > 20))
}

/// Reads a table of codes, which may hold several boards.
pub fn read(table: Table, hints: &Hints) -> Result<Vec<Reading>> {
    const UPWARD: u8 = 0b1100_0011;
    const DOWNWARD: u8 = 0b0011_1100;
    let uses = |row: usize, codes: u8| {
        table.row(row).iter().any(|&value| bits(value).is_some_and(|bits| bits & codes != 0))
    };
    let is_top = |&row: &usize| {
        table.follows_gap(row)
            && (!uses(row - 1, DOWNWARD) || !uses(row, UPWARD))
            && uses(row - 1, UPWARD)
            && (uses(row, DOWNWARD) || split::is_axis(table.row(row)))
    };
    let cuts: Vec<usize> = (1..table.height()).filter(is_top).collect();
    table.cut(&cuts).into_iter().map(|table| read_one(table, hints)).collect()
}

fn read_one(mut table: Table, hints: &Hints) -> Result<Reading> {
    let mut notes = margins::strip(&mut table)?;
    // A spreadsheet saves 02 as 2. An open tour has only two squares with a single code.
    let is_single = |value: i32| (1..8).contains(&value);
    if table.values.iter().all(|&value| value < PADDED)
        && table.values.iter().filter(|&&value| is_single(value)).nth(2).is_some()
    {
        table
            .values
            .iter_mut()
            .filter(|value| is_single(**value))
            .for_each(|value| *value += PADDED);
        notes.push("a single digit is read as two codes that have lost a leading 0".into());
    }
    hints.budget.check()?;
    for (at, value) in table.values.iter_mut().enumerate() {
        if let Some(number) = plain(*value) {
            *value = i32::from(bits(*value).with_context(|| {
                format!(
                    "line {}: {number} is not a square's move codes, 0 to 7",
                    table.lines.of(at)
                )
            })?);
        }
    }
    let width = table.usual_width();
    let mut reading = from_bits(table.values, width, table.lines, hints)?;
    reading.understood = "a grid of move codes, top row first".into();
    reading.notes = notes;
    Ok(reading)
}

/// Reads one character for each square, top row first: for codes a < b, the one at 8a + b.
pub fn read_packed(text: &str, width: usize, line: u32, hints: &Hints) -> Result<Reading> {
    if width == 0 || text.is_empty() || !text.len().is_multiple_of(width) {
        bail!(
            "line {line}: \"cells\" has {} characters, which make no rows of {width}",
            text.len()
        );
    }
    let mut values_of = [None; 128];
    for (index, &mark) in PACKED.iter().enumerate() {
        values_of[usize::from(mark)] = Some(1 << (index / 8) | 1 << (index % 8));
    }
    values_of[usize::from(b'.')] = Some(HOLE);
    let value = |(at, mark): (usize, char)| {
        let value = values_of.get(mark as usize).copied().flatten();
        value.with_context(|| format!("line {line}: character {} of \"cells\" is {mark:?}", at + 1))
    };
    let values = text.char_indices().map(value).collect::<Result<_>>()?;
    let mut reading = from_bits(values, width, Lines::single(line), hints)?;
    reading.understood = "move codes packed in one character a square, top row first".into();
    Ok(reading)
}

/// Reads code bits, or `HOLE`, for each square from the top row.
pub fn from_bits(
    mut values: Vec<i32>,
    width: usize,
    lines: Lines,
    hints: &Hints,
) -> Result<Reading> {
    let board = margins::board(&mut values, width, hints.board.as_ref())?;
    let codes: Vec<u8> = values.iter().map(|&value| value.max(0) as u8).collect();
    let unanswered = |leaper: Leaper| {
        let sample = board.cells().take(SAMPLE);
        let moves =
            sample.flat_map(|cell| codes_in(codes[board.index(cell)]).map(move |c| (cell, c)));
        let faults = moves.filter(|&(cell, code)| {
            let other = cell.shifted(leaper.step(code));
            !board.contains(other) || codes[board.index(other)] >> opposite(code) & 1 == 0
        });
        faults.count()
    };
    let guess = || {
        let steps =
            (2..=MAX_GUESSED_STEP).flat_map(|long| (1..long).map(move |short| (short, long)));
        let leapers = steps.filter_map(|(short, long)| Leaper::new(short, long).ok());
        let is_knight = unanswered(Leaper::KNIGHT) == 0;
        leapers.take_while(|_| !is_knight).min_by_key(|&leaper| unanswered(leaper))
    };
    let leaper = hints.leaper.or_else(guess).unwrap_or_default();
    Ok(Reading::new(Form::Codes, board, leaper, Moves::Codes(codes), lines))
}
