//! The claim `family`: bands of a tour or 2-factor can be repeated any number of times, at a known
//! cost.
//!
//! `models/families.md` proves that the finitely many checks made here are enough.

mod bundle;
pub(crate) mod folds;
mod member;
mod reduction;
mod ring;
mod theorem;

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::geometry::{Board, Cell, Codes, Grid, Leaper};
use crate::checker::problems::cover::{self, Cover, Objective, Shape};
use crate::checker::syntax::json::Object;
use crate::checker::theorems::family::member::Family;
use crate::checker::theorems::family::reduction::{Doubt, Effort};
pub(crate) use crate::checker::theorems::family::theorem::{Starts, Theorem, for_every_even_size};
use crate::checker::watch::{Stop, Watch};
use crate::checker::wording::Statement;

const LARGEST_BASE: usize = 1000;
/// Most families that fail do so among so many members, which are quicker to walk than to reduce.
const WALKED_FIRST: isize = 4;
/// Members up to this t are walked whatever it costs, before the answer "undecided".
const ALWAYS_WALKED: isize = 16;
/// The edges that may be walked for a proof, and in search of a failure when there can be none.
const EDGES_FOR_A_PROOF: isize = 500_000_000;
const EDGES_FOR_A_SEARCH: isize = 20_000_000;

const TOO_MANY_SIZES: &str = "the argument needs more sizes walked than the limit allows";
const SPLITS_LATER: &str = "the argument finds that some size beyond those walked is no tour";
const UNFINISHED: &str = "the argument does not end within its limits, as can happen if paths \
                          change direction at every side";
const TURNS_INSIDE: &str = "the argument needs a cell to be straight if its column and its row both \
                            lie in or between the bands";

/// What is known of the boards that a base and its bands generate.
pub(crate) enum Examination {
    /// Every member has the shape. Those up to the size `walked` were looked at one by one.
    Proved { theorem: Theorem, walked: isize },
    /// The least size that does not have the shape.
    Fails { size: isize, cause: String },
    /// The members up to the size `walked` are closed tours.
    Undecided { walked: isize, cause: &'static str },
}

impl Examination {
    /// What was proved, or else the fault that rejects the claim.
    fn theorem(self) -> Result<Theorem> {
        match self {
            Self::Proved { theorem, .. } => Ok(theorem),
            Self::Fails { size, cause } => {
                Err(Fault::rejected(format_args!("the family fails at n = {size}: {cause}")))
            }
            Self::Undecided { cause, .. } => {
                Err(Fault::rejected(format_args!("the family is not proved: {cause}")))
            }
        }
    }
}

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let keys =
        ["kind", "problem", "band", "bands", "period", "value", "growth", "acceleration", "answer"];
    let claim = Object::new(claim, &keys)?;
    let cover = claim.read("problem", |value| cover::read(value, watch))?;
    expect_base(&cover)?;
    let acceleration = claim.optional("acceleration")?.unwrap_or(0);
    let claimed: [i64; 3] = [claim.get("value")?, claim.get("growth")?, acceleration];
    let base = claim.read("answer", |answer| cover.solution(answer, watch))?;
    let bands: Vec<usize> = match (claim.optional("band")?, claim.optional("bands")?) {
        (Some(band), None) => vec![band],
        (None, Some(bands)) => bands,
        _ => return Err(Fault::unreadable("a family has one of the keys `band` and `bands`")),
    };
    let layout = (&bands[..], claim.get("period")?);
    let (size, kind) = (cover.board.width().cast_unsigned(), (cover.shape, cover.objective));
    let theorem = examine_until(size, base.codes(), layout, kind, watch.stop)?.theorem()?;
    let found = [theorem.value, theorem.growth, theorem.acceleration];
    require!(
        claimed == found,
        "the claimed value, growth and acceleration are {claimed:?}, not {found:?}"
    );
    Ok(theorem.statement())
}

fn expect_base(cover: &Cover) -> Result<()> {
    let Cover { board, leaper, shape, objective, symmetry, straight_depth, start, fixed, .. } =
        cover;
    require!(
        board.width() == board.height() && board.cell_count() == board.area(),
        "the base of a family must be a square board without holes"
    );
    require!(
        leaper.leap() == (1, 2) && *shape != Shape::Open && *objective != Objective::None,
        "the base of a family must be a closed knight's tour or a 2-factor, with turns or crossings counted"
    );
    require!(
        symmetry.is_none() && straight_depth.is_none() && start.is_none() && fixed.is_none(),
        "the problem of a family takes no restrictions"
    );
    Ok(())
}

/// The width of each band, if they share the period equally and lie on the board in order.
fn band_width(size: usize, bands: &[usize], period: usize) -> Result<usize> {
    let unreadable = |cause: String| Err(Fault::unreadable(cause));
    let count = bands.len();
    let width = period.checked_div(count).unwrap_or(0);
    if count == 0 || (count > 1 && (width < 2 || width * count != period)) {
        return unreadable(format!(
            "a period of {period} does not make {count} equal bands of at least 2 columns"
        ));
    }
    if let Some(band) = bands.iter().find(|band| width == 0 || band.saturating_add(width) > size) {
        return unreadable(format!(
            "a band of {width} columns from column {band} is empty or leaves the board, \
             whose columns are 0 to {}",
            size.saturating_sub(1)
        ));
    }
    if let Some([left, right]) = bands.windows(2).find(|pair| pair[0] + width > pair[1]) {
        return unreadable(format!(
            "the band of {width} columns from column {left} does not end before column {right}"
        ));
    }
    Ok(width)
}

/// Judges the family of a square base, given as knight's codes row by row from the bottom, with the
/// first column of each band and the period. The shape is not `Open`.
pub(crate) fn examine_until(
    size: usize,
    codes: &[Codes],
    (bands, period): (&[usize], usize),
    (shape, objective): (Shape, Objective),
    stop: Stop,
) -> Result<Examination> {
    let watch = &Watch::new(stop);
    limit("columns in the base of a family", size, LARGEST_BASE)?;
    let width = band_width(size, bands, period)?;
    let (board, knight) = (Board::new(size, size, Vec::new())?, Leaper::new(1, 2)?);
    let base = Grid::new(&board, &knight, codes.to_vec(), watch)?;
    let [size, width, period] = [size, width, period].map(usize::cast_signed);
    let fails = |size, cause| Ok(Examination::Fails { size, cause });
    if let Some(cell) = board.cells().find(|&cell| base.at(cell).count_ones() != 2) {
        return fails(size, format!("square {cell} does not have two moves"));
    }
    let pieces = base.pieces(watch)?;
    if pieces != 1 && shape == Shape::Closed {
        return fails(size, format!("the moves form {pieces} cycles"));
    }
    if period % 2 == 1 {
        let lacked = if shape == Shape::Closed { "closed tour" } else { "2-factor" };
        return fails(size + period, format!("a board of odd size has no {lacked}"));
    }
    let bands = bands.iter().map(|band| band.cast_signed()).collect();
    let family = Family::new(knight, size, codes.to_vec(), bands, width);
    if let Some((has, code, lacks)) = family.broken_seam() {
        let cause = format!(
            "the band does not repeat: square {has} has move {code} across one edge of the band, \
             and square {lacks} has no such move across the other"
        );
        return fails(size + period, cause);
    }
    let proved = |walked| {
        Ok(Examination::Proved { theorem: theorem(&family, (shape, objective), watch)?, walked })
    };
    if shape == Shape::Closed { walk_members(&family, watch, proved) } else { proved(size) }
}

/// Walks members 0, 1, 2, ... until enough of them are tours to show that all are, or one is not.
/// The seams must match.
fn walk_members(
    family: &Family,
    watch: &Watch,
    proved: impl Fn(isize) -> Result<Examination>,
) -> Result<Examination> {
    for t in 0..WALKED_FIRST {
        if let Err(failure) = walk(family, t, watch)? {
            return Ok(failure);
        }
    }
    let effort = Effort { watch, spent: 0.into() };
    let reduced = family.core_depth.map(|depth| ring::last_needed(family, depth, &effort));
    let (needed, mut edges_left, cause) = match reduced {
        Some(Ok(last)) => (Some(last), EDGES_FOR_A_PROOF, TOO_MANY_SIZES),
        Some(Err(Doubt::Splits)) => (None, EDGES_FOR_A_PROOF, SPLITS_LATER),
        Some(Err(Doubt::Unfinished)) => (None, EDGES_FOR_A_SEARCH, UNFINISHED),
        Some(Err(Doubt::Stopped(fault))) => return Err(fault),
        None => (None, EDGES_FOR_A_SEARCH, TURNS_INSIDE),
    };
    let mut t = 0;
    loop {
        let (size, edges) = match walk(family, t, watch)? {
            Ok(walked) => walked,
            Err(failure) => return Ok(failure),
        };
        if needed == Some(t) {
            return proved(size);
        }
        edges_left -= edges;
        if edges_left < 0 && t >= ALWAYS_WALKED {
            return Ok(Examination::Undecided { walked: size, cause });
        }
        t += 1;
    }
}

/// The size of member t and the number of its edges, or how it fails to be one tour.
fn walk(
    family: &Family,
    t: isize,
    watch: &Watch,
) -> Result<std::result::Result<(isize, isize), Examination>> {
    watch.ask()?;
    let member = family.member(t);
    let (size, (cells, edges)) = (member.size, member.first_cycle(watch)?);
    if cells == size * size {
        return Ok(Ok((size, edges)));
    }
    let cause = format!("the cycle through a1 has {cells} of the {} cells", size * size);
    Ok(Err(Examination::Fails { size, cause }))
}

/// By Lemma 1, three members give the cost of all.
fn theorem(
    family: &Family,
    (shape, objective): (Shape, Objective),
    watch: &Watch,
) -> Result<Theorem> {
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
        starts: Starts::at(family.bands.iter().map(|&band| band as i64).collect()),
        period: family.width as i64 * family.bands.len() as i64,
        shape,
        objective,
        value: costs[0],
        growth: costs[1] - costs[0],
        acceleration: costs[2] - 2 * costs[1] + costs[0],
    })
}
