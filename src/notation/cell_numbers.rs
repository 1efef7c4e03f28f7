//! A list of cells by their numbers, and how to tell it from a grid of visit numbers.

use anyhow::{Result, bail};

use super::fit::{Fit, SAMPLE};
use super::grid::{self, LaidOut, Lowest};
use super::split::filled;
use super::text::{BLANK, Table, plain};
use super::{Form, Hints, Reading, routes};
use crate::board::{Cell, Leaper};

/// Where no divisor of the count will do, as for a partial path, every width up to this is tried.
const MAX_GUESSED_WIDTH: usize = 64;

#[derive(Clone, Copy)]
struct Candidate {
    is_grid: bool,
    width: usize,
    fit: Fit,
}

/// The numbers of a list, and the lowest that a cell can have.
struct List {
    sample: Vec<i32>,
    base: i32,
    span: usize,
    is_sparse: bool,
}

impl List {
    fn of(table: &Table) -> Self {
        let cells = table.numbers().filter(|&number| number >= 0);
        let (low, high) = cells.clone().fold((1, 0), |(low, high), n| (n.min(low), n.max(high)));
        let span = (high - low + 1) as usize;
        let is_sparse = span > 2 * table.values.len();
        Self { sample: cells.take(SAMPLE).collect(), base: low, span, is_sparse }
    }

    /// As (row, column).
    fn place(&self, number: i32, width: usize) -> [i32; 2] {
        [
            (number - self.base).div_euclid(width as i32),
            (number - self.base).rem_euclid(width as i32),
        ]
    }

    fn candidate(&self, width: usize, hints: &Hints) -> Candidate {
        let cells = self.sample.iter().map(|&number| Cell::from(self.place(number, width)));
        // Any few numbers in step are a route of some leaper on some board.
        let leaper = hints.leaper.or(self.is_sparse.then_some(Leaper::KNIGHT));
        Candidate { is_grid: false, width, fit: Fit::of_route(cells, leaper) }
    }
}

/// The widths of the boards that have this many squares, or only the width that was given.
fn widths(area: usize, hints: &Hints) -> Vec<usize> {
    if let Some(board) = &hints.board {
        return vec![board.width() as usize];
    }
    let small = (2..=area.isqrt()).filter(|side| area.is_multiple_of(*side));
    let mut widths: Vec<usize> = small.flat_map(|side| [side, area / side]).collect();
    widths.dedup();
    widths
}

fn best(candidates: &[Candidate]) -> Option<Candidate> {
    candidates.iter().rev().copied().max_by(|a, b| a.fit.score.total_cmp(&b.fit.score))
}

/// Reads a table whose numbers are visit numbers or else cell numbers.
pub fn grid_or_list(mut table: Table, hints: &Hints) -> Result<Reading> {
    let wants_list = matches!(hints.from, Some(Form::CellNumbers | Form::Tsplib));
    let has_rows = !wants_list && table.height() > 1 && table.rows().any(|row| filled(row) > 1);
    // Spares the largest files from being copied, and from trying every other width.
    if let Some(width) = table.width().filter(|_| has_rows && table.values.len() > SAMPLE)
        && Lowest::of(&table.values).fit(width, hints.leaper).is_perfect()
    {
        return LaidOut::strip(table, hints)?.read(hints);
    }
    hints.budget.check()?;
    let laid_out = has_rows.then(|| LaidOut::strip(table.clone(), hints));
    table.retain(|_, _, value| value != BLANK);
    let (list, lowest) = (List::of(&table), Lowest::of(&table.values));
    hints.budget.check()?;
    let mut candidates =
        if hints.from == Some(Form::Grid) { Vec::new() } else { lists(&list, hints) };
    let as_list = best(&candidates).map_or(0.0, |best| best.fit.score);
    if !wants_list {
        candidates.extend(grids(&table, &lowest, hints));
    }
    let rival = best(&candidates).map_or(0.0, |best| best.fit.score);
    match laid_out {
        Some(Ok(laid_out)) if rival <= laid_out.score.max(0.5) => {
            let mut reading = laid_out.read(hints)?;
            let note =
                "as cell numbers it is a walk too; for that reading, say --from cell-numbers";
            reading.notes.extend((as_list >= 1.0).then(|| note.into()));
            return Ok(reading);
        }
        // Rows of different lengths are a slip in a grid, unless they only wrap a list.
        Some(Err(error)) if as_list <= 0.5 && rival < 1.0 => return Err(error),
        _ => {}
    }
    hints.budget.check()?;
    let chosen = decide(&table, &list, candidates, hints)?;
    if chosen.is_grid {
        let mut reading = grid::read(table, chosen.width, &lowest, hints)?;
        reading.notes.push(format!("the numbers are cut into rows of {}", chosen.width));
        return Ok(reading);
    }
    read_list(table, &list, chosen.width, hints)
}

/// The readings of a table as cell numbers.
fn lists(list: &List, hints: &Hints) -> Vec<Candidate> {
    let candidate = |width| list.candidate(width, hints);
    let mut candidates: Vec<Candidate> =
        widths(list.span, hints).into_iter().map(candidate).collect();
    if hints.board.is_none() && best(&candidates).is_none_or(|best| best.fit.score < 0.9) {
        let others =
            (3..=MAX_GUESSED_WIDTH.min(list.span)).filter(|&w| !list.span.is_multiple_of(w));
        candidates.extend(best(&others.map(candidate).collect::<Vec<_>>()));
    }
    candidates
}

/// The readings of a table as a grid that has lost its rows.
fn grids(table: &Table, lowest: &Lowest, hints: &Hints) -> Vec<Candidate> {
    let area = table.values.len();
    let whole = widths(area, hints).into_iter().filter(|width| area.is_multiple_of(*width));
    whole
        .map(|width| Candidate { is_grid: true, width, fit: lowest.fit(width, hints.leaper) })
        .collect()
}

fn decide(
    table: &Table,
    list: &List,
    mut candidates: Vec<Candidate>,
    hints: &Hints,
) -> Result<Candidate> {
    let (line, count) = (table.first_line(), table.values.len());
    let Some(chosen) = best(&candidates).filter(|best| best.fit.score > 0.5 && count > 3) else {
        // With the board known, a list of wild moves is a broken tour and no mystery.
        let side = list.span.isqrt();
        let is_square = side > 2 && side * side == list.span && count.abs_diff(list.span) <= 1;
        let known = |candidate: &&Candidate| {
            hints.board.is_some() || (is_square && candidate.width == side)
        };
        match candidates.iter().find(known) {
            Some(&candidate) => return Ok(candidate),
            None => bail!(
                "line {line}: no board makes its numbers a walk; if they are cell numbers, \
                 give --board"
            ),
        }
    };
    candidates.retain(|candidate| candidate.fit.is_perfect());
    let is_stated = |c: &Candidate| hints.sides.is_some_and(|sides| sides[0] == c.width);
    if candidates.iter().any(is_stated) {
        candidates.retain(is_stated);
    }
    if let [first, second, ..] = candidates[..] {
        // A list and a grid of one width that are both tours differ only in where they start.
        if first.width != second.width && list.span == count {
            let name = |c: Candidate| {
                let from = if c.is_grid { "grid" } else { "cell-numbers" };
                format!("--from {from} --board {}x{}", c.width, count / c.width)
            };
            bail!("line {line}: there are two readings; say {} or {}", name(first), name(second));
        }
    }
    Ok(candidates.first().copied().unwrap_or(chosen))
}

fn read_list(mut table: Table, list: &List, width: usize, hints: &Hints) -> Result<Reading> {
    // A last -1 ends the list, as in TSPLIB.
    let count = table.values.len();
    let mut at = 0;
    table.retain(|_, _, value| {
        at += 1;
        plain(value).is_some() && (at < count || value != -1)
    });
    let height = hints.board.as_ref().map_or(list.span.div_ceil(width), |b| b.height() as usize);
    let square = |number| {
        let [row, column] = list.place(number, width);
        [column, (height as i32 - 1).saturating_sub(row)]
    };
    let route = routes::Route {
        squares: table.numbers().map(square).collect(),
        gaps: table.gaps.iter().map(|&gap| gap as usize).collect(),
        lines: table.lines,
    };
    hints.budget.check()?;
    let mut reading = route.on([width, height], Form::CellNumbers, hints)?;
    let order = format!("cell numbers from {}, row by row from the top left", list.base);
    reading.understood.insert_str(0, &order);
    Ok(reading)
}
