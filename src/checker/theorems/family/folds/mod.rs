//! The claim `folds`: a tour can be pulled apart along the edges of a layout and filled in, any number
//! of times, and each time gains as many crossings.
//!
//! `models/folds.md` proves that the finitely many checks made here are enough.

mod folding;
mod sample;

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Codes, Grid, Leaper};
use crate::checker::problems::cover::{self, Objective, Shape};
use crate::checker::syntax::json::Object;
pub(crate) use crate::checker::theorems::family::folds::folding::{Folding, Place};
use crate::checker::theorems::family::folds::sample::Sample;
use crate::checker::theorems::family::reduction::{Doubt, Effort};
use crate::checker::theorems::family::{
    Examination, LARGEST_BASE, SPLITS_LATER, Starts, TOO_MANY_SIZES, Theorem, UNFINISHED,
    expect_base,
};
use crate::checker::watch::{Stop, Watch};
use crate::checker::wording::Statement;

/// Most families that fail do so before this member, and few have a typical one before it.
const FIRST_SAMPLE: isize = 4;
const LARGEST_SAMPLE: isize = 1500;
/// The cells that may be walked for a proof, and in search of a failure when there can be none.
const CELLS_FOR_A_PROOF: isize = 200_000_000;
const CELLS_FOR_A_SEARCH: isize = 20_000_000;

const NO_SAMPLE: &str = "no member within the limit is large enough to stand for the later ones";

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let keys = ["kind", "problem", "period", "layout", "value", "growth", "answer"];
    let claim = Object::new(claim, &keys)?;
    let cover = claim.read("problem", |value| cover::read(value, watch))?;
    expect_base(&cover)?;
    require!(
        (cover.shape, cover.objective) == (Shape::Closed, Objective::Crossings),
        "the base of a folded family must be a closed tour, with crossings counted"
    );
    let claimed: [i64; 2] = [claim.get("value")?, claim.get("growth")?];
    let base = claim.read("answer", |answer| cover.solution(answer, watch))?;
    let (size, period) = (cover.board.width(), claim.get("period")?);
    let folding = claim.read("layout", |layout| Folding::read(layout, size, period))?;
    let theorem = examine_until(&folding, base.codes(), watch.stop)?.theorem()?;
    let found = [theorem.value, theorem.growth];
    require!(claimed == found, "the claimed value and growth are {claimed:?}, not {found:?}");
    Ok(theorem.statement())
}

/// Walks members 0, 1, 2, ... until enough of them are tours to show that all are, or one is not. The
/// base is given as knight's codes, row by row from the bottom.
pub(crate) fn examine_until(folding: &Folding, base: &[Codes], stop: Stop) -> Result<Examination> {
    let (watch, knight) = (&Watch::new(stop), &Leaper::new(1, 2)?);
    limit("columns in the base of a family", folding.size.cast_unsigned(), LARGEST_BASE)?;
    folding.expect_margins()?;
    let (mut counts, mut sampled, mut needed) = (Vec::new(), None, None);
    let (mut cells_left, mut cause) = (CELLS_FOR_A_PROOF, NO_SAMPLE);
    let mut t = 0;
    loop {
        let size = folding.size + folding.period * t;
        let board = Board::new(size.cast_unsigned(), size.cast_unsigned(), Vec::new())?;
        let grid = match one_tour(&board, knight, folding.words(t, base, stop)?, watch) {
            Err(fault) if fault.is_rejected() => {
                return Ok(Examination::Fails { size, cause: fault.to_string() });
            }
            other => other?,
        };
        // From a typical member on the count is affine, so the member after it is the last to count.
        if sampled.is_none_or(|sampled| t == sampled + 1) {
            counts.push(Objective::Crossings.cost(&grid, watch)?);
        }
        if let [.., first, second, third] = counts[..]
            && third - second != second - first
        {
            let cause = format!(
                "the last three counts of crossings, {first}, {second} and {third}, do not rise evenly"
            );
            return Ok(Examination::Fails { size, cause });
        }
        if sampled.is_none() && t >= FIRST_SAMPLE {
            if size > LARGEST_SAMPLE {
                return Ok(Examination::Undecided { walked: size, cause });
            }
            let sample = Sample { folding, t, places: folding.places(t).collect(), grid: &grid };
            if sample.is_typical(watch)? {
                sampled = Some(t);
                (needed, cells_left, cause) =
                    match sample.last_needed(&Effort { watch, spent: 0.into() }) {
                        Ok(last) => (Some(last.max(t + 1)), cells_left, TOO_MANY_SIZES),
                        Err(Doubt::Splits) => (None, cells_left, SPLITS_LATER),
                        Err(Doubt::Unfinished) => (None, CELLS_FOR_A_SEARCH, UNFINISHED),
                        Err(Doubt::Stopped(fault)) => return Err(fault),
                    };
            }
        }
        if needed == Some(t) {
            return Ok(Examination::Proved { theorem: theorem(folding, &counts), walked: size });
        }
        cells_left -= size * size;
        if cells_left < 0 {
            return Ok(Examination::Undecided { walked: size, cause });
        }
        t += 1;
    }
}

fn one_tour<'a>(
    board: &'a Board,
    knight: &'a Leaper,
    words: Vec<Codes>,
    watch: &Watch,
) -> Result<Grid<'a>> {
    let grid = Grid::new(board, knight, words, watch)?;
    if let Some(cell) = board.cells().find(|&cell| grid.at(cell).count_ones() != 2) {
        return Err(Fault::rejected(format_args!("square {cell} does not have two moves")));
    }
    let cycles = grid.pieces(watch)?;
    require!(cycles == 1, "the moves form {cycles} cycles");
    Ok(grid)
}

fn theorem(folding: &Folding, counts: &[i64]) -> Theorem {
    Theorem {
        size: folding.size as i64,
        starts: Starts::default(),
        period: folding.period as i64,
        shape: Shape::Closed,
        objective: Objective::Crossings,
        value: counts[0],
        growth: counts[1] - counts[0],
        acceleration: 0,
    }
}
