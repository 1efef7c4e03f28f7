//! The claim `all-sizes-by-field`. A 2-factor with very few turns has an interior of straight lines
//! that follow one of a few periodic patterns, its field. Each field then has weights of its own.
//! The steps are numbered as in `models/fields.md`.

use serde_json::Value;

use crate::checker::fault::{Result, require};
use crate::checker::syntax::json::Object;
use crate::checker::theorems::all_sizes::corners::Corners;
use crate::checker::theorems::all_sizes::tables::Tables;
use crate::checker::theorems::all_sizes::{statement, window};
use crate::checker::watch::Watch;
use crate::checker::wording::Statement;

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "constant", "potential", "scale", "cases"])?;
    let constant = i64::from(claim.get::<u32>("constant")?);
    let potential = claim.read("potential", Corners::read)?;
    // Step 1. A turn in the interior is a whole turn of slack.
    let inner_turns = potential.constant() - constant - 1;
    require!(
        inner_turns <= 1,
        "below 8n - {constant}, the potential leaves room for {inner_turns} turns in the interior"
    );
    let tables = Tables::read(&claim, potential.size + window::MARGIN)?;
    // Step 2. A board that holds four corners has an interior that holds a window.
    window::expect_rigid(&tables.fields, watch)?;
    tables.expect_bound(constant, watch)?;
    Ok(statement(constant, 2 * tables.size))
}
