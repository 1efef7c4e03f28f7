use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::topics::tours::Objective;

const LONGEST_SIDE: u32 = 200;

/// Which lines a heel may join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// The lines and the walls of the 2 x 2 formation's heel (period 8, depth 4)
    Boxed,
    /// Lines 4 to 7 are joined to lines 8 to 11 in any order (period a multiple of 8)
    Lanes,
    /// Any lines
    Free,
}

/// Which heels to search among. As JSON, these are the keys of the certificate's problem.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Heels {
    /// Which lines the heel must join
    #[arg(long)]
    pub rule: Rule,
    /// The pattern repeats after this many columns
    #[arg(long, value_name = "P", default_value_t = 8)]
    pub period: u32,
    /// The number of rows; above them every cell is 26
    #[arg(long, value_name = "D", default_value_t = 4)]
    pub depth: u32,
    /// What to make least, per period
    #[arg(long, default_value = "turns")]
    pub objective: Objective,
}

impl Heels {
    pub fn validate(self) -> Result<Self> {
        let Self { rule, period, depth, objective } = self;
        for (name, value) in [("period", period), ("depth", depth)] {
            ensure!(
                (1..=LONGEST_SIDE).contains(&value),
                "the {name} must be from 1 to {LONGEST_SIDE}, not {value}"
            );
        }
        ensure!(
            depth > 1,
            "a heel needs a depth of at least 2, since no knight's move stays in one row"
        );
        ensure!(objective != Objective::None, "a heel's objective is turns or crossings");
        ensure!(
            rule != Rule::Lanes || period % 8 == 0,
            "the rule lanes needs a period that is a multiple of 8, not {period}"
        );
        ensure!(
            rule != Rule::Boxed || (period, depth) == (8, 4),
            "the rule boxed exists at period 8 and depth 4 only; try lanes or free"
        );
        Ok(self)
    }
}

impl Rule {
    /// Whether a path may join the lines x + 2y = `one` and x + 2y = `other`.
    pub(super) fn joins(self, one: i32, other: i32) -> bool {
        let (low, high) = (one.min(other), one.max(other));
        let lane = low.rem_euclid(8);
        match self {
            Self::Boxed => matches!((lane, high - low), (4 | 6, 5) | (5 | 7, 3)),
            Self::Lanes => lane >= 4 && (8..12).contains(&(lane + high - low)),
            Self::Free => true,
        }
    }

    /// The least sideways shift that maps this rule's heels to themselves.
    pub(super) const fn stride(self) -> usize {
        if matches!(self, Self::Free) { 1 } else { 8 }
    }
}
