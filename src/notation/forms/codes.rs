//! A grid in which each square holds its move codes.

use anyhow::{Context, Result, bail};

use super::margins;
use crate::board::{Leaper, Shape};
use crate::checker::audit::Moves;
use crate::notation::fit::{self, SAMPLE};
use crate::notation::reading::Clues;
use crate::notation::text::{Gap, HOLE, Lines, PADDED, Table, plain};
use crate::notation::{Form, Reading};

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

/// Whether most values are two different codes, as few visit numbers are.
fn is_mostly_codes(table: &Table, clues: &Clues) -> bool {
    let sample = table.numbers().take(SAMPLE);
    let codes =
        sample.clone().filter(|&n| (0..78).contains(&n) && n % 10 < 8 && (n < 10 || n % 11 != 0));
    let is_varied = clues.leaper.or(clues.hints.leaper).is_some() || sample.clone().any(|n| n > 10);
    clues.hints.from.is_some() || (is_varied && 4 * codes.count() >= 3 * sample.count())
}

/// Whether no move joins two rows, though each has moves away from the other.
pub fn are_apart(
    upper: impl Iterator<Item = u8>,
    lower: impl Iterator<Item = u8>,
    leaper: Leaper,
) -> bool {
    let going = |sign: i32| {
        leaper
            .codes()
            .filter(|&code| leaper.step(code).1.signum() == sign)
            .fold(0, |all, code| all | 1 << code)
    };
    let (upper, lower) =
        (upper.fold(0, |all, bits| all | bits), lower.fold(0, |all, bits| all | bits));
    upper & going(-1) == 0
        && lower & going(1) == 0
        && upper & going(1) != 0
        && lower & going(-1) != 0
}

/// The rows at which another board starts. With no gap to show it, the rows could also be one
/// 2-factor, so they are left whole if anything says that they are.
pub fn seams(table: &Table, clues: &Clues) -> Vec<usize> {
    if !is_mostly_codes(table, clues) || table.has_squares {
        return Vec::new();
    }
    let size = [table.row(0).len(), table.height()];
    let given = clues.hints.board.as_ref().map(|it| [it.width() as usize, it.height() as usize]);
    let is_whole = match given.or(clues.sides) {
        Some([a, b]) => size == [a, b] || size == [b, a],
        None => size[0] == size[1] || clues.hints.expect == Some(Shape::TwoFactor),
    };
    let leaper = clues.hints.leaper.or(clues.leaper).unwrap_or_default();
    let codes = |row| table.row(row).iter().filter_map(|&value| bits(value));
    let is_seam = |&row: &usize| {
        (!is_whole || table.gap(row) >= Gap::Space) && are_apart(codes(row - 1), codes(row), leaper)
    };
    (1..table.height()).filter(is_seam).collect()
}

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    if !is_mostly_codes(table, clues) || !seams(table, clues).is_empty() {
        return Ok(Vec::new());
    }
    let mut readings = Vec::new();
    for layout in margins::layouts(table)? {
        // A spreadsheet saves 02 as 2. An open tour has only two squares with a single code.
        let values = layout.table.values.iter();
        let has_lost_zeros = values.clone().all(|&value| value < PADDED)
            && values.clone().filter(|value| (1..8).contains(*value)).nth(2).is_some();
        let code = |&value: &i32| match value {
            1..8 if has_lost_zeros => Some(1 | 1 << value),
            _ => plain(value).map_or(Some(HOLE), |_| bits(value).map(i32::from)),
        };
        if let Some(at) = values.clone().position(|value| code(value).is_none()) {
            let (line, number) =
                (layout.table.lines.of(at), plain(layout.table.values[at]).unwrap_or(0));
            if clues.hints.from.is_some()
                || 20 * values.clone().filter(|value| code(value).is_none()).count() <= values.len()
            {
                bail!("line {line}: {number} is not a square's move codes, 0 to 7");
            }
            continue;
        }
        let lines = layout.table.lines.clone();
        let mut reading = from_bits(values.filter_map(code).collect(), layout.width, lines, clues)?;
        reading.understood = "a grid of move codes, top row first".into();
        let lost = "a single digit is read as two codes that have lost a leading 0";
        reading.notes.extend(has_lost_zeros.then(|| lost.into()));
        let touches = "no gap parts it from the rows above; if they are one 2-factor, say --expect two-factor";
        reading.warnings.extend((table.gap(0) == Gap::None).then(|| touches.into()));
        readings.push(layout.noted(reading));
    }
    Ok(readings)
}

/// Reads one character for each square, top row first: for codes a < b, the one at 8a + b.
pub fn read_packed(text: &str, width: usize, line: u32, clues: &Clues) -> Result<Reading> {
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
    let mut reading = from_bits(values, width, Lines::single(line), clues)?;
    reading.understood = "move codes packed in one character a square, top row first".into();
    Ok(reading)
}

/// Reads code bits, or `HOLE`, for each square from the top row.
pub fn from_bits(
    mut values: Vec<i32>,
    width: usize,
    lines: Lines,
    clues: &Clues,
) -> Result<Reading> {
    let board = margins::board(&mut values, width, clues.hints.board.as_ref())?;
    let codes: Vec<u8> = values.iter().map(|&value| value.max(0) as u8).collect();
    let unanswered = |&leaper: &Leaper| fit::unanswered(&board, leaper, &codes, SAMPLE);
    let guess = || {
        let steps =
            (2..=MAX_GUESSED_STEP).flat_map(|long| (1..long).map(move |short| (short, long)));
        let leapers =
            clues.leaper.into_iter().chain(steps.filter_map(|(a, b)| Leaper::new(a, b).ok()));
        leapers
            .clone()
            .find(|leaper| unanswered(leaper) == 0)
            .or_else(|| leapers.min_by_key(unanswered))
    };
    let leaper = clues.hints.leaper.or_else(guess).unwrap_or_default();
    Ok(Reading::new(Form::Codes, board, leaper, Moves::Codes(codes), lines))
}
