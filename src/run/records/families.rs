//! The constructions that give a tour at every large even size. A family reaches one residue of n
//! modulo its period, so a construction is one family for each even residue.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::library::{self, BuiltIn};
use super::published::{STEPS, Step};
use crate::board::{Band, Cover};
use crate::checker::Statement;
use crate::checker::family::{Theorem, for_every_even_size};
use crate::engine::budget::Budget;
use crate::topics::families::BaseClaim;

/// A family that the checker has just verified.
pub struct ProvedFamily {
    pub base: Cover,
    pub band: Band,
    /// Its `formula()` is the cost in terms of n.
    pub theorem: Theorem,
    pub statement: Statement,
    /// The certificate's folder.
    pub source: String,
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
        let BaseClaim::Family(family) = &claim.content else { bail!("the claim is not a family") };
        let statement = claim.verify(budget)?;
        let (theorem, base) = (Theorem::of(&statement).zip(family.base().cover()))
            .context("the checker did not prove a family")?;
        let band = Band { start: theorem.band as usize, period: theorem.period as usize };
        Ok(Self { base, band, theorem, statement, source: claim.source.clone() })
    }

    /// The member of this size, which must be one that the family has.
    pub fn member(&self, size: usize) -> Result<Cover> {
        self.band.repeat(&self.base, (size - self.theorem.size as usize) / self.band.period)
    }
}

/// Every construction in the order of its history, each verified now.
pub fn constructions(budget: &Budget) -> Result<Vec<Construction>> {
    let verified = |step: Step| {
        let mut claims = library::claims(&format!("families/{}", step.name))?;
        claims.retain(|claim| matches!(claim.content, BaseClaim::Family(_)));
        let families = claims.iter().map(|claim| ProvedFamily::verify(claim, budget));
        let mut families = families.collect::<Result<Vec<_>>>()?;
        families.sort_by_key(|family| family.theorem.size);
        let statements: Vec<Statement> = families.iter().map(|it| it.statement.clone()).collect();
        let incomplete = || format!("{} needs one family for each even residue", step.name);
        let statement = for_every_even_size(&statements).pop().with_context(incomplete)?;
        let EveryEvenSize { from, families: used } = Deserialize::deserialize(&statement.problem)?;
        ensure!(used.len() == families.len(), incomplete());
        Ok(Construction { step, families, statement, from })
    };
    STEPS.into_iter().map(verified).collect()
}
