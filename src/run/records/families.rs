//! The constructions that give a tour at every large even size.

use anyhow::{Context, Result, ensure};

use super::library::{self, Entry};
use super::published::{STEPS, Step};
use crate::board::{Band, Cover};
use crate::checker::Statement;
use crate::checker::family::{Theorem, for_every_even_size};

/// A family that the checker has just verified.
pub struct Family {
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
    pub families: Vec<Family>,
    /// What they prove together. There is exactly one family for each even residue.
    pub statement: Statement,
}

impl Family {
    pub(super) fn verify(claim: &Entry) -> Result<Self> {
        let statement = claim.verify()?;
        let theorem = Theorem::of(&statement).context("the claim is not a family")?;
        let band =
            Band::new(theorem.band as usize, theorem.period as usize, theorem.size as usize)?;
        Ok(Self { base: claim.cover()?, band, theorem, statement, source: claim.source.clone() })
    }

    /// The member of this size, which must be one that the family has.
    pub fn member(&self, size: usize) -> Result<Cover> {
        self.band.repeat(&self.base, (size - self.theorem.size as usize) / self.band.period)
    }
}

/// Every construction in the order of its history, each verified now.
pub fn constructions() -> Result<Vec<Construction>> {
    let verified = |step: Step| {
        let claims = claims_of(Some(step))?;
        let mut families = claims.iter().map(Family::verify).collect::<Result<Vec<_>>>()?;
        families.sort_by_key(|family| family.theorem.size);
        let statements: Vec<Statement> = families.iter().map(|it| it.statement.clone()).collect();
        let incomplete = || format!("{} needs one family for each even residue", step.name);
        let statement = for_every_even_size(&statements).pop().with_context(incomplete)?;
        let used = statement.problem["families"].as_array().map(Vec::len);
        ensure!(used == Some(families.len()), incomplete());
        Ok(Construction { step, families, statement })
    };
    STEPS.into_iter().map(verified).collect()
}

/// The family claims of one step, or else all those that count turns.
pub(super) fn claims_of(step: Option<Step>) -> Result<Vec<Entry>> {
    let folder = step.map_or("families".to_owned(), |step| format!("families/{}", step.name));
    let mut claims = library::claims(&folder)?;
    let is_wanted = |claim: &Entry| step.is_some() || claim.json["problem"]["objective"] == "turns";
    claims.retain(|claim| claim.is_a("family") && is_wanted(claim));
    Ok(claims)
}

/// What a family claims for this size, if it has a member of it. The checker accepts the claim only
/// if these figures are right.
pub(super) fn claimed_cost(claim: &Entry, size: usize) -> Option<i64> {
    let number = |key: &str| claim.json[key].as_i64();
    let extra = size as i64 - claim.json["problem"]["board"]["width"].as_i64()?;
    let t = extra.checked_div(number("period")?)?;
    let curve = number("acceleration").unwrap_or(0) * t * (t - 1) / 2;
    (extra >= 0 && extra == t * number("period")?)
        .then_some(number("value")? + number("growth")? * t + curve)
}

pub fn step_named(name: &str) -> Result<Step> {
    let name = name.to_lowercase().replace(' ', "");
    STEPS.into_iter().find(|step| step.name == name || step.alias == name).with_context(|| {
        let known = STEPS.map(|step| format!("{} ({})", step.name, step.alias));
        format!("there is no construction {name:?}; the names are {}", known.join(", "))
    })
}
