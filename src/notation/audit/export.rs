//! Saves audited tours as the witnesses of a certificate.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::Examined;
use crate::board::Shape;
use crate::checker::audit::{Claim, Kind};
use crate::checker::verify_claim;
use crate::engine::budget::Budget;
use crate::engine::store::{self, Folder, Problem, Witness};

impl Examined {
    /// A witness of its turns, and one of its crossings if anything was claimed of those.
    fn witnesses(&self) -> Result<Vec<Value>> {
        let cover = self.cover()?;
        let counts = self.verdict.counts.as_ref().context("broken moves are no witness")?;
        let shape = match self.verdict.kind {
            Kind::Closed => Shape::Closed,
            Kind::Open => Shape::Open,
            Kind::TwoFactor | Kind::Broken => Shape::TwoFactor,
        };
        let witness = |objective: &str, value: u64| {
            let problem = json!({
                "type": "cover", "objective": objective,
                "board": cover.board(), "leaper": cover.leaper(), "shape": shape,
            });
            json!(store::Claim::Witness(Witness::of_cover(
                &Problem::new(&problem),
                value as i64,
                &cover
            )))
        };
        let mut claims = vec![witness("turns", counts.turns)];
        if self.reading.claims.iter().any(|stated| matches!(stated.claim, Claim::Crossings(_))) {
            claims.push(witness("crossings", counts.crossings));
        }
        Ok(claims)
    }
}

/// Adds the tours to a certificate folder, which keeps its best witness of each problem and all
/// its other claims. Returns how many witnesses were no better than one already there.
pub(crate) fn export(tours: &[Examined], path: &Path) -> Result<usize> {
    let verify = |claim: &Value| verify_claim(claim, None, &AtomicBool::new(false));
    let folder = Folder::open(Some(path), &Budget::unlimited())?;
    let mut claims: Vec<Value> = store::read_claims(path)?;
    let mut passed_over = 0;
    for tour in tours {
        for witness in tour.witnesses()? {
            verify(&witness).context("the checker refuses the witness")?;
            let is_rival =
                |old: &&mut Value| old["kind"] == "witness" && old["problem"] == witness["problem"];
            match claims.iter_mut().find(is_rival) {
                Some(old)
                    if old["value"].as_i64() <= witness["value"].as_i64()
                        && verify(old).is_ok() =>
                {
                    passed_over += 1;
                }
                Some(old) => *old = witness,
                None => claims.push(witness),
            }
        }
    }
    folder.save(&Default::default(), || Ok(claims))?;
    Ok(passed_over)
}
