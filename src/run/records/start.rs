//! What the records give a search to start from: the best known tour, the best theorem that covers
//! the board, and the recipe of its refutation.

use anyhow::Result;

use super::crossing_bounds::best_crossing_theorem;
use super::formula::formula_claim;
use super::library::{self, BuiltIn};
use super::{best_claim, closed_tours_for, cover_of, folder_of, has_tour};
use crate::board::{Board, Cover, Leaper, Shape};
use crate::engine::budget::Budget;
use crate::engine::store::{self, Claim, RECIPE_FILE, Witness};
use crate::engine::{HeadStart, Options, Theorem};
use crate::run::instance::{Recipe, Task};
use crate::topics::bounds::{AllSizes, AllSizesClaim};
use crate::topics::tours::{BestTour, Goal, Objective, Tours};

/// The options, with what is known about these tours added to their head start.
pub fn with_records(
    tours: &Tours,
    objective: Objective,
    options: &Options,
    budget: &Budget,
) -> Result<Options> {
    let (mut options, board) = (options.clone(), &tours.board);
    let size = board.width() as usize;
    let is_square = board.width() == board.height() && !board.has_holes();
    if options.from_scratch || !is_square || tours.leaper != Leaper::KNIGHT || !has_tour(size) {
        return Ok(options);
    }
    // Whoever improves a tour wants their own back, and not the record in its place.
    let known = (!options.is_improving).then(|| known_tours(size, tours.shape, objective, budget));
    let known = budget.absorb(known.transpose())?.flatten();
    let (start, problem) = (&mut options.head_start, tours.problem(objective));
    for tour in known.unwrap_or_default() {
        let value = if objective == Objective::Crossings { tour.crossings() } else { tour.turns() };
        let witness = Witness::of_cover(&problem, value as i64, &tour);
        // The checker knows best whether the tour meets the conditions.
        if store::verify(&Claim::Witness(witness.clone()), None, budget).is_ok() {
            start.witnesses.push(witness);
        }
    }
    let is_plain = *tours == Tours { shape: tours.shape, ..Tours::on(board.clone()) };
    if objective == Objective::Crossings && is_plain && tours.shape != Shape::Open {
        start.theorem = budget.absorb(best_crossing_theorem(size, budget))?.flatten();
    }
    if objective == Objective::Turns && is_plain && tours.shape != Shape::Open {
        start.theorem = budget.absorb(best_theorem(size, budget))?.flatten();
        // A recipe that is being rebuilt brings its own bound, and must get its own proof.
        if start.bound.is_none() && !options.is_improving {
            start.proof = formula_claim(size, tours.shape, &problem)?;
            if let Some(recipe) = recipe(tours, size)? {
                (start.bound, start.cuts) = (recipe.bound, recipe.cuts);
            }
        }
    }
    Ok(options)
}

/// Whether the question is the one that the formula answers on large boards, and may use it.
pub fn has_formula(BestTour { tours, cost, most }: &BestTour, options: &Options) -> bool {
    let (size, shape) = (tours.board.width() as usize, tours.shape);
    let is_plain = |board| *tours == Tours { shape, ..Tours::on(board) };
    let is_fewest_turns = cost.is_none() && !most && shape != Shape::Open;
    let may_use = !options.from_scratch && !options.is_improving;
    may_use && is_fewest_turns && has_tour(size) && Board::rectangle(size, size).is_ok_and(is_plain)
}

/// Good covers of this shape, whether or not they meet any further conditions.
fn known_tours(
    size: usize,
    shape: Shape,
    objective: Objective,
    budget: &Budget,
) -> Result<Vec<Cover>> {
    let mut known = Vec::new();
    if let Some((_, claim)) = best_claim(size, closed_tours_for(objective))? {
        known.push(cover_of(&claim, size, budget)?);
    }
    match shape {
        Shape::Closed => {}
        Shape::Open => {
            // A corner and its partner mostly both turn, and an end does not.
            for tour in &mut known {
                let first = tour.moves().next();
                if let Some(step) = first {
                    tour.toggle(step);
                }
            }
        }
        Shape::TwoFactor => {
            if let Some((_, claim)) = best_claim(size, (shape, Objective::Turns))? {
                known.push(cover_of(&claim, size, budget)?);
            }
        }
    }
    Ok(known)
}

/// As [`with_records`], for any goal. A tight limit on turns makes a first tour hard to find, so the
/// records for turns are offered then too.
pub fn with_records_for(
    tours: &Tours,
    goal: &Goal,
    options: &Options,
    budget: &Budget,
) -> Result<Options> {
    let mut options = match goal.objective().filter(|&it| it != Objective::None) {
        Some(objective) => with_records(tours, objective, options, budget)?,
        None => options.clone(),
    };
    if tours.max_turns.is_some() && !goal.is(Objective::Turns) {
        let bare = Options { head_start: HeadStart::default(), ..options.clone() };
        let known = with_records(tours, Objective::Turns, &bare, budget)?.head_start.witnesses;
        let (problem, sum) = (tours.problem(goal.clone()), goal.sum(tours)?);
        for tour in known.iter().filter_map(Witness::cover) {
            let value = i64::from(goal.sign()) * sum.of(&tour);
            options.head_start.witnesses.push(Witness::of_cover(&problem, value, &tour));
        }
    }
    Ok(options)
}

/// The strongest lower bound for all sizes that covers this one, verified now.
fn best_theorem(size: usize, budget: &Budget) -> Result<Option<Theorem>> {
    let mut claims = library::claims::<AllSizesClaim>("bounds")?;
    claims.sort_by_key(|claim| claim.content.constant());
    for claim in claims {
        let statement = claim.verify(budget)?;
        let AllSizes { constant, from } = AllSizes::of(&statement)?;
        if from <= size as i64 {
            let (claim, least_cost) =
                (serde_json::to_value(claim.content)?, 8 * size as i64 - constant);
            return Ok(Some(Theorem { claim, statement, least_cost }));
        }
    }
    Ok(None)
}

fn recipe(tours: &Tours, size: usize) -> Result<Option<Recipe>> {
    let folder = folder_of((tours.shape, Objective::Turns));
    let recipes = library::documents::<Recipe>(&format!("{folder}/{size}"), RECIPE_FILE)?;
    let applies = |recipe: &Recipe| matches!(&recipe.task, Task::Turns(its) if its.tours == *tours && !its.most);
    Ok(recipes.into_iter().map(|BuiltIn { content, .. }| content).find(applies))
}
