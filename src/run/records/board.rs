//! What is known about the least number of turns or crossings on one square board: the best of its own
//! certificates and of the theorems for all sizes, beside what has been published.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use super::crossing_bounds::crossing_bounds;
use super::formula::{Checking, FormulaRecord, formula_records_at};
use super::library::{self, BuiltIn};
use super::{Costed, Measure, best_claim, folder_of, has_tour, is_about, published};
use crate::board::{Board, Shape};
use crate::engine::budget::Budget;
use crate::engine::store::{Claim, RECIPE_FILE};
use crate::notation::audit::against_8n;
use crate::run::instance::{Recipe, Task};
use crate::topics::bounds::{AllSizes, AllSizesClaim};
use crate::topics::tours::{Objective, Tours};

/// A number of turns or crossings, and the folder or file that it comes from.
type Sourced = (i64, String);

#[derive(Clone, Debug, Default, Serialize)]
pub struct Bounds {
    /// Verified now, as `upper` is.
    pub lower: Option<i64>,
    pub lower_source: Option<String>,
    pub upper: Option<i64>,
    pub upper_source: Option<String>,
    /// The best lower bound, with the recipes and any certificate that was not verified now.
    pub lower_recorded: Option<i64>,
    pub lower_recorded_source: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Record {
    pub n: usize,
    #[serde(skip)]
    objective: Objective,
    /// Whether the board has a closed tour at all.
    pub exists: bool,
    #[serde(flatten)]
    pub tours: Bounds,
    pub published_lower: Option<i64>,
    pub published_upper: Option<i64>,
    /// The same for 2-factors, where one is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub two_factor: Option<Bounds>,
}

/// A verified lower bound of 8n - `constant` turns for all n >= `from`.
#[derive(Clone, Debug, Serialize)]
pub struct AllSizesRecord {
    pub constant: i64,
    pub from: i64,
    pub text: String,
    pub source: String,
}

/// The lower bounds for all sizes, strongest first, each verified only when it is reached.
pub fn all_sizes(budget: &Budget) -> Result<impl Iterator<Item = Result<AllSizesRecord>>> {
    let mut claims = library::claims::<AllSizesClaim>("bounds")?;
    claims.sort_by_key(|claim| claim.content.constant());
    Ok(claims.into_iter().map(|claim| {
        let statement = claim.verify(budget)?;
        let AllSizes { constant, from } = AllSizes::of(&statement)?;
        Ok(AllSizesRecord { constant, from, text: statement.text, source: claim.source })
    }))
}

/// The best bound that this size's own folder proves now, and the best that its recipes record.
fn own_lower_bounds(
    size: usize,
    measure @ (shape, objective): Measure,
    budget: &Budget,
) -> Result<[Option<Sourced>; 2]> {
    let folder = format!("{}/{size}", folder_of(measure));
    let mut verified = None;
    for claim in library::claims::<Claim>(&folder)? {
        if let Claim::Potential(bound) | Claim::Tiles(bound) = &claim.content
            && is_about(&bound.problem, size, measure)
        {
            let statement = claim.verify(budget)?;
            let bound = statement.lower.filter(|_| !statement.restricted);
            verified = verified.max(bound.map(|bound| (bound, claim.source)));
        }
    }
    let recorded = |BuiltIn { source, content }: BuiltIn<Recipe>| {
        let unrestricted = Tours { shape, ..Tours::on(Board::rectangle(size, size).ok()?) };
        let ((Task::Turns(best), Objective::Turns) | (Task::Crossings(best), Objective::Crossings)) =
            (&content.task, objective)
        else {
            return None;
        };
        let applies = best.tours == unrestricted && !best.most;
        Some((content.bound.filter(|_| applies)?, format!("{source}/{RECIPE_FILE}")))
    };
    Ok([verified, library::documents(&folder, RECIPE_FILE)?.into_iter().filter_map(recorded).max()])
}

impl Bounds {
    /// The lower bounds on closed tours that a size's own folders give, with no theorem for all sizes.
    pub fn own_lower(size: usize, objective: Objective, budget: &Budget) -> Result<Self> {
        let mut bounds = Self::default();
        for shape in [Shape::TwoFactor, Shape::Closed] {
            bounds.raise(own_lower_bounds(size, (shape, objective), budget)?);
        }
        Ok(bounds)
    }

    /// The recorded lower bound, if it is above the verified one.
    pub fn only_recorded(&self) -> Option<i64> {
        self.lower_recorded.filter(|_| self.lower_recorded > self.lower)
    }

    /// Takes up better lower bounds. Among equals a verified one wins, and then the later recipe.
    fn raise(&mut self, [verified, recorded]: [Option<Sourced>; 2]) {
        if let Some((bound, source)) = verified.filter(|(bound, _)| Some(*bound) > self.lower) {
            (self.lower, self.lower_source) = (Some(bound), Some(source));
        }
        if self.lower >= self.lower_recorded {
            (self.lower_recorded, self.lower_recorded_source) =
                (self.lower, self.lower_source.clone());
        }
        if let Some((bound, source)) = recorded
            .filter(|&(bound, _)| Some(bound) > self.lower && Some(bound) >= self.lower_recorded)
        {
            (self.lower_recorded, self.lower_recorded_source) = (Some(bound), Some(source));
        }
    }

    fn raise_to_formula(&mut self, formula: &[FormulaRecord], size: usize, shape: Shape) {
        for record in formula.iter().filter(|it| it.shape == shape) {
            let bound = record.at(size).map(|turns| (turns, record.source.clone()));
            self.raise(if record.verified { [bound, None] } else { [None, bound] });
        }
    }

    fn set_upper(&mut self, best: Option<Costed>, budget: &Budget) -> Result<()> {
        if let Some((turns, claim)) = best {
            claim.verify(budget)?;
            (self.upper, self.upper_source) = (Some(turns), Some(claim.source));
        }
        Ok(())
    }
}

impl Record {
    pub fn of(
        size: usize,
        objective: Objective,
        checking: Checking,
        budget: &Budget,
    ) -> Result<Self> {
        if objective == Objective::Crossings {
            return Self::of_crossings(size, budget);
        }
        let applies = |bound: &Result<AllSizesRecord>| {
            bound.as_ref().map_or(true, |it| it.from <= size as i64)
        };
        let general =
            if has_tour(size) { all_sizes(budget)?.find(applies).transpose()? } else { None };
        Self::given(size, general.as_ref(), &formula_records_at(size, checking, budget)?, budget)
    }

    fn of_crossings(size: usize, budget: &Budget) -> Result<Self> {
        let (exists, objective) = (has_tour(size), Objective::Crossings);
        let (published_lower, published_upper) =
            if exists { published::crossings(size as i64) } else { (None, None) };
        let mut tours = Bounds::default();
        for general in crossing_bounds(budget)?.into_iter().filter(|_| exists) {
            tours.raise([general.bound.at(size).map(|least| (least, general.source)), None]);
        }
        tours.raise(own_lower_bounds(size, (Shape::Closed, objective), budget)?);
        tours.set_upper(best_claim(size, (Shape::Closed, objective))?, budget)?;
        let two_factor = None;
        Ok(Self { n: size, objective, exists, tours, published_lower, published_upper, two_factor })
    }

    /// The record for turns. `general` is the best lower bound for all sizes that covers this one.
    pub(super) fn given(
        size: usize,
        general: Option<&AllSizesRecord>,
        formula: &[FormulaRecord],
        budget: &Budget,
    ) -> Result<Self> {
        let (exists, objective) = (has_tour(size), Objective::Turns);
        let (published_lower, published_upper) =
            if exists { published::turns(size as i64) } else { (None, None) };
        // Every tour is a 2-factor, so lower bounds on 2-factors hold for both.
        let mut factors = Bounds::default();
        factors.raise([general.map(|it| (8 * size as i64 - it.constant, it.source.clone())), None]);
        factors.raise_to_formula(formula, size, Shape::TwoFactor);
        factors.raise(own_lower_bounds(size, (Shape::TwoFactor, objective), budget)?);
        let mut tours = if exists { factors.clone() } else { Bounds::default() };
        tours.raise_to_formula(formula, size, Shape::Closed);
        tours.raise(own_lower_bounds(size, (Shape::Closed, objective), budget)?);
        tours.set_upper(best_claim(size, (Shape::Closed, objective))?, budget)?;
        factors.set_upper(best_claim(size, (Shape::TwoFactor, objective))?, budget)?;
        let two_factor = factors.upper.is_some().then_some(factors);
        Ok(Self { n: size, objective, exists, tours, published_lower, published_upper, two_factor })
    }

    /// A number of crossings, or a number of turns with its difference from 8n.
    fn shown(&self, cost: i64) -> String {
        if self.objective == Objective::Crossings {
            return cost.to_string();
        }
        format!("{cost} ({})", against_8n(cost - 8 * self.n as i64))
    }

    fn list(&self, out: &mut fmt::Formatter<'_>, bounds: &Bounds) -> fmt::Result {
        let verified = [
            ("least", bounds.lower, &bounds.lower_source),
            ("most", bounds.upper, &bounds.upper_source),
        ];
        for (side, turns, source) in verified {
            if let Some((turns, source)) = turns.zip(source.as_ref()) {
                writeln!(out, "  verified now: at {side} {} [{source}]", self.shown(turns))?;
            }
        }
        if let Some(turns) = bounds.upper.filter(|_| bounds.lower == bounds.upper) {
            writeln!(out, "  so the least is exactly {}", self.shown(turns))?;
        }
        let recorded = bounds.only_recorded();
        if let Some((turns, source)) = recorded.zip(bounds.lower_recorded_source.as_ref()) {
            let turns = self.shown(turns);
            let how = if source.ends_with(RECIPE_FILE) {
                format!("rebuild with `destrier run {source}`")
            } else {
                format!("verify with `destrier records {}`", self.n)
            };
            writeln!(out, "  recorded, not verified now: at least {turns}; {how}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.n;
        if !self.exists {
            return writeln!(
                out,
                "The {n} x {n} board has no closed knight's tour: the size must be even and at least 6."
            );
        }
        let measure = folder_of((Shape::Closed, self.objective));
        writeln!(out, "Fewest {measure} in a closed knight's tour of the {n} x {n} board:")?;
        self.list(out, &self.tours)?;
        for (side, turns) in [("least", self.published_lower), ("most", self.published_upper)] {
            turns.map_or(Ok(()), |turns| {
                writeln!(out, "  published: at {side} {}", self.shown(turns))
            })?;
        }
        if let Some(factors) = &self.two_factor {
            writeln!(out, "In a 2-factor:")?;
            self.list(out, factors)?;
        }
        Ok(())
    }
}
