//! The claim `family`: a band of a tour can be repeated any number of times, at a known cost.
//!
//! `models/families.md` proves that the finitely many checks made here are enough.

mod chain;
mod member;
mod theorem;

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Cell, Codes, Grid, Leaper};
use crate::checker::problems::cover::{self, Cover, Objective, Shape};
use crate::checker::syntax::json::Object;
use crate::checker::theorems::family::member::Family;
pub(crate) use crate::checker::theorems::family::theorem::{Theorem, for_every_even_size};
use crate::checker::watch::{Stop, Watch};
use crate::checker::wording::Statement;

const LARGEST_BASE: usize = 1000;
/// Members up to this t are walked whatever it costs, before the answer "undecided".
const ALWAYS_WALKED: isize = 16;
/// The edges that may be walked for a proof, and in search of a failure when there can be none.
const EDGES_FOR_A_PROOF: isize = 500_000_000;
const EDGES_FOR_A_SEARCH: isize = 20_000_000;

/// What is known of the boards that a base and a band generate.
pub(crate) enum Examination {
    /// Every member is a closed tour, which follows from those up to `walked` being so.
    Proved { theorem: Theorem, walked: isize },
    /// The least size that is no closed tour.
    Fails { size: isize, cause: String },
    /// The members up to the size `walked` are closed tours.
    Undecided { walked: isize, cause: &'static str },
}

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let keys = ["kind", "problem", "band", "period", "value", "growth", "acceleration", "answer"];
    let claim = Object::new(claim, &keys)?;
    let cover = claim.read("problem", |value| cover::read(value, watch))?;
    let Cover { board, leaper, shape, objective, symmetry, straight_depth, start, fixed, .. } =
        &cover;
    require!(
        board.width() == board.height() && board.cell_count() == board.area(),
        "the base of a family must be a square board without holes"
    );
    require!(
        leaper.leap() == (1, 2) && *shape == Shape::Closed && *objective != Objective::None,
        "the base of a family must be a closed knight's tour, with turns or crossings counted"
    );
    require!(
        symmetry.is_none() && straight_depth.is_none() && start.is_none() && fixed.is_none(),
        "the problem of a family takes no restrictions"
    );
    let acceleration = claim.optional("acceleration")?.unwrap_or(0);
    let claimed: [i64; 3] = [claim.get("value")?, claim.get("growth")?, acceleration];
    let base = claim.read("answer", |answer| cover.solution(answer, watch))?;
    let (band, period) = (claim.get("band")?, claim.get("period")?);
    let size = board.width().cast_unsigned();
    match examine_until(size, base.codes(), (band, period), *objective, watch.stop)? {
        Examination::Proved { theorem, .. } => {
            let found = [theorem.value, theorem.growth, theorem.acceleration];
            require!(
                claimed == found,
                "the claimed value, growth and acceleration are {claimed:?}, not {found:?}"
            );
            Ok(theorem.statement())
        }
        Examination::Fails { size, cause } => {
            Err(Fault::rejected(format_args!("the family fails at n = {size}: {cause}")))
        }
        Examination::Undecided { cause, .. } => {
            Err(Fault::rejected(format_args!("the family is not proved: {cause}")))
        }
    }
}

/// Judges the family of a square base, given as knight's codes row by row from the bottom, and a
/// band as (first column, period).
pub(crate) fn examine_until(
    size: usize,
    codes: &[Codes],
    (band, period): (usize, usize),
    objective: Objective,
    stop: Stop,
) -> Result<Examination> {
    let watch = &Watch::new(stop);
    limit("columns in the base of a family", size, LARGEST_BASE)?;
    if period == 0 || band.saturating_add(period) > size {
        return Err(Fault::unreadable(format_args!(
            "a band of {period} columns from column {band} is empty or leaves the board, \
             whose columns are 0 to {}",
            size.saturating_sub(1)
        )));
    }
    let (board, knight) = (Board::new(size, size, Vec::new())?, Leaper::new(1, 2)?);
    let base = Grid::new(&board, &knight, codes.to_vec(), watch)?;
    let [size, band, period] = [size, band, period].map(usize::cast_signed);
    let fails = |size, cause| Ok(Examination::Fails { size, cause });
    if let Some(cell) = board.cells().find(|&cell| base.at(cell).count_ones() != 2) {
        return fails(size, format!("square {cell} does not have two moves"));
    }
    let pieces = base.pieces(watch)?;
    if pieces != 1 {
        return fails(size, format!("the moves form {pieces} cycles"));
    }
    if period % 2 == 1 {
        return fails(size + period, "a board of odd size has no closed tour".to_owned());
    }
    let family = Family::new(knight, size, codes.to_vec(), band, period);
    if let Some((has, code, lacks)) = family.broken_seam() {
        let cause = format!(
            "the band does not repeat: square {has} has move {code} across one edge of the band, \
             and square {lacks} has no such move across the other"
        );
        return fails(size + period, cause);
    }
    walk_members(&family, objective, watch)
}

/// Walks members 0, 1, 2, ... until enough of them are tours to show that all are, or one is not.
/// The seams must match.
fn walk_members(family: &Family, objective: Objective, watch: &Watch) -> Result<Examination> {
    let needed = chain::last_needed(family, watch);
    let mut edges_left = if needed.is_some() { EDGES_FOR_A_PROOF } else { EDGES_FOR_A_SEARCH };
    let mut t = 0;
    loop {
        watch.ask()?;
        let member = family.member(t);
        let (size, (cells, edges)) = (member.size, member.first_cycle(watch)?);
        if cells != size * size {
            let cause =
                format!("the cycle through (0, 0) has {cells} of the {} cells", size * size);
            return Ok(Examination::Fails { size, cause });
        }
        if needed == Some(t) {
            return Ok(Examination::Proved {
                theorem: theorem(family, objective, watch)?,
                walked: size,
            });
        }
        edges_left -= edges;
        if edges_left < 0 && t >= ALWAYS_WALKED {
            let cause = match family.slope {
                Some(_) => "the argument needs more sizes walked than the limit allows",
                None => {
                    "the argument needs the cells that are in both the band's columns and its rows \
                     to be all 04 or 37, or all 15 or 26"
                }
            };
            return Ok(Examination::Undecided { walked: size, cause });
        }
        t += 1;
    }
}

/// By Lemma 1, three members give the cost of all.
fn theorem(family: &Family, objective: Objective, watch: &Watch) -> Result<Theorem> {
    let cost = |t| -> Result<i64> {
        let member = family.member(t);
        let board =
            Board::new(member.size.cast_unsigned(), member.size.cast_unsigned(), Vec::new())?;
        let codes = board.cells().map(|cell: Cell| member.word(cell)).collect();
        let grid = Grid::new(&board, &family.knight, codes, watch)?;
        objective.cost(&grid, watch)
    };
    let costs = [cost(0)?, cost(1)?, cost(2)?];
    Ok(Theorem {
        size: family.size as i64,
        band: family.band as i64,
        period: family.period as i64,
        objective,
        value: costs[0],
        growth: costs[1] - costs[0],
        acceleration: costs[2] - 2 * costs[1] + costs[0],
    })
}
