//! The claim `potential`: the floors of a potential show that every solution costs at least `bound`.

use serde_json::Value;

use crate::checker::fault::{Result, require};
use crate::checker::kernel::potential::Potential;
use crate::checker::kernel::structure::Structure;
use crate::checker::problems::Problem;
use crate::checker::syntax::json::{self, Object};
use crate::checker::watch::Watch;
use crate::checker::wording::{Known, Statement};

pub(crate) fn potential(claim: &Value, problem: &dyn Problem, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "problem", "bound", "potential"])?;
    let bound: i64 = claim.get("bound")?;
    let (structure, _) = problem.structure(watch)?;
    let potential = claim.read("potential", |value| read(value, &structure, watch))?;
    require!(potential.cap.is_none(), "a potential about a cap says nothing of the cost");
    let proved = potential.bound();
    require!(
        proved >= bound.into(),
        "the bound is {bound}, but the potential proves only {proved}"
    );
    Ok(Statement::new(problem.describe(), Known::every_cost_at_least(bound)))
}

pub(crate) fn read(value: &Value, structure: &Structure, watch: &Watch) -> Result<Potential> {
    let object = Object::new(value, &["cap", "scale", "weights", "prices"])?;
    let (scale, weights) = (object.get("scale")?, object.read("weights", json::named)?);
    let prices = object.read_optional("prices", json::named)?.unwrap_or_default();
    let cap = object.read_optional("cap", |name| structure.cap_named(json::convert(name)?))?;
    Potential::new(structure, cap, scale, weights, &prices, watch)
}
