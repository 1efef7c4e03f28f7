//! The only file that knows every subject. A new kind of claim, or a new type of problem, is a
//! folder of its own and one line here.

use std::path::Path;

use serde_json::Value;

use crate::checker::claims;
use crate::checker::fault::{Fault, Result};
use crate::checker::problems::{Problem, cover, heel, link, rings, unlisted};
use crate::checker::quote::shown;
use crate::checker::syntax::json::{self, Object};
use crate::checker::theorems::{all_sizes, by_field, family, greedy, laps, tiles};
use crate::checker::watch::{Stop, Watch};
use crate::checker::wording::Statement;

/// Verifies one claim of a certificate, whose files are in `folder`.
///
/// # Errors
///
/// If the claim cannot be read or is not proved, or soon after `stop` returns true.
pub fn verify_claim_until(claim: &Value, folder: Option<&Path>, stop: Stop) -> Result<Statement> {
    let watch = &Watch::new(stop);
    watch.ask()?;
    let problem = || Object::with_any_keys(claim)?.read("problem", |it| read_problem(it, watch));
    match json::tag(claim, "kind")? {
        "witness" => claims::witness(claim, &*problem()?, watch),
        "potential" => claims::potential(claim, &*problem()?, watch),
        "refutation" if claim["problem"]["type"] == "unlisted" => {
            let list =
                Object::with_any_keys(claim)?.read("problem", |it| unlisted::read(it, watch))?;
            let statement = list.completeness(Object::with_any_keys(claim)?.get("bound")?)?;
            claims::refutation(claim, &list, folder, watch).map(|_| statement)
        }
        "refutation" => claims::refutation(claim, &*problem()?, folder, watch),
        "by-field" => by_field::verify(claim, folder, watch),
        "separator" => cover::obstacles::verify_separator(claim, watch),
        "degree-count" => cover::obstacles::verify_degree_count(claim, watch),
        "all-sizes" => all_sizes::verify(claim),
        "all-sizes-by-field" => all_sizes::by_field::verify(claim, watch),
        "all-sizes-crossings" => tiles::all_sizes::verify(claim, watch),
        "tiles" => tiles::one_board::verify(claim, watch),
        "by-laps" => laps::verify_one_board(claim, watch),
        "all-sizes-by-laps" => laps::verify_all_sizes(claim, watch),
        "family" => family::verify(claim, watch),
        "folds" => family::folds::verify(claim, watch),
        "greedy-walk" => greedy::verify(claim, watch),
        other => Err(Fault::unreadable(format!("unknown kind of claim `{}`", shown(other)))),
    }
}

pub(super) fn read_problem(value: &Value, watch: &Watch) -> Result<Box<dyn Problem>> {
    Ok(match json::tag(value, "type")? {
        "cover" => Box::new(cover::read_with_conditions(value, watch)?),
        "heel" => Box::new(heel::read(value, watch)?),
        "link" => Box::new(link::read(value, watch)?),
        "unlisted" => Box::new(unlisted::read(value, watch)?),
        "rings" => Box::new(rings::read(value)?),
        other => {
            return Err(Fault::unreadable(format!("unknown type of problem `{}`", shown(other))));
        }
    })
}

/// A problem that is read once, to recount many answers.
pub struct Recounter(Box<dyn Problem>);

impl Recounter {
    pub fn new(problem: &Value) -> Result<Self> {
        read_problem(problem, &Watch::new(&|| false)).map(Self)
    }

    pub fn cost(&self, answer: &Value) -> Result<i64> {
        self.0.cost(answer, &Watch::new(&|| false))
    }
}
