//! Finding the cheapest family of a kind, and having the checker prove it for every size.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::{Families, FamilyEncoding};
use crate::board::{Band, Cover};
use crate::checker::family::{Theorem, Verdict};
use crate::checker::{Statement, cover, family as checker, verify_claim};
use crate::engine::budget::Budget;

use crate::engine::store::{Claim, Folder, Problem, Witness, read_claims};
use crate::engine::{Options, Outcome, Status};
use crate::topics::families::shifts::best_of;
use crate::topics::tours::Objective;

/// The checker's verdict on a square base of knight's moves.
pub fn examine(base: &Cover, band: Band, objective: Objective) -> Result<Verdict> {
    let objective = match objective {
        Objective::Turns => cover::Objective::Turns,
        Objective::Crossings => cover::Objective::Crossings,
        Objective::None => cover::Objective::None,
    };
    let (size, never) = (base.board().width() as usize, AtomicBool::new(false));
    Ok(checker::examine(size, base.all_bits(), (band.start, band.period), objective, &never)?)
}

fn first_failure(base: &Cover, band: Band) -> Option<usize> {
    match examine(base, band, Objective::None) {
        Ok(Verdict::Fails { size, .. }) => {
            Some((size as usize - base.board().width() as usize) / band.period)
        }
        // An error comes up again, and is reported, when the search's result is examined.
        _ => None,
    }
}

fn base_problem(size: usize, objective: Objective) -> Value {
    json!({"type": "cover", "board": {"width": size, "height": size}, "leaper": [1, 2], "shape": "closed", "objective": objective})
}

/// Refuses a folder whose certificate is not about a base of this size, with this period.
pub fn expect_room(
    folder: &Folder,
    size: usize,
    period: usize,
    objective: Objective,
) -> Result<()> {
    let Some(path) = folder.path() else { return Ok(()) };
    let (problem, claims) = (base_problem(size, objective), read_claims::<Value>(path)?);
    let fits = |claim: &Value| {
        claim["problem"] == problem && (claim["kind"] == "witness" || claim["period"] == period)
    };
    let has_family = claims.iter().any(|claim| claim["kind"] == "family");
    ensure!(
        claims.iter().all(fits) && (has_family || claims.is_empty()),
        "{} holds a certificate for another problem; choose another folder",
        path.display()
    );
    Ok(())
}

/// Has the checker verify the certificate of a proved family, and saves it unless the folder holds
/// one as good. Returns the statement, and whether the folder now holds it.
pub fn certify(base: &Cover, theorem: &Theorem, folder: &Folder) -> Result<(Statement, bool)> {
    let Theorem { size, band, period, objective, value, growth, acceleration } = *theorem;
    let problem = base_problem(size as usize, serde_json::from_value(json!(objective))?);
    let mut claim = json!({"kind": "family", "problem": problem, "band": band, "period": period, "value": value, "growth": growth});
    if acceleration != 0 {
        claim["acceleration"] = acceleration.into();
    }
    claim["answer"] = base.rows().into();
    let verify = |claim: &Value| verify_claim(claim, None, &AtomicBool::new(false));
    let statement = verify(&claim).context("the checker rejected the family")?;
    let Some(path) = folder.path() else { return Ok((statement, false)) };
    let cost = |theorem: &Theorem| (theorem.acceleration, theorem.growth, theorem.value);
    let claims = read_claims::<Value>(path)?;
    let mut saved = claims.iter().filter_map(|claim| Theorem::of(&verify(claim).ok()?));
    let is_beaten = saved.any(|saved| cost(&saved) < cost(theorem));
    if !is_beaten {
        let witness = Claim::Witness(Witness::of_cover(&Problem::new(&problem), value, base));
        folder.save(&Default::default(), || Ok(vec![json!(witness), claim]))?;
    }
    Ok((statement, !is_beaten))
}

/// The base with the fewest turns whose members the checker finds no fault with.
fn search(families: &Families, band: Band, options: &Options, budget: &Budget) -> Result<Outcome> {
    let Some(corners) = families.corners() else {
        let encoding = |_| FamilyEncoding::with_free_sides(families, first_failure);
        return Ok(best_of(1, encoding, options, budget)?.1);
    };
    let frames = corners.frames(Some(band))?;
    let encoding =
        |number: usize| FamilyEncoding::among(corners.tours(&frames[number])?, band, first_failure);
    Ok(best_of(frames.len(), encoding, options, budget)?.1)
}

pub fn solve_family(families: &Families, options: &Options, budget: &Budget) -> Result<Outcome> {
    let (band, objective) = (families.validate()?, families.objective());
    let folder = Folder::open(options.output.as_deref(), budget)?;
    expect_room(&folder, families.size as usize, band.period, objective)?;
    let mut outcome = search(families, band, options, budget)?;
    let mut extra = json!({"proved": false, "constant": null, "formula": null, "band": band.start});
    if let Some(base) = outcome.cover() {
        match examine(&base, band, objective)? {
            Verdict::Proved { theorem, .. } => {
                let (statement, is_saved) = certify(&base, &theorem, &folder)?;
                outcome.statements.push(statement);
                extra["proved"] = true.into();
                extra["formula"] = theorem.formula().into();
                if objective == Objective::Crossings {
                    // The search was for few turns, and says nothing of the least crossings.
                    (outcome.status, outcome.value, outcome.bound) =
                        (Status::Feasible, Some(theorem.value), None);
                    outcome.certified = true;
                } else if theorem.growth == 8 * theorem.period {
                    extra["constant"] = (theorem.value - 8 * theorem.size).into();
                }
                if folder.path().is_some() && !is_saved {
                    extra["note"] = "the folder keeps the better family that it had".into();
                }
            }
            Verdict::Undecided { walked, cause } => {
                outcome.is_decided = false;
                outcome.status = Status::Unknown;
                extra["note"] = format!(
                    "a tour at every size up to {walked}, but not proved or saved: {cause}"
                )
                .into();
                extra["base"] = base.rows().into();
            }
            Verdict::Fails { size, cause } => {
                bail!("the search's family fails at n = {size}: {cause}")
            }
        }
    }
    outcome.extra.append(&mut serde_json::from_value(extra)?);
    Ok(outcome)
}
