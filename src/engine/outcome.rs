//! What came of a question: the part that all subjects share, and a place for each one's own.

use std::fmt;

use serde::Serialize;

use super::budget::Limit;
use super::model::INFINITE;
use super::store::{Claim, Witness};
use crate::board::Cover;
use crate::checker::Statement;

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// A solution, and nothing is better.
    Optimal,
    /// A solution.
    Feasible,
    /// There is no solution.
    Infeasible,
    /// A theorem about all sizes holds.
    Proved,
    /// Figures were worked out directly, with no search.
    Computed,
    /// Neither a solution nor a proof that there is none.
    Unknown,
}

impl Status {
    /// From the cost of the best solution, and the cost that no solution is below. Where any
    /// solution will do, none is called optimal.
    pub(crate) fn of(best_cost: Option<i64>, least_cost: i64, is_decision: bool) -> Self {
        match best_cost {
            Some(cost) if cost <= least_cost && !is_decision => Self::Optimal,
            Some(_) => Self::Feasible,
            None if least_cost == INFINITE => Self::Infeasible,
            None => Self::Unknown,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The result of a search. `D` is what one subject adds to it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome<D = ()> {
    /// How far it got.
    pub status: Status,
    /// The value of the best solution, which the checker always recounts.
    pub value: Option<i64>,
    /// No solution is better than this. It is only the solver's word unless `certified`.
    pub bound: Option<i64>,
    /// Whether the checker accepted everything above.
    pub certified: bool,
    /// Whether only some tours were allowed, so that the free problem may have better ones.
    pub restricted: bool,
    /// What the checker proved, in its own words.
    pub statements: Vec<Statement>,
    /// The limit that came before the answer, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
    /// Why there is no solution, or why the search ended short of an answer and of any limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub(crate) details: D,

    #[serde(skip)]
    pub(crate) is_decided: bool,
    /// The bound as a cost, whichever way the value counts; [`INFINITE`] if there is no solution.
    #[serde(skip)]
    pub(crate) least_cost: i64,
    #[serde(skip)]
    pub(crate) witness: Option<Witness>,
    /// The claim behind the certified bound.
    #[serde(skip)]
    pub(crate) proof: Option<Claim>,
    /// The shortest of the cuts that the search found, for a recipe.
    #[serde(skip)]
    pub(crate) cuts: Vec<String>,
}

impl Outcome {
    /// An outcome with no values yet.
    pub(crate) fn new(status: Status) -> Self {
        Self {
            status,
            value: None,
            bound: None,
            certified: false,
            restricted: false,
            statements: Vec::new(),
            stopped: None,
            reason: None,
            details: (),

            is_decided: status != Status::Unknown,
            least_cost: 0,
            witness: None,
            proof: None,
            cuts: Vec::new(),
        }
    }
}

impl<D> Outcome<D> {
    /// The same outcome, with the details that `change` makes of its own.
    pub(crate) fn map<E>(self, change: impl FnOnce(D) -> E) -> Outcome<E> {
        Outcome {
            status: self.status,
            value: self.value,
            bound: self.bound,
            certified: self.certified,
            restricted: self.restricted,
            statements: self.statements,
            stopped: self.stopped,
            reason: self.reason,
            details: change(self.details),

            is_decided: self.is_decided,
            least_cost: self.least_cost,
            witness: self.witness,
            proof: self.proof,
            cuts: self.cuts,
        }
    }

    /// The best tour or 2-factor found, if the problem is about one.
    #[must_use]
    pub fn cover(&self) -> Option<Cover> {
        self.witness.as_ref()?.cover()
    }
}
