//! What a search makes least or greatest: turns, crossings, or a cost of the user's own.

use anyhow::{Context, Result, bail};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};

use super::Tours;
use super::conditions::{Counted, Sum, Term, expect_within_limits};

/// The measures that every subject knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Objective {
    /// The cells at which the piece changes direction.
    Turns,
    /// The pairs of moves whose lines cross.
    Crossings,
    /// No measure: any tour is as good as another.
    #[default]
    None,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    Turns,
    Crossings,

    Cost(Vec<Term>),
    None,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub measure: Measure,
    /// Whether the value is to be made greatest.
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

    /// The objective that this is the least of, if it is one.
    pub fn objective(&self) -> Option<Objective> {
        [Objective::Turns, Objective::Crossings, Objective::None]
            .into_iter()
            .find(|&it| self.is(it))
    }

    /// The sum to make least. It is the value, or for the most its negative.
    pub fn sum(&self, tours: &Tours) -> Result<Sum> {
        let terms = match &self.measure {
            Measure::Turns => &[Term::all(Counted::Turn)][..],
            Measure::Crossings => &[Term::all(Counted::Crossings)],
            Measure::Cost(terms) => {
                expect_within_limits([&terms[..]], &tours.board).context("in the cost")?;
                terms
            }
            Measure::None => &[],
        };
        Sum::new(terms, self.sign(), tours).context("in the cost")
    }

    /// What the value is multiplied by to give [`Self::sum`], and back.
    pub const fn sign(&self) -> i32 {
        if self.most { -1 } else { 1 }
    }
}

/// The keys of a certificate's problem. The most of something is an objective with a name of its
/// own, so that no reader can overlook a flag and take it for the least.
impl Serialize for Goal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        let prefix = if self.most { "most-" } else { "" };
        keys.serialize_entry("objective", &format!("{prefix}{}", self.measure.name()))?;
        if let Measure::Cost(terms) = &self.measure {
            keys.serialize_entry("cost", terms)?;
        }
        keys.end()
    }
}

impl Measure {
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Crossings => "crossings",
            Self::Cost(_) => "cost",
            Self::None => "none",
        }
    }
}

/// The settings of `solve turns`, `solve crossings` and `solve cost`, as an instance holds them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BestTour {
    #[serde(flatten)]
    pub tours: Tours,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Vec<Term>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub most: bool,
}

impl From<Tours> for BestTour {
    fn from(tours: Tours) -> Self {
        Self { tours, cost: None, most: false }
    }
}

impl BestTour {
    /// The goal under a command that counts `objective`, or with `None` under `solve cost`.
    pub fn goal(&self, objective: Option<Objective>) -> Result<Goal> {
        let measure = match (objective, &self.cost) {
            (Some(objective), None) => Goal::from(objective).measure,
            (None, Some(terms)) => Measure::Cost(terms.clone()),
            (Some(_), Some(_)) => bail!("only `solve cost` uses a cost"),
            (None, None) => bail!("there is no cost: give --angles, or rules with a `cost` line"),
        };
        Ok(Goal { measure, most: self.most })
    }
}
