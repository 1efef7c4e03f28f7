//! The claims `by-laps` and `all-sizes-by-laps`: no closed tour, or no 2-factor, of these square
//! boards has fewer than 8n - `constant` turns. The steps are numbered as in `models/formula.md`.

mod course;
mod graph;
mod layer;
mod paths;
mod proof;
mod scan;
mod stages;
mod theorem;
mod walkers;

use serde_json::Value;

use crate::checker::fault::{Result, limit, require};
use crate::checker::problems::Problem;
use crate::checker::problems::cover::Shape;
use crate::checker::syntax::json::Object;
use crate::checker::theorems::by_field::read_plain;
use crate::checker::theorems::laps::proof::{Proof, Sizes};
pub(crate) use crate::checker::theorems::laps::theorem::{LowerBounds, Progression};
use crate::checker::watch::Watch;
use crate::checker::wording::{Known, Statement};

const MOST_BOUNDS: usize = 100;

pub(crate) fn verify_one_board(claim: &Value, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "problem", "bound", "band", "weights"])?;
    let cover = claim.read("problem", |value| read_plain(value, watch))?;
    let (from, bound) = (cover.board.width(), claim.get::<i32>("bound")?);
    require!(from == cover.board.height(), "laps are about square boards");
    let (constant, band) = (8 * from as i64 - i64::from(bound), claim.get::<u8>("band")?.into());
    let sizes = [Sizes { from, step: 0, constant, band }];
    claim.read("weights", |value| Proof::read(value, cover.shape, &sizes, watch))?.check(watch)?;
    Ok(Statement::new(cover.describe(), Known::every_cost_at_least(bound.into())))
}

pub(crate) fn verify_all_sizes(claim: &Value, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "shape", "bounds", "weights"])?;
    let (shape, bounds): (Shape, Vec<Progression>) = (claim.get("shape")?, claim.get("bounds")?);
    require!(shape != Shape::Open, "laps are about closed tours and 2-factors");
    require!(!bounds.is_empty(), "there are no bounds");
    limit("bounds", bounds.len(), MOST_BOUNDS)?;
    require!(bounds.iter().all(|it| it.step > 0), "a step must be positive");
    let sizes = |&Progression { from, step, constant, band }: &Progression| Sizes {
        from: from as isize,
        step: step.into(),
        constant: constant.into(),
        band: band.into(),
    };
    let sizes: Vec<Sizes> = bounds.iter().map(sizes).collect();
    claim.read("weights", |value| Proof::read(value, shape, &sizes, watch))?.check(watch)?;
    Ok(LowerBounds { shape, bounds }.statement())
}
