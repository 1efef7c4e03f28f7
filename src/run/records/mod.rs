//! The best known tours and bounds, read from the certificates that are built into the program.
//!
//! Each call verifies the claims that its answer rests on, and no others.

mod board;
mod crossings;
mod families;
pub mod library;
mod overview;
pub mod published;
mod start;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub use board::{AllSizesRecord, Record, all_sizes};
pub use crossings::best_known_crossings;
pub use families::{Construction, ProvedFamily, constructions};
use families::{is_in_folder, stored_families};
pub use overview::Overview;
use published::Step;
pub use start::with_records_for;

use crate::board::{Board, Cover, Leaper, Shape};
use crate::engine::budget::Budget;
use crate::engine::store::Problem;
use crate::topics::families::BaseClaim;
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

/// Whether a problem is about the knight's turns on the n x n board, with or without restrictions.
fn is_about(problem: &Problem, size: usize, shape: Shape) -> bool {
    let (leaper, objective) = (Leaper::KNIGHT, Objective::Turns);
    let wanted = |board| problem.read() == Some(Topic { board, leaper, shape, objective });
    Board::rectangle(size, size).is_ok_and(wanted)
}

/// A claim that is not yet verified, after the cost that it claims.
type Costed = (i64, BuiltIn<BaseClaim>);

/// The cheapest witness of this shape in the size's own folder.
fn best_witness(folder: &str, size: usize, shape: Shape) -> Result<Option<Costed>> {
    let costed = |claim: BuiltIn<BaseClaim>| match &claim.content {
        BaseClaim::Witness(it) if is_about(&it.problem, size, shape) => Some((it.value, claim)),
        _ => None,
    };
    let claims = library::claims(&format!("{folder}/{size}"))?;
    Ok(claims.into_iter().filter_map(costed).min_by_key(|(cost, _)| *cost))
}

/// The cheapest cover of this size and shape: of one construction, or else of any source.
fn best_claim(size: usize, shape: Shape, step: Option<Step>) -> Result<Option<Costed>> {
    let folder = if shape == Shape::Closed { "turns" } else { "two-factor" };
    let single = if step.is_none() { best_witness(folder, size, shape)? } else { None };
    let counts_turns = |it: Topic| (it.shape, it.objective) == (shape, Objective::Turns);
    let costed = |claim: &'static BuiltIn<BaseClaim>| {
        let BaseClaim::Family(family) = &claim.content else { return None };
        let cost = family.cost_at(size)?;
        let is_wanted = match step {
            Some(step) => is_in_folder(claim, step.name),
            None => family.problem.read().is_some_and(counts_turns),
        };
        is_wanted.then(|| (cost, claim.clone()))
    };
    let members = stored_families()?.iter().filter_map(costed);
    Ok(single.into_iter().chain(members).min_by_key(|(cost, _)| *cost))
}

/// The fewest turns in a known closed knight's tour of the n x n board. It takes milliseconds.
pub fn best_known_turns(size: usize) -> Option<i64> {
    let (turns, claim) = best_claim(size, Shape::Closed, None).ok()??;
    claim.verify(&Budget::unlimited()).is_ok().then_some(turns)
}

/// The known closed tour with the fewest turns, or the tour that the named construction gives.
pub fn best_tour(size: usize, construction: Option<&str>, budget: &Budget) -> Result<Cover> {
    let step = construction.map(Step::named).transpose()?;
    ensure!(
        has_tour(size),
        "the {size} x {size} board has no closed knight's tour: the size must be even and at least 6"
    );
    Board::rectangle(size, size)?;
    let (_, claim) = best_claim(size, Shape::Closed, step)?.with_context(|| match step {
        Some(step) => format!("the construction {} has no tour as small as {size} x {size}; `destrier records` shows where it starts", step.name),
        None => format!("no tour of this size is built in; find one with `destrier solve turns {size}`"),
    })?;
    cover_of(&claim, size, budget)
}

/// The cover of this size that a claim gives, once it is verified.
fn cover_of(claim: &BuiltIn<BaseClaim>, size: usize, budget: &Budget) -> Result<Cover> {
    let BaseClaim::Witness(witness) = &claim.content else {
        return ProvedFamily::verify(claim, budget)?.member(size);
    };
    claim.verify(budget)?;
    witness.cover().context("the built-in witness is no tour")
}
