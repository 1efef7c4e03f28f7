//! The best known tours and bounds, read from the certificates that are built into the program.
//!
//! Each call verifies the claims that its answer rests on, and no others.

mod board;
mod crossing_bounds;
mod families;
mod formula;
pub mod library;
mod overview;
pub mod published;
mod start;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub use board::{AllSizesRecord, Bounds, Record, all_sizes};
pub use crossing_bounds::{CrossingBoundRecord, crossing_bounds};
pub use families::{Construction, ProvedFamily, constructions, families_in};
use families::{is_in_folder, stored_families};
pub use formula::{Checking, FormulaRecord, formula_records};
pub use overview::Overview;
use published::Step;
pub use start::{has_formula, with_records_for};

use crate::board::{Board, Cover, Leaper, Shape};
use crate::checker::Statement;
use crate::engine::budget::Budget;
use crate::engine::store::Problem;
use crate::topics::families::{BaseClaim, Family};
use crate::topics::tours::Objective;
use library::BuiltIn;

/// Whether the n x n board has a closed knight's tour, by Schwenk's theorem.
const fn has_tour(size: usize) -> bool {
    size >= 6 && size.is_multiple_of(2)
}

/// The keys of a problem that say which records it bears on.
#[derive(PartialEq, Deserialize)]
struct Topic {
    board: Board,
    leaper: Leaper,
    shape: Shape,
    objective: Objective,
}

/// What a record is the least of.
type Measure = (Shape, Objective);

/// The folder of `proofs/` in which single boards have their own folders.
const fn folder_of(measure: Measure) -> &'static str {
    match measure {
        (_, Objective::Crossings) => "crossings",
        (Shape::Closed, _) => "turns",
        _ => "two-factor",
    }
}

/// With no objective any tour will do, and those with few turns are stored for every size.
fn closed_tours_for(objective: Objective) -> Measure {
    (Shape::Closed, if objective == Objective::None { Objective::Turns } else { objective })
}

/// Whether a problem is about the knight on the n x n board, with or without restrictions.
fn is_about(problem: &Problem, size: usize, (shape, objective): Measure) -> bool {
    let leaper = Leaper::KNIGHT;
    let wanted = |board| problem.read() == Some(Topic { board, leaper, shape, objective });
    Board::rectangle(size, size).is_ok_and(wanted)
}

/// A claim that is not yet verified, after the cost that it claims.
type Costed = (i64, BuiltIn<BaseClaim>);

/// The cheapest witness in the size's own folder.
fn best_witness(size: usize, measure: Measure) -> Result<Option<Costed>> {
    let costed = |claim: BuiltIn<BaseClaim>| match &claim.content {
        BaseClaim::Witness(it) if is_about(&it.problem, size, measure) => Some((it.value, claim)),
        _ => None,
    };
    let claims = library::claims(&format!("{}/{size}", folder_of(measure)))?;
    Ok(claims.into_iter().filter_map(costed).min_by_key(|(cost, _)| *cost))
}

/// The cheapest member of this size of any wanted family.
fn best_member(
    size: usize,
    is_wanted: impl Fn(&BuiltIn<BaseClaim>, &Family) -> bool,
) -> Result<Option<Costed>> {
    let costed = |claim: &'static BuiltIn<BaseClaim>| {
        let family = claim.content.family()?;
        Some((family.cost_at(size)?, claim)).filter(|_| is_wanted(claim, family))
    };
    let best = stored_families()?.iter().filter_map(costed).min_by_key(|(cost, _)| *cost);
    Ok(best.map(|(cost, claim)| (cost, claim.clone())))
}

/// The cheapest cover of this size, of any source.
fn best_claim(size: usize, measure: Measure) -> Result<Option<Costed>> {
    let measures = |it: Topic| (it.shape, it.objective) == measure;
    let member = best_member(size, |_, family| family.problem.read().is_some_and(measures))?;
    Ok(best_witness(size, measure)?.into_iter().chain(member).min_by_key(|(cost, _)| *cost))
}

/// The fewest turns or crossings in a known closed knight's tour of the n x n board.
pub fn best_known(size: usize, objective: Objective) -> Option<i64> {
    let (cost, claim) = best_claim(size, (Shape::Closed, objective)).ok()??;
    claim.verify(&Budget::unlimited()).is_ok().then_some(cost)
}

/// The fewest turns in a known closed tour or 2-factor. Nothing is verified.
pub fn claimed_turns(size: usize, shape: Shape) -> Result<i64> {
    Ok(best_claim(size, (shape, Objective::Turns))?.context("no cover of this size is built in")?.0)
}

fn expect_tour(size: usize) -> Result<()> {
    ensure!(
        has_tour(size),
        "the {size} x {size} board has no closed knight's tour: the size must be even and at least 6"
    );
    Ok(Board::rectangle(size, size).map(drop)?)
}

/// The known closed tour with the fewest turns or crossings.
pub fn best_tour(size: usize, objective: Objective, budget: &Budget) -> Result<Cover> {
    expect_tour(size)?;
    let measure = closed_tours_for(objective);
    let (_, claim) = best_claim(size, measure)?.with_context(|| {
        let name = folder_of(measure);
        format!("no tour of this size is built in; find one with `destrier solve {name} {size}`")
    })?;
    cover_of(&claim, size, budget)
}

/// The sizes that have certificates of their own for closed tours.
pub fn single_sizes(objective: Objective) -> impl Iterator<Item = usize> {
    library::sizes(folder_of((Shape::Closed, objective)))
}

/// The best tour in a size's own folder, and the checker's statement about it.
pub fn own_tour(
    size: usize,
    objective: Objective,
    budget: &Budget,
) -> Result<Option<BuiltIn<(Cover, Statement)>>> {
    let Some((_, claim)) = best_witness(size, (Shape::Closed, objective))? else { return Ok(None) };
    let content = (cover_of(&claim, size, budget)?, claim.verify(budget)?);
    Ok(Some(BuiltIn { source: claim.source, content }))
}

/// The tour that the named construction gives.
pub fn constructed_tour(size: usize, name: &str, budget: &Budget) -> Result<Cover> {
    let name = Step::named(name)?.name;
    expect_tour(size)?;
    let (_, claim) = best_member(size, |claim, _| is_in_folder(claim, name))?.with_context(|| {
        format!("the construction {name} has no tour as small as {size} x {size}; `destrier records` shows where it starts")
    })?;
    cover_of(&claim, size, budget)
}

/// The cover of this size that a claim gives, once it is verified.
fn cover_of(claim: &BuiltIn<BaseClaim>, size: usize, budget: &Budget) -> Result<Cover> {
    let BaseClaim::Witness(witness) = &claim.content else {
        return ProvedFamily::verify(claim, budget)?.member(size, budget);
    };
    claim.verify(budget)?;
    witness.cover().context("the built-in witness is no tour")
}
