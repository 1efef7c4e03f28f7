//! `solve crossing-bound`: the claim that every 2-factor of every square board has at least 4n - C or
//! 5n - C crossings, as `docs/formats/tiles.md` defines it.

use std::fmt;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::strip;
use crate::checker::Statement;
use crate::engine::budget::Budget;
use crate::engine::store::{Checked, Policy, Store};
use crate::engine::{Options, Outcome, Status};

/// Asks for the best bound of the form `slope` × n - C.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WantedCrossingBound {
    pub slope: u32,
}

impl WantedCrossingBound {
    pub const DEFAULT_SLOPE: u32 = 5;
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", deny_unknown_fields)]
pub enum CrossingsClaim {
    #[serde(rename = "all-sizes-crossings")]
    AllSizes {
        slope: u32,
        constant: i32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        potential: Option<Vec<i32>>,
    },
}

/// What the checker found that a claim proves: `slope` × n - `constant` crossings for all n >= `from`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CrossingBound {
    pub slope: i64,
    pub constant: i64,
    pub from: i64,
}

impl CrossingBound {
    pub fn of(statement: &Statement) -> serde_json::Result<Self> {
        Self::deserialize(&statement.problem)
    }

    /// The least crossings that it gives the n x n board, if it covers that size.
    pub fn at(self, size: usize) -> Option<i64> {
        (size as i64 >= self.from).then(|| self.slope * size as i64 - self.constant)
    }
}

impl fmt::Display for CrossingBound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.constant < 0 { '+' } else { '-' };
        write!(out, "{}n {sign} {}", self.slope, self.constant.abs())
    }
}

/// Keeps the best claim of each slope.
struct BestOfEachSlope;

impl Policy for BestOfEachSlope {
    type Claim = CrossingsClaim;

    fn admits(&self, _: &CrossingsClaim) -> bool {
        true
    }

    fn is_as_good(&self, one: &Checked<CrossingsClaim>, other: &Checked<CrossingsClaim>) -> bool {
        matches!((CrossingBound::of(&one.statement), CrossingBound::of(&other.statement)),
            (Ok(one), Ok(other)) if one.slope == other.slope && one.constant <= other.constant)
    }
}

impl WantedCrossingBound {
    pub fn solve(
        self,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome<Option<CrossingBound>>> {
        let found = budget.absorb(self.find(budget))?;
        let store = Store::open(BestOfEachSlope, options.output.as_deref(), budget)?;
        if let Some(fault) = store.adopt_saved(budget).pop() {
            return Err(fault).context("the certificate in the output folder does not verify");
        }
        let Some(claim) = found else {
            let stopped = Outcome { stopped: budget.reached(), ..Outcome::new(Status::Unknown) };
            return Ok(stopped.map(|()| None));
        };
        let statement = store.offer(claim, &Budget::unlimited())?.checked.statement.clone();
        let (bound, statements) = (CrossingBound::of(&statement)?, vec![statement]);
        Ok(Outcome { certified: true, statements, ..Outcome::new(Status::Proved) }
            .map(|()| Some(bound)))
    }

    fn find(self, budget: &Budget) -> Result<CrossingsClaim> {
        let (potential, constant) = match self.slope {
            // The tiles have 8n - 4 more quarters than the board, and a crossing takes up at most two.
            4 => (None, 2),
            5 => strip::best_potential(budget)
                .map(|(potential, constant)| (Some(potential), constant))?,
            slope => bail!("there is no argument for a slope of {slope}: choose 4 or 5"),
        };
        Ok(CrossingsClaim::AllSizes { slope: self.slope, constant, potential })
    }
}
