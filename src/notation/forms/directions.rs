//! A grid in which each square holds one digit, for the move out of it. Authors number the eight
//! directions as they please, so the usual numberings are tried.

use anyhow::Result;

use super::cell_numbers::place;
use super::successors::directed;
use crate::checker::audit::Square;
use crate::notation::fit::{Piece, SAMPLE};
use crate::notation::reading::Clues;
use crate::notation::text::{Gap, PADDED, Table, plain};
use crate::notation::{Form, Reading};

/// Round the compass from any direction, either way; or sorted by either axis and then the other.
fn numberings(compass: [Square; 8]) -> impl Iterator<Item = [Square; 8]> {
    let round = (0..16).map(move |way| {
        std::array::from_fn(|at| compass[(way + at * if way < 8 { 1 } else { 7 }) % 8])
    });
    round.chain((0..8).map(move |way: usize| {
        let (mut steps, sign) = (compass, |bit: usize| if way & bit == 0 { 1 } else { -1 });
        steps.sort_by_key(|step| (sign(2) * step[way % 2], sign(4) * step[1 - way % 2]));
        steps
    }))
}

/// The digits of rows that were read as one number each, with any leading zeros that they had.
fn spread(table: &Table) -> Option<Table> {
    let width = table.numbers().max().filter(|&highest| highest >= 100)?.ilog10() + 1;
    let mut digits = Table::default();
    for (row, &value) in table.values.iter().enumerate() {
        let number = plain(value).filter(|&n| value >= PADDED || n >= 10_i32.pow(width - 1))?;
        digits.part(table.gap(row));
        (0..width)
            .rev()
            .for_each(|place| digits.push(number / 10_i32.pow(place) % 10, table.line(row)));
        digits.end_row();
    }
    Some(digits)
}

pub fn offer(table: &Table, clues: &Clues) -> Result<Vec<Reading>> {
    let digits =
        if table.width() == Some(1) && table.height() <= SAMPLE { spread(table) } else { None };
    let table = digits.as_ref().unwrap_or(table);
    let is_digits = table.height() >= 3
        && 2 * table.numbers().count() > table.values.len()
        && table.numbers().all(|digit| (-1..10).contains(&digit));
    let Some(width) = table.width().filter(|&width| is_digits && width >= 3) else {
        return Ok(Vec::new());
    };
    let leaper = clues.hints.leaper.or(clues.leaper).unwrap_or_default();
    let compass = std::array::from_fn(|code| leaper.step(code as u8)).map(|(x, y)| [x, -y]);
    let moves = |steps: [Square; 8], base: i32| {
        table.values.iter().enumerate().filter_map(move |(at, &value)| {
            let ([x, row], [dx, dy]) =
                (place(at as i32, width), *steps.get(usize::try_from(plain(value)? - base).ok()?)?);
            Some((at, [x + dx, row + dy]))
        })
    };
    // The right numbering sends the squares to different squares of the board.
    let reached = |&(steps, base): &([Square; 8], i32)| {
        let is_inside =
            |&[x, row]: &Square| (x as usize) < width && (row as usize) < table.height();
        let mut squares: Vec<Square> =
            moves(steps, base).take(SAMPLE).map(|(_, to)| to).filter(is_inside).collect();
        squares.sort_unstable();
        squares.dedup();
        squares.len()
    };
    let ways = numberings(compass).flat_map(|steps| [(steps, 0), (steps, 1)]);
    let fits = |way: &_| {
        clues.hints.from.is_some() || 8 * reached(way) >= 7 * table.numbers().take(SAMPLE).count()
    };
    let Some((steps, base)) = ways.max_by_key(reached).filter(fits) else { return Ok(Vec::new()) };
    // Boards that a gap parts and no move joins are several.
    let is_crossed = |row: usize| {
        moves(steps, base).any(|(at, [_, to])| (at / width < row) != (to < row as i32))
    };
    if (1..table.height())
        .filter(|&row| table.gap(row) >= Gap::Space)
        .take(8)
        .any(|row| !is_crossed(row))
    {
        return Ok(Vec::new());
    }
    let piece = Piece::of(
        moves(steps, base).map(|(at, to)| [place(at as i32, width), to]),
        &Clues { leaper: Some(leaper), ..*clues },
    );
    let mut reading =
        directed(&table.values, width, moves(steps, base), &table.lines, piece, clues)?;
    let key: Vec<String> =
        (base..).zip(steps).map(|(digit, [x, y])| format!("{digit} = ({x},{})", -y)).collect();
    reading.understood = "a digit for the move out of each square, top row first".into();
    reading.notes.push(format!("with y up, the digits are read as {}", key.join(", ")));
    Ok(vec![Reading { form: Form::Directions, is_upright: true, ..reading }])
}
