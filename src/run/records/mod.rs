//! The best known tours and bounds, read from the certificates that are built into the program.
//!
//! Each call verifies the claims that its answer rests on, and no others.

mod board;
mod families;
pub mod library;
mod overview;
pub mod published;

use anyhow::{Context, Result, ensure};

pub use board::{AllSizes, Record, all_sizes};
pub use families::{Construction, Family, constructions, step_named};
pub use overview::Overview;
use published::Step;

use crate::board::{Board, Cover};
use library::Entry;

/// Whether the n x n board has a closed knight's tour, by Schwenk's theorem.
const fn has_tour(size: usize) -> bool {
    size >= 6 && size.is_multiple_of(2)
}

/// A number of turns as "8n - 18", from its excess over 8n.
pub fn against_8n(excess: i64) -> String {
    format!("8n {} {}", if excess < 0 { '-' } else { '+' }, excess.unsigned_abs())
}

/// Whether a claim is about turns of the knight on the whole n x n board, with one of these shapes.
fn is_about(claim: &Entry, size: usize, shapes: &[&str]) -> bool {
    let problem = &claim.json["problem"];
    problem["type"] == "cover"
        && problem["board"] == serde_json::json!({"width": size, "height": size})
        && problem["leaper"] == serde_json::json!([1, 2])
        && problem["objective"] == "turns"
        && shapes.iter().any(|&shape| problem["shape"] == shape)
}

/// The cheapest claim of a closed tour of this size, not yet verified, and the cost that it claims.
fn best_claim(size: usize, step: Option<Step>) -> Result<Option<(i64, Entry)>> {
    let single =
        if step.is_none() { library::claims(&format!("turns/{size}"))? } else { Vec::new() };
    let witnesses = single
        .into_iter()
        .filter(|claim| claim.is_a("witness") && is_about(claim, size, &["closed"]));
    let witnesses = witnesses.filter_map(|claim| Some((claim.json["value"].as_i64()?, claim)));
    let members = families::claims_of(step)?.into_iter();
    let members = members.filter_map(|claim| Some((families::claimed_cost(&claim, size)?, claim)));
    Ok(witnesses.chain(members).min_by_key(|(cost, _)| *cost))
}

/// The fewest turns in a known closed knight's tour of the n x n board. It takes milliseconds.
pub fn best_known_turns(size: usize) -> Option<i64> {
    let (turns, claim) = best_claim(size, None).ok()??;
    claim.verify().is_ok().then_some(turns)
}

/// The known closed tour with the fewest turns, or the tour that one construction gives.
pub fn best_tour(size: usize, step: Option<Step>) -> Result<Cover> {
    ensure!(
        has_tour(size),
        "the {size} x {size} board has no closed knight's tour: the size must be even and at least 6"
    );
    Board::rectangle(size, size)?;
    let (_, claim) = best_claim(size, step)?.with_context(|| match step {
        Some(step) => format!("the construction {} has no tour as small as {size} x {size}; `destrier records` shows where it starts", step.name),
        None => format!("no tour of this size is built in; find one with `destrier solve turns {size}`"),
    })?;
    if claim.is_a("family") {
        return Family::verify(&claim)?.member(size);
    }
    claim.verify()?;
    claim.cover()
}
