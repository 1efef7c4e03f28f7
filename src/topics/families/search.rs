//! Finding the cheapest family of a kind, and having the checker prove it for every size. That no
//! base of the kind is cheaper is only the solver's word.

use std::fmt;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::by_field::Standing;
use super::claim::{BETTER_WAS_KEPT, examine};
use super::corners::square_tours;
use super::encoding::FamilyEncoding;
use super::ring::Layout;
use super::shifts::{Unsettled, best_of};
use super::{Families, line};
use crate::board::{Bands, Cover};
use crate::checker::family::{Examination, Starts};
use crate::engine::budget::Budget;
use crate::engine::model::INFINITE;
use crate::engine::solvers::Solver;
use crate::engine::store::{Store, Witness};
use crate::engine::{Options, Outcome, Status};
use crate::topics::tours::{Objective, Tours};

/// What `solve family` adds to its outcome.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FamilyDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    shifts_unsettled: Unsettled,
    proved: bool,
    /// Turns minus 8n, if that is the same at every size.
    constant: Option<i64>,
    formula: Option<String>,
    #[serde(flatten)]
    starts: Starts,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// The rows of a base that could not be proved, and so is in no certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<Vec<String>>,
}

impl fmt::Display for FamilyDetails {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        line(out, "shifts unsettled", self.shifts_unsettled)?;
        writeln!(out, "proved: {}", if self.proved { "yes" } else { "no" })?;
        line(out, "constant", self.constant)?;
        line(out, "formula", self.formula.as_ref())?;
        let starts: Vec<String> = self.starts.columns().map(|start| start.to_string()).collect();
        writeln!(out, "band: {}", starts.join(","))?;
        line(out, "note", self.note.as_ref())?;
        line(out, "base", self.base.as_ref().map(|rows| rows.join(", ")))
    }
}

impl Families {
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome<FamilyDetails>> {
        let (bands, objective) = (&self.validate()?, self.objective());
        let kind = (self.shape(), objective);
        let (board, folder) = (square_tours(self.size)?.board, options.output.as_deref());
        let store = Store::for_families(&board, bands.period(), kind, folder, budget)?;
        let starts = Starts::at(bands.starts.iter().map(|&start| start as i64).collect());
        let mut outcome = self.search(bands, options, budget)?.map(|shifts_unsettled| {
            FamilyDetails { shifts_unsettled, starts, ..FamilyDetails::default() }
        });
        let Some(base) = outcome.cover() else { return Ok(outcome) };
        // The best base is worth saving even after a limit.
        let (details, to_the_end) = (&mut outcome.details, &Budget::unlimited());
        match examine(&base, bands, kind, to_the_end)? {
            Examination::Proved { theorem, .. } => {
                let (statement, is_beaten) =
                    store.offer_family(&base, &theorem, None, to_the_end)?;
                outcome.statements.push(statement);
                (details.proved, details.formula) = (true, Some(theorem.formula()));
                details.note = is_beaten.then(|| BETTER_WAS_KEPT.into());
                if objective == Objective::Crossings {
                    // The search was for few turns, and says nothing of the least crossings.
                    (outcome.value, outcome.bound) = (Some(theorem.value), None);
                    (outcome.status, outcome.certified) =
                        (Status::of(outcome.value, 0, true), true);
                } else if theorem.growth == 8 * theorem.period {
                    details.constant = Some(theorem.value - 8 * theorem.size);
                }
            }
            Examination::Undecided { walked, cause } => {
                (outcome.status, outcome.is_decided) = (Status::of(None, 0, false), false);
                details.base = Some(base.rows());
                details.note = Some(format!(
                    "a tour at every size up to {walked}, but not proved or saved: {cause}"
                ));
            }
            Examination::Fails { size, cause } => {
                bail!("the search's family fails at n = {size}: {cause}")
            }
        }
        Ok(outcome)
    }

    /// The base with the fewest turns whose members the checker finds no fault with.
    fn search(
        &self,
        bands: &Bands,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome<Unsettled>> {
        if let Some(depth) = self.field_depth() {
            return Ok(self.search_by_field(bands, depth, options, budget)?.map(|()| None));
        }
        let Some(corners) = self.corners() else {
            let encoding = |_| FamilyEncoding::with_free_sides(self, budget);
            return Ok(best_of(1, encoding, options, budget)?.1);
        };
        let frames = budget.absorb(corners.frames(Some(bands), budget))?.unwrap_or_default();
        let encoding = |shift| FamilyEncoding::among(corners.tours(&frames[shift])?, bands, budget);
        Ok(best_of(frames.len(), encoding, options, budget)?.1)
    }

    fn search_by_field(
        &self,
        bands: &Bands,
        depth: u32,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome> {
        ensure!(
            options.solver != Solver::Highs,
            "the search for a family field by field needs a SAT solver, which highs is not"
        );
        let tours = Tours { shape: self.shape(), ..square_tours(self.size)? };
        let (board, bands) = (tours.board.clone(), bands.clone());
        let layout = Layout { board, bands, shape: tours.shape, depth: depth as i32 };
        let mut standing = Standing::default();
        budget.absorb(standing.search(&layout, &self.direction_bits()?, options, budget))?;
        let Standing { base, least_cost, tried } = standing;
        let witness = |(value, base): (i64, Cover)| Witness {
            problem: tours.problem(Objective::Turns),
            value,
            answer: base.rows().into(),
        };
        let value = base.as_ref().map(|&(turns, _)| turns);
        let outcome = Outcome::new(Status::of(value, least_cost, false));
        let stopped = budget.reached().filter(|_| !outcome.is_decided);
        Ok(Outcome {
            value,
            bound: Some(least_cost).filter(|&cost| cost != 0 && cost != INFINITE),
            restricted: true,
            stopped,
            reason: (!outcome.is_decided && stopped.is_none())
                .then(|| format!("no base was found with up to {tried} turns")),
            least_cost,
            witness: base.map(witness),
            ..outcome
        })
    }
}
