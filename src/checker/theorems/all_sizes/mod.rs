//! The claim `all-sizes`: every knight's 2-factor of every large square board has at least
//! 8n - `constant` turns. `models/bounds.md` has the argument.

pub(crate) mod by_field;
pub(super) mod corners;
pub(super) mod fields;
pub(super) mod tables;
pub(super) mod window;

use serde_json::{Value, json};

use crate::checker::fault::{Result, require};
use crate::checker::syntax::json::Object;
use crate::checker::theorems::all_sizes::corners::Corners;
use crate::checker::wording::Statement;

pub(crate) fn verify(claim: &Value) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "constant", "potential"])?;
    let constant = i64::from(claim.get::<u32>("constant")?);
    let potential = claim.read("potential", Corners::read)?;
    require!(
        constant >= potential.constant(),
        "the claim is 8n - {constant}, but the potential proves only 8n - {}",
        potential.constant()
    );
    Ok(statement(constant, 2 * potential.size))
}

fn statement(constant: i64, from: isize) -> Statement {
    let text = format!(
        "For every n >= {from}, every knight's 2-factor of the n x n board, and so every closed \
         knight's tour of it, has at least 8n - {constant} turns."
    );
    let problem = json!({
        "type": "all-sizes", "leaper": [1, 2], "shape": "two-factor", "objective": "turns",
        "constant": constant, "from": from,
    });
    Statement::worded(text, problem, false)
}
