//! The judgement on moves that someone says are a tour.
//!
//! Each way of writing moves is traced onto the board, and every flaw on the way is noted. Only
//! moves with no flaw can be a tour, and a [`Grid`], as for any witness, then confirms and counts them.

mod angles;
mod canonical;
mod flaw;
mod input;
mod sums;
mod trace;

use std::collections::BTreeMap;

pub use crate::checker::audit::flaw::{Flaw, FlawKind, MOST_LISTED, Stretch};
pub use crate::checker::audit::input::{Assertion, Input, Moves, Square, UNNUMBERED};
pub use crate::checker::audit::sums::Sums;

use crate::checker::audit::flaw::{Flaws, cell, square};
use crate::checker::audit::trace::Trace;
use crate::checker::fault::Result;
use crate::checker::geometry::{Board, Grid, Leaper, crossings, each_code, opposite};
use crate::checker::watch::{Stop, Watch};

/// What a set of moves is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// One cycle through every cell.
    Closed,
    /// One path through every cell.
    Open,
    /// Two moves at every cell, in more than one cycle.
    TwoFactor,
    /// Anything else.
    Broken,
}

/// What is counted of moves that are not broken.
pub struct Counts {
    pub cycles: u64,
    /// The lowest square and the length of the first cycles.
    pub first_cycles: Vec<(Square, u64)>,
    pub turns: u64,
    /// On a full n x n board.
    pub turns_minus_8n: Option<i64>,
    pub crossings: u64,
    /// The number of cells at which the two moves make each angle, in whole degrees.
    pub angles: BTreeMap<u8, u64>,
    /// The symmetries, other than the identity, that map the moves to themselves.
    pub symmetries: Vec<&'static str>,
    /// The same for two sets of moves exactly if one is the other turned or reflected.
    pub hash: String,
}

/// What the moves are, and their counts or their flaws.
pub struct Judgement {
    pub kind: Kind,
    pub counts: Option<Counts>,
    /// The first flaws, of `flaw_count` in all.
    pub flaws: Vec<Flaw>,
    pub flaw_count: u64,
    /// The first runs of good moves, if the moves came in order.
    pub stretches: Vec<Stretch>,
    /// The legal moves, as code bits row by row from the bottom.
    pub codes: Vec<u8>,
    /// Whether the move that closes the tour was not written, so that a path was given too.
    pub closed_by_inference: bool,
    /// The first and the last square of a sound tour. A closed one has them only if it came in order.
    pub ends: Option<[Square; 2]>,
    /// If the tour is semi-magic.
    pub sums: Option<Sums>,
    /// Whether the moves say which end is the first.
    has_direction: bool,
    /// Whether it is one sound tour whose squares have numbers.
    is_numbered: bool,
    leaper: [u32; 2],
    size: [i64; 2],
    cells: i64,
}

/// Judges the moves, but gives up soon after `stop` returns true.
///
/// # Errors
///
/// If the board or the leaper is impossible, or a table is not the size of the board.
pub fn judge_until(input: &Input, stop: Stop) -> Result<Judgement> {
    let watch = &Watch::new(stop);
    let side = |length: i32| usize::try_from(length).unwrap_or(0);
    let holes = input.holes.iter().copied().map(cell).collect();
    let board = Board::new(side(input.width), side(input.height), holes)?;
    let [a, b] = input.leaper.map(|step| isize::try_from(step).unwrap_or(-1));
    let leaper = Leaper::new(a, b)?;
    let Trace { mut codes, mut flaws, stretches, closed_by_inference, .. } =
        Trace::of(&board, &leaper, input.moves, input.keep_open, watch)?;
    let (mut kind, mut counts) = (Kind::Broken, None);
    if flaws.count == 0 {
        let grid = Grid::new(&board, &leaper, codes, watch)?;
        if let Some((shape, cycles)) = shape(&grid, &mut flaws, watch)? {
            (kind, counts) = (shape, Some(count(&grid, cycles, watch)?));
        }
        codes = grid.codes().to_vec();
    }
    let is_numbered = counts.is_some() && stretches.len() == 1;
    let mut ends = is_numbered.then(|| stretches[0].ends);
    let mut has_direction = is_numbered;
    if kind == Kind::Open && !is_numbered {
        let mut loose = board.cells().filter(|&at| codes[board.index(at)].is_power_of_two());
        ends = loose.next().zip(loose.next()).map(|(one, other)| [one, other].map(square));
        if let (Some(ends), Moves::Edges { edges, is_directed: true }) = (&mut ends, input.moves) {
            ends.sort_by_key(|end| edges.iter().any(|[_, to]| to == end));
            has_direction = true;
        }
    }
    Ok(Judgement {
        ends,
        sums: if is_numbered { Sums::of(&board, input.moves, watch)? } else { None },
        has_direction,
        is_numbered,
        leaper: input.leaper,
        kind,
        counts,
        flaws: flaws.listed,
        flaw_count: flaws.count,
        stretches,
        codes,
        closed_by_inference,
        size: [input.width.into(), input.height.into()],
        cells: board.cell_count() as i64,
    })
}

/// The kind and the number of cycles, or else a flaw.
fn shape(grid: &Grid, flaws: &mut Flaws, watch: &Watch) -> Result<Option<(Kind, u64)>> {
    let ends = || grid.board.cells().filter(|&cell| each_code(grid.at(cell)).nth(1).is_none());
    let pieces = grid.pieces(watch)? as u64;
    Ok(match (ends().count(), pieces) {
        (0, 1) => Some((Kind::Closed, 1)),
        (0, _) => Some((Kind::TwoFactor, pieces)),
        (2, 1) => Some((Kind::Open, 0)),
        (count, _) => {
            let kind = FlawKind::LooseEnds { ends: count as u64, pieces };
            flaws.add(|| Flaw::at(kind, ends().take(MOST_LISTED)));
            None
        }
    })
}

fn count(grid: &Grid, cycles: u64, watch: &Watch) -> Result<Counts> {
    let board = grid.board;
    let turns = grid.turns() as u64;
    let is_square = board.width() == board.height() && board.cell_count() == board.area();
    let (symmetries, hash) = canonical::symmetries_and_hash(grid, watch)?;
    let whole = board.cells().take(1).map(|start| (square(start), board.cell_count() as u64));
    Ok(Counts {
        cycles,
        first_cycles: match cycles {
            0 => Vec::new(),
            1 => whole.collect(),
            _ => first_cycles(grid, watch)?,
        },
        turns,
        turns_minus_8n: is_square.then(|| turns as i64 - 8 * board.width() as i64),
        crossings: crossings::count(grid, watch)?,
        angles: angles::count(grid),
        symmetries,
        hash,
    })
}

/// Every cell of the grid must have two moves.
fn first_cycles(grid: &Grid, watch: &Watch) -> Result<Vec<(Square, u64)>> {
    let board = grid.board;
    let mut seen = vec![false; board.area()];
    let mut cycles = Vec::new();
    for start in board.cells() {
        let (mut at, mut back, mut length) = (start, 0, 0);
        while !std::mem::replace(&mut seen[board.index(at)], true) {
            watch.spend(1)?;
            let code = (grid.at(at) & !back).trailing_zeros() as usize;
            (at, back, length) = (at + grid.leaper.step(code), 1 << opposite(code), length + 1);
        }
        cycles.extend((length > 0).then_some((square(start), length)));
        if cycles.len() == MOST_LISTED {
            break;
        }
    }
    Ok(cycles)
}

impl Judgement {
    /// Whether an assertion is true; `None` if the moves are broken, or lack the order that it needs.
    pub fn holds(&self, assertion: Assertion) -> Option<bool> {
        let [width, height] = self.size;
        let counts = self.counts.as_ref();
        let equals = |found: u64, claimed: i64| u64::try_from(claimed) == Ok(found);
        let sums = self.is_numbered.then_some(self.sums);
        Some(match assertion {
            Assertion::Leaper(leaper) => leaper == self.leaper,
            Assertion::Start(at) | Assertion::End(at) if !self.has_direction => {
                self.ends?.contains(&at)
            }
            Assertion::Start(at) => self.ends?[0] == at,
            Assertion::End(at) => {
                self.ends?[1] == at || (self.kind == Kind::Closed && self.ends?[0] == at)
            }
            Assertion::SemiMagic => sums?.is_some(),
            Assertion::Magic => sums?.is_some_and(Sums::is_magic),
            Assertion::Sum(sum) => {
                sums?.is_some_and(|it| equals(it.row, sum) || equals(it.column, sum))
            }
            Assertion::Board(size) => size == [width, height],
            Assertion::Sides(sides) => sides == [width, height] || sides == [height, width],
            Assertion::Cells(cells) => cells == self.cells,
            Assertion::Closed => counts?.cycles == 1,
            Assertion::Open => counts?.cycles == 0 || self.closed_by_inference,
            Assertion::TwoFactor => counts?.cycles > 0,
            Assertion::Cycles(claimed) => equals(counts?.cycles, claimed),
            Assertion::Turns(claimed) => equals(counts?.turns, claimed),
            Assertion::TurnsMinus8n(claimed) => counts?.turns_minus_8n == Some(claimed),
            Assertion::Crossings(claimed) => equals(counts?.crossings, claimed),
        })
    }
}
