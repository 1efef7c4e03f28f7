//! Tours with few crossings, made of straight fields that meet at folds. `models/folds.md` has the
//! mathematics, and the construction's credit to Nil Mamano.
//!
//! A `layout` says where the fields lie. `strip` lists the patterns of each seam between them, and
//! `plan` chooses among those. `search` then fills in the junctions where seams meet.
//! `one_board` does the same for a tour that need not grow.

mod layout;
mod one_board;
mod plan;
mod search;
mod strip;

use std::fmt;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Shape};
use crate::checker::family::{Examination, folds::examine_until};
use crate::engine::budget::Budget;
use crate::engine::store::{Store, Witness};
use crate::engine::{Options, Outcome, Progress, Status};
use crate::topics::families::{BETTER_WAS_KEPT, Cheapest, line};
use crate::topics::tours::{CoverEncoding, Objective, Tours};
pub use layout::Layout;
pub use one_board::{FoldedTour, add_head_start};
use plan::Plan;
use search::Search;

pub const DEFAULT_LAYOUT: &str = "wall";
pub const DEFAULT_ROUNDS: u32 = 100;
pub const LARGEST_BASE: usize = 200;
/// A member that fails after this one is too large to be counted in every step of the search.
const LAST_WATCHED: usize = 30;

/// What `solve folds` is asked.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Folds {
    pub size: u32,
    pub rounds: u32,
    /// With none, the seed of the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    pub layout: Layout,
}

/// What `solve folds` adds to its outcome.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FoldDetails {
    proved: bool,
    formula: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

impl fmt::Display for FoldDetails {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "proved: {}", if self.proved { "yes" } else { "no" })?;
        line(out, "formula", self.formula.as_ref())?;
        line(out, "note", self.note)
    }
}

fn expect_size(size: usize) -> Result<Board> {
    ensure!(
        size.is_multiple_of(2) && (6..=LARGEST_BASE).contains(&size),
        "the size of a folded tour must be even, and from 6 to {LARGEST_BASE}"
    );
    Ok(Board::rectangle(size, size)?)
}

fn crossings_on(board: &Board) -> Result<CoverEncoding> {
    CoverEncoding::new(Tours::on(board.clone()), Objective::Crossings)
}

/// A plan that looks at the members up to one of at least twice the size.
fn watchful_plan<'a>(layout: &'a Layout, size: usize, budget: &Budget) -> Result<Plan<'a>> {
    let mut plan = Plan::new(layout, size, budget)?;
    for t in 1..=size.div_ceil(layout.period.into()).min(LAST_WATCHED) {
        plan.add_member(t)?;
    }
    Ok(plan)
}

impl Folds {
    pub fn validate(&self) -> Result<Board> {
        let board = expect_size(self.size as usize)?;
        self.layout.wanted()?;
        self.layout.with_seams(Vec::new()).folding(self.size as usize)?.expect_margins()?;
        Ok(board)
    }

    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome<FoldDetails>> {
        let (board, period) = (self.validate()?, self.layout.period.into());
        let kind = (Shape::Closed, Objective::Crossings);
        let store = Store::for_families(&board, period, kind, options.output.as_deref(), budget)?;
        let mut outcome = Outcome::new(Status::Unknown).map(|()| FoldDetails::default());
        let searched = budget.absorb(self.search(&board, &store, &mut outcome, options, budget))?;
        outcome.stopped = budget.reached().filter(|_| searched.is_none());
        outcome.is_decided = searched.is_some() && outcome.certified;
        outcome.reason = searched.filter(|_| !outcome.certified);
        Ok(outcome)
    }

    /// Saves each better family as it is proved. Returns what to say if there was none.
    fn search(
        &self,
        board: &Board,
        store: &Store<Cheapest>,
        outcome: &mut Outcome<FoldDetails>,
        options: &Options,
        budget: &Budget,
    ) -> Result<String> {
        let (size, seed) = (self.size as usize, self.seed.unwrap_or(options.seed));
        let (encoding, plan) = (crossings_on(board)?, watchful_plan(&self.layout, size, budget)?);
        let mut search = Search::new(&encoding, plan, None, seed, budget)?;
        let mut reason = format!("no tour was found in {} rounds", self.rounds);
        for round in 1..=self.rounds {
            let (stage, best) = (format!("round {round} of {}", self.rounds), outcome.value);
            (options.progress)(&Progress { stage, best, bound: None });
            if !search.round()? {
                return Ok(
                    "no patterns of the seams were found that balance the colours in every \
                           junction and close no cycle; try a larger base, or wider seams"
                        .into(),
                );
            }
            let Some(better) = search.tour_below(best.map(|it| it as i32)) else {
                continue;
            };
            let (base, layout) = (better.cover(board)?, search.plan.laid_out(&better.choice));
            let examined =
                examine_until(&layout.folding(size)?, base.all_bits(), &|| budget.is_spent());
            budget.check()?;
            match examined? {
                Examination::Proved { theorem, .. } => {
                    let layout = Some(layout.in_claim());
                    let (statement, is_beaten) =
                        store.offer_family(&base, &theorem, layout, budget)?;
                    let problem = Tours::on(board.clone()).problem(Objective::Crossings);
                    outcome.witness = Some(Witness::of_cover(&problem, theorem.value, &base));
                    (outcome.status, outcome.certified) = (Status::Feasible, true);
                    (outcome.value, outcome.statements) = (Some(theorem.value), vec![statement]);
                    let (formula, note) =
                        (Some(theorem.formula()), is_beaten.then_some(BETTER_WAS_KEPT));
                    outcome.details = FoldDetails { proved: true, formula, note };
                }
                Examination::Fails { size: failed, cause } => {
                    reason = format!("the last family fails at n = {failed}: {cause}");
                    let t = (failed as usize - size) / usize::from(self.layout.period);
                    search.add_member(t.min(LAST_WATCHED))?;
                }
                Examination::Undecided { cause, .. } => {
                    return Ok(format!("the last family is not proved: {cause}"));
                }
            }
        }
        Ok(reason)
    }
}
