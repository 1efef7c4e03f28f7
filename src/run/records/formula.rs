//! The lower bounds of the formula for turns. Verifying them all takes a minute, so a caller has the
//! checker verify only the part that it needs.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::library::{self, BuiltIn};
use crate::board::{Board, Shape};
use crate::engine::budget::Budget;
use crate::engine::store::{Claim, Problem};
use crate::topics::bounds::{FormulaClaim, Progression};
use crate::topics::tours::{Objective, Tours};

/// The checker's work grows steeply with the bound. Up to 8n less this, it takes about a second.
const LEAST_QUICK_CONSTANT: u8 = 20;
/// A claim about one board has a limit on its size, so a larger one is the first of a progression.
const LARGEST_SINGLE_BOARD: usize = 1000;

/// Whether to verify the bounds that take more than a second or so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checking {
    Quick,
    Full,
}

/// Lower bounds on the turns of closed tours, or of 2-factors.
#[derive(Serialize)]
pub struct FormulaRecord {
    pub shape: Shape,
    pub bounds: Vec<Progression>,
    /// If not, they are only recorded.
    pub verified: bool,
    pub source: String,
}

impl FormulaRecord {
    pub fn at(&self, size: usize) -> Option<i64> {
        self.bounds.iter().find(|it| it.holds(size)).map(|it| it.turns_at(size))
    }

    /// Each bound, with the sizes for which it holds.
    pub fn in_words(&self) -> Vec<(String, String)> {
        let mut alike: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for it in &self.bounds {
            alike.entry((it.constant, it.step)).or_default().push(it.from.to_string());
        }
        let shape = if self.shape == Shape::Closed { "tour" } else { "2-factor" };
        let words = |((constant, step), starts): (_, Vec<String>)| {
            (
                format!("no {shape} below 8n - {constant} turns"),
                format!("n = {step}t + {}", starts.join(", ")),
            )
        };
        alike.into_iter().map(words).collect()
    }
}

fn stored() -> Result<Vec<BuiltIn<FormulaClaim>>> {
    library::claims("formula")
}

const fn is_quick(bound: Progression) -> bool {
    bound.constant >= LEAST_QUICK_CONSTANT
}

/// All the bounds. The quick ones are verified now.
pub fn formula_records(budget: &Budget) -> Result<Vec<FormulaRecord>> {
    let mut records = Vec::new();
    for BuiltIn { source, content } in stored()? {
        let (quick, slow): (Vec<_>, Vec<_>) =
            content.bounds.iter().copied().partition(|&it| is_quick(it));
        BuiltIn { source: source.clone(), content: content.with_bounds(quick.clone()) }
            .verify(budget)?;
        let record = |(bounds, verified)| FormulaRecord {
            shape: content.shape,
            bounds,
            verified,
            source: source.clone(),
        };
        records.extend(
            [(quick, true), (slow, false)]
                .map(record)
                .into_iter()
                .filter(|it| !it.bounds.is_empty()),
        );
    }
    Ok(records)
}

/// The bounds that hold for one size.
pub(super) fn formula_records_at(
    size: usize,
    checking: Checking,
    budget: &Budget,
) -> Result<Vec<FormulaRecord>> {
    let mut records = Vec::new();
    for BuiltIn { source, content } in stored()? {
        let Some(bound) = content.starting_at(size) else { continue };
        let (shape, verified) = (content.shape, checking == Checking::Full || is_quick(bound));
        if verified {
            let content = if size <= LARGEST_SINGLE_BOARD {
                let tours = Tours { shape, ..Tours::on(Board::rectangle(size, size)?) };
                json!(content.for_board(size, tours.problem(Objective::Turns)))
            } else {
                json!(content.with_bounds(vec![bound]))
            };
            BuiltIn { source: source.clone(), content }.verify(budget)?;
        }
        records.push(FormulaRecord { shape, bounds: vec![bound], verified, source });
    }
    Ok(records)
}

/// The formula's bound as a claim about one problem, not yet verified.
pub(super) fn formula_claim(size: usize, shape: Shape, problem: &Problem) -> Result<Option<Claim>> {
    let claim = stored()?.into_iter().find(|it| it.content.shape == shape);
    Ok(claim.and_then(|it| it.content.for_board(size, problem.clone())))
}
