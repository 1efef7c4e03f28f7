//! What a search makes least or greatest: turns, crossings, or a cost of the user's own.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Tours;
use super::conditions::{Counted, Sum, Term};

/// The measures that every subject knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    Turns,
    Crossings,
    None,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "objective", content = "cost", rename_all = "kebab-case")]
pub enum Measure {
    Turns,
    Crossings,
    #[allow(dead_code)]
    Cost(Vec<Term>),
    None,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Goal {
    #[serde(flatten)]
    pub measure: Measure,
    /// Whether the value is to be made greatest.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub most: bool,
}

impl From<Objective> for Goal {
    fn from(objective: Objective) -> Self {
        let measure = match objective {
            Objective::Turns => Measure::Turns,
            Objective::Crossings => Measure::Crossings,
            Objective::None => Measure::None,
        };
        Self { measure, most: false }
    }
}

impl Goal {
    /// Whether this is the least of that objective.
    pub fn is(&self, objective: Objective) -> bool {
        *self == objective.into()
    }

    /// The sum to make least. It is the value, or for the most its negative.
    pub fn sum(&self, tours: &Tours) -> Result<Sum> {
        let terms = match &self.measure {
            Measure::Turns => &[Term::all(Counted::Turn)][..],
            Measure::Crossings => &[Term::all(Counted::Crossings)],
            Measure::Cost(terms) => terms,
            Measure::None => &[],
        };
        Sum::new(terms, self.sign(), tours).context("in the cost")
    }

    /// What the value is multiplied by to give [`Self::sum`], and back.
    pub const fn sign(&self) -> i32 {
        if self.most { -1 } else { 1 }
    }
}
