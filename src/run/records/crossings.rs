//! The best known numbers of crossings.

use super::{Topic, library};
use crate::board::{Leaper, Shape};
use crate::engine::budget::Budget;
use crate::engine::store::Problem;
use crate::topics::families::BaseClaim;
use crate::topics::tours::Objective;

/// The fewest crossings in a built-in closed knight's tour of the n x n board that was sought for them.
pub fn best_known_crossings(size: usize) -> Option<i64> {
    let wanted = (Leaper::KNIGHT, Shape::Closed, Objective::Crossings);
    let is_wanted = |problem: &Problem| {
        problem.read().is_some_and(|it: Topic| (it.leaper, it.shape, it.objective) == wanted)
    };
    let folders = [format!("crossings/{size}"), "families/crossings".into()];
    let claims = folders.iter().flat_map(|folder| library::claims(folder).unwrap_or_default());
    let costed = claims.filter_map(|claim| match &claim.content {
        BaseClaim::Witness(it)
            if is_wanted(&it.problem)
                && it.problem.read::<Topic>()?.board.width() as usize == size =>
        {
            Some((it.value, claim))
        }
        BaseClaim::Family(it) if is_wanted(&it.problem) => Some((it.cost_at(size)?, claim)),
        _ => None,
    });
    let (crossings, claim) = costed.min_by_key(|(cost, _)| *cost)?;
    claim.verify(&Budget::unlimited()).is_ok().then_some(crossings)
}
