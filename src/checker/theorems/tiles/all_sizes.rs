//! The claim `all-sizes-crossings`: every knight's 2-factor of every large square board has at least
//! `slope` × n - `constant` crossings. These are Theorems 1 and 2.

use serde_json::{Value, json};

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::Leaper;
use crate::checker::syntax::json::Object;
use crate::checker::theorems::tiles::strip::Strip;
use crate::checker::theorems::tiles::tile;
use crate::checker::watch::Watch;
use crate::checker::wording::Statement;

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "slope", "constant", "potential"])?;
    let (slope, constant): (u32, i32) = (claim.get("slope")?, claim.get("constant")?);
    let knight = Leaper::new(1, 2)?;
    tile::check_lemma(&knight)?;
    let (proved, from) = match (slope, claim.optional::<Vec<i32>>("potential")?) {
        (4, None) => (2, 1),
        // 4X >= (8n - 4) + 2 (2n - 16) + 4 (2 (n - 7) + surplus): the tiles, the paths and the sides.
        (5, Some(potential)) => (23 - Strip::new(&knight)?.least_surplus(&potential, watch)?, 8),
        _ => return Err(Fault::unreadable("the slope is 4, with no `potential`, or 5, with one")),
    };
    let formula = |constant: i64| match constant {
        0 => format!("{slope}n"),
        1.. => format!("{slope}n - {constant}"),
        _ => format!("{slope}n + {}", -constant),
    };
    let claimed = formula(constant.into());
    require!(
        i64::from(constant) >= proved,
        "the claim is {claimed}, but the argument proves only {}",
        formula(proved)
    );
    let text = format!(
        "For every n >= {from}, every knight's 2-factor of the n x n board, and so every closed \
         knight's tour of it, has at least {claimed} crossings."
    );
    let problem = json!({
        "type": "all-sizes", "leaper": [1, 2], "shape": "two-factor", "objective": "crossings",
        "slope": slope, "constant": constant, "from": from,
    });
    Ok(Statement::worded(text, problem, false))
}
