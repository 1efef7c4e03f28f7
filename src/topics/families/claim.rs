//! The claims `family` and `folds` of `docs/formats/`, and the way from a base to its certificate.
//!
//! A folder holds one family, after a witness of its base, so that the commands which read a tour
//! can read the folder too.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::board::{Bands, Board, Cover, Shape};
use crate::checker::family::{Examination, Starts, Theorem, examine_until};
use crate::checker::{Statement, cover};
use crate::engine::budget::Budget;
use crate::engine::store::{Checked, Policy, Problem, Store, Witness, read_claims};
use crate::topics::tours::{Objective, Tours};

pub const BETTER_WAS_KEPT: &str = "the folder keeps the better family that it had";

/// What a family's certificate says of its base.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum BaseClaim {
    Witness(Witness),
    Family(Family),
    Folds(Family),
}

impl BaseClaim {
    /// The family, whether it has bands or a layout.
    pub const fn family(&self) -> Option<&Family> {
        match self {
            Self::Witness(_) => None,
            Self::Family(family) | Self::Folds(family) => Some(family),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub problem: Problem,
    #[serde(flatten)]
    starts: Starts,
    period: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<Value>,
    value: i64,
    growth: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    acceleration: i64,
    answer: Vec<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Family {
    /// What it claims that its member of this size costs, if it has one.
    pub fn cost_at(&self, size: usize) -> Option<i64> {
        let added = size.checked_sub(self.answer.len())? as i64;
        let t = added.checked_div(self.period).filter(|t| t * self.period == added)?;
        Some(self.value + self.growth * t + self.acceleration * t * (t - 1) / 2)
    }

    pub fn base(&self) -> Witness {
        let Self { problem, value, answer, .. } = self.clone();
        Witness { problem, value, answer: answer.into() }
    }

    /// Orders the families of one size and period by their cost on large boards.
    const fn rank(&self) -> [i64; 3] {
        [self.acceleration, self.growth, self.value]
    }
}

/// The checker's verdict on a square base of knight's moves.
pub fn examine(
    base: &Cover,
    bands: &Bands,
    (shape, objective): (Shape, Objective),
    budget: &Budget,
) -> Result<Examination> {
    let objective = match objective {
        Objective::Turns => cover::Objective::Turns,
        Objective::Crossings => cover::Objective::Crossings,
        Objective::None => cover::Objective::None,
    };
    let shape = if shape == Shape::Closed { cover::Shape::Closed } else { cover::Shape::TwoFactor };
    let (size, layout) = (base.board().width() as usize, (&bands.starts[..], bands.period()));
    examine_until(size, base.all_bits(), layout, (shape, objective), &|| budget.is_spent()).or_else(
        |fault| {
            budget.check()?;
            Err(fault.into())
        },
    )
}

/// Keeps the cheapest family of one size, period, shape and objective.
pub struct Cheapest {
    problem: Problem,
    period: i64,
}

impl Policy for Cheapest {
    type Claim = BaseClaim;

    fn admits(&self, claim: &BaseClaim) -> bool {
        match claim {
            BaseClaim::Witness(witness) => witness.problem == self.problem,
            BaseClaim::Family(it) | BaseClaim::Folds(it) => {
                it.problem == self.problem && it.period == self.period
            }
        }
    }

    fn is_as_good(&self, one: &Checked<BaseClaim>, other: &Checked<BaseClaim>) -> bool {
        let both = one.claim.family().zip(other.claim.family());
        both.is_some_and(|(one, other)| one.rank() <= other.rank())
    }

    fn leads(claim: &BaseClaim) -> bool {
        matches!(claim, BaseClaim::Witness(_))
    }
}

impl Store<Cheapest> {
    pub fn for_families(
        board: &Board,
        period: usize,
        (shape, objective): (Shape, Objective),
        folder: Option<&Path>,
        budget: &Budget,
    ) -> Result<Self> {
        let problem = Tours { shape, ..Tours::on(board.clone()) }.problem(objective);
        let store = Self::open(Cheapest { problem, period: period as i64 }, folder, budget)?;
        if let Some(folder) = folder {
            // A tour with no family is another command's result, which a base must not replace.
            let saved = read_claims(folder)?;
            ensure!(
                saved.is_empty() || !saved.iter().all(Cheapest::leads),
                "{} holds a certificate for another problem; choose another folder",
                folder.display()
            );
        }
        store.adopt_saved(budget);
        Ok(store)
    }

    /// Has the checker verify a family, and saves it unless the folder holds one as good. Returns
    /// its statement, and whether the folder's is better.
    pub fn offer_family(
        &self,
        base: &Cover,
        theorem: &Theorem,
        layout: Option<Value>,
        budget: &Budget,
    ) -> Result<(Statement, bool)> {
        let Theorem { starts, period, value, growth, acceleration, .. } = theorem.clone();
        let (problem, answer) = (self.policy().problem.clone(), base.rows());
        let claim = if layout.is_some() { BaseClaim::Folds } else { BaseClaim::Family };
        let family =
            Family { problem, starts, period, layout, value, growth, acceleration, answer };
        let (witness, rank, old) = (BaseClaim::Witness(family.base()), family.rank(), self.kept());
        let new = self.add(claim(family), budget).context("cannot certify the family")?;
        let to_the_end = &Budget::unlimited();
        match old.iter().find(|it| Cheapest::leads(&it.claim)) {
            _ if !new.is_kept => {}
            Some(old_base) => drop(self.replace(&old_base.claim, witness, to_the_end)?),
            None => drop(self.offer(witness, to_the_end)?),
        }
        let beats = |claim: &BaseClaim| claim.family().is_some_and(|it| it.rank() < rank);
        Ok((new.checked.statement.clone(), old.iter().any(|it| beats(&it.claim))))
    }
}
