//! The built-in records as the page takes them: the theorems for all sizes, and what single boards add.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Serialize;

use super::families::{Proved, ShownConstruction};
use super::shading::SlackCells;
use crate::board::Cover;
use crate::checker::Statement;
use crate::engine::budget::Budget;
use crate::engine::store::Claim;
use crate::run::records::library::{self, BuiltIn};
use crate::run::records::{
    self, AllSizesRecord, Bounds, CrossingBoundRecord, FormulaRecord, published,
};
use crate::topics::tiles::CrossingBound;
use crate::topics::tours::Objective;

#[derive(Serialize)]
pub struct Known {
    constructions: Vec<ShownConstruction>,
    formula: Vec<FormulaRecord>,
    turns: Records,
    crossings: Records,
}

/// What is known of turns, or of crossings.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Records {
    lower_bounds: Vec<LowerBound>,
    boards: Vec<SingleBoard>,
    published: BTreeMap<usize, (Option<i64>, Option<i64>)>,
}

/// At least `slope` × n - `constant`, for all n >= `from`.
#[derive(Serialize)]
struct LowerBound {
    slope: i64,
    constant: i64,
    from: i64,
    #[serde(flatten)]
    proved: Proved,
}

/// What a board's own certificates and recipes add to the theorems for all sizes.
#[derive(Serialize)]
struct SingleBoard {
    n: usize,
    tour: Option<OwnTour>,
    lower: Option<ProvedCost>,
    recorded: Option<Recorded>,
}

#[derive(Serialize)]
struct OwnTour {
    bound: ProvedCost,
    rows: Vec<String>,
    slack: Option<SlackCells>,
}

#[derive(Serialize)]
struct ProvedCost {
    cost: i64,
    #[serde(flatten)]
    proved: Proved,
}

/// A lower bound above the verified one. No sentence of the checker's goes with it.
#[derive(Serialize)]
struct Recorded {
    cost: i64,
    recipe: String,
}

impl Known {
    pub fn verify(largest: usize, budget: &Budget) -> Result<Self> {
        let on_turns = records::all_sizes(budget)?.map(|bound| {
            let AllSizesRecord { constant, from, text, source } = bound?;
            Ok(LowerBound { slope: 8, constant, from, proved: Proved { text, source } })
        });
        let on_crossings = records::crossing_bounds(budget)?.into_iter().map(|record| {
            let CrossingBoundRecord { bound, text, source } = record;
            let CrossingBound { slope, constant, from } = bound;
            LowerBound { slope, constant, from, proved: Proved { text, source } }
        });
        let boards = |objective| {
            let sizes = records::single_sizes(objective).filter(|&size| size <= largest);
            sizes.map(|size| SingleBoard::of(size, objective, budget)).collect::<Result<_>>()
        };
        let quoted = |figures: fn(i64) -> (Option<i64>, Option<i64>)| {
            (6..=largest).step_by(2).map(|size| (size, figures(size as i64))).collect()
        };
        Ok(Self {
            constructions: ShownConstruction::all(budget)?,
            formula: records::formula_records(budget)?,
            turns: Records {
                lower_bounds: on_turns.collect::<Result<_>>()?,
                boards: boards(Objective::Turns)?,
                published: quoted(published::turns),
            },
            crossings: Records {
                lower_bounds: on_crossings.collect(),
                boards: boards(Objective::Crossings)?,
                published: quoted(published::crossings),
            },
        })
    }
}

impl ProvedCost {
    /// A verified lower bound, with the statement behind it.
    fn stated((cost, source): (i64, String), budget: &Budget) -> Result<Self> {
        for claim in library::claims::<Claim>(source.trim_start_matches("proofs/"))? {
            let statement = claim.verify(budget)?;
            if statement.lower == Some(cost) && !statement.restricted {
                return Ok(Self { cost, proved: Proved { text: statement.text, source } });
            }
        }
        anyhow::bail!("no claim of {source} states its lower bound of {cost}")
    }
}

impl SingleBoard {
    fn of(n: usize, objective: Objective, budget: &Budget) -> Result<Self> {
        let bounds = Bounds::own_lower(n, objective, budget)?;
        let recorded = bounds.only_recorded().zip(bounds.lower_recorded_source);
        let lower = bounds.lower.zip(bounds.lower_source);
        let shown = |BuiltIn { source, content }: BuiltIn<(Cover, Statement)>| -> Result<OwnTour> {
            let (cover, statement) = content;
            let cost = statement.upper.context("the built-in witness has no cost")?;
            let slack = (objective == Objective::Turns).then(|| SlackCells::of(&cover, budget));
            Ok(OwnTour {
                bound: ProvedCost { cost, proved: Proved { text: statement.text, source } },
                rows: cover.rows(),
                slack: slack.transpose()?,
            })
        };
        Ok(Self {
            n,
            tour: records::own_tour(n, objective, budget)?.map(shown).transpose()?,
            lower: lower.map(|it| ProvedCost::stated(it, budget)).transpose()?,
            recorded: recorded.map(|(cost, recipe)| Recorded { cost, recipe }),
        })
    }
}
