//! The constructions that give a tour at every large even size. A family reaches one residue of n
//! modulo its period, so a construction is one family for each even residue.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::library::{self, BuiltIn};
use super::published::{STEPS, Step};
use crate::board::{Bands, Board, Cover};
use crate::checker::Statement;
use crate::checker::family::folds::Folding;
use crate::checker::family::{Theorem, for_every_even_size};
use crate::engine::budget::Budget;
use crate::topics::families::BaseClaim;

/// A family that the checker has just verified.
pub struct ProvedFamily {
    pub base: Cover,
    growth: Growth,
    /// As its claim has it, if the family is folded.
    pub layout: Option<Value>,
    /// Its `formula()` is the cost in terms of n.
    pub theorem: Theorem,
    pub statement: Statement,
    /// The certificate's folder.
    pub source: String,
}

/// How a base becomes the later members.
enum Growth {
    Bands(Bands),
    Folds(Folding),
}

/// The families of one step, in rising order of their bases' sizes.
pub struct Construction {
    pub step: Step,
    pub families: Vec<ProvedFamily>,
    /// What they prove together. There is exactly one family for each even residue.
    pub statement: Statement,
    /// The least even size from which they cover all.
    pub from: i64,
}

/// The `problem` of such a statement.
#[derive(Deserialize)]
struct EveryEvenSize {
    from: i64,
    families: Vec<Theorem>,
}

impl ProvedFamily {
    pub(super) fn verify(claim: &BuiltIn<BaseClaim>, budget: &Budget) -> Result<Self> {
        let family = claim.content.family().context("the claim is not a family")?;
        let statement = claim.verify(budget)?;
        let (theorem, base) = (Theorem::of(&statement).zip(family.base().cover()))
            .context("the checker did not prove a family")?;
        let (size, period) = (theorem.size as usize, theorem.period as usize);
        let growth = if let Some(layout) = &family.layout {
            Growth::Folds(Folding::read(layout, size.cast_signed(), period as u16)?)
        } else {
            let starts = theorem.starts.columns().map(|start| start as usize).collect();
            Growth::Bands(Bands::new(starts, period, size)?)
        };
        let (layout, source) = (family.layout.clone(), claim.source.clone());
        Ok(Self { base, growth, layout, theorem, statement, source })
    }

    /// None if the family is folded.
    pub const fn bands(&self) -> Option<&Bands> {
        match &self.growth {
            Growth::Bands(bands) => Some(bands),
            Growth::Folds(_) => None,
        }
    }

    /// The member of this size, which must be one that the family has.
    pub fn member(&self, size: usize, budget: &Budget) -> Result<Cover> {
        let t = (size - self.theorem.size as usize) / self.theorem.period as usize;
        match &self.growth {
            Growth::Bands(bands) => bands.repeat(&self.base, t),
            Growth::Folds(folding) => {
                let words =
                    folding.words(t.cast_signed(), self.base.all_bits(), &|| budget.is_spent());
                budget.check()?;
                Cover::from_bits(Board::rectangle(size, size)?, self.base.leaper(), words?)
            }
        }
    }
}

/// Every family in `proofs/families/`, not yet verified. They are large, so they are read once.
pub(super) fn stored_families() -> Result<&'static [BuiltIn<BaseClaim>]> {
    static STORED: OnceLock<Vec<BuiltIn<BaseClaim>>> = OnceLock::new();
    if let Some(stored) = STORED.get() {
        return Ok(stored);
    }
    let mut claims = library::claims::<BaseClaim>("families")?;
    claims.retain(|claim| claim.content.family().is_some());
    Ok(STORED.get_or_init(|| claims))
}

pub(super) fn is_in_folder(claim: &BuiltIn<BaseClaim>, name: &str) -> bool {
    claim.source.starts_with(&format!("proofs/families/{name}/"))
}

/// The stored families that are wanted, each verified now, in rising order of their bases' sizes.
pub(super) fn proved_families(
    is_wanted: impl Fn(&BuiltIn<BaseClaim>) -> bool,
    budget: &Budget,
) -> Result<Vec<ProvedFamily>> {
    let claims = stored_families()?.iter().filter(|claim| is_wanted(claim));
    let families = claims.map(|claim| ProvedFamily::verify(claim, budget));
    let mut families = families.collect::<Result<Vec<_>>>()?;
    families.sort_by_key(|family| family.theorem.size);
    Ok(families)
}

/// Those of one folder of `proofs/families/`.
pub fn families_in(folder: &str, budget: &Budget) -> Result<Vec<ProvedFamily>> {
    proved_families(|claim| is_in_folder(claim, folder), budget)
}

/// Every construction in the order of its history, each verified now.
pub fn constructions(budget: &Budget) -> Result<Vec<Construction>> {
    let verified = |step: Step| {
        let families = families_in(step.name, budget)?;
        let statements: Vec<Statement> = families.iter().map(|it| it.statement.clone()).collect();
        let incomplete = || format!("{} needs one family for each even residue", step.name);
        let statement = for_every_even_size(&statements).pop().with_context(incomplete)?;
        let EveryEvenSize { from, families: used } = Deserialize::deserialize(&statement.problem)?;
        ensure!(used.len() == families.len(), incomplete());
        Ok(Construction { step, families, statement, from })
    };
    STEPS.into_iter().map(verified).collect()
}
