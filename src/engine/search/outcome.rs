use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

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

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The result of a search.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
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
    /// Further keys that belong to one kind of problem.
    #[serde(flatten)]
    pub(crate) extra: Map<String, Value>,
    /// False when a limit or an interrupt came before the answer.
    #[serde(skip)]
    pub(crate) is_decided: bool,
    /// The bound as a cost, whichever way the value counts; `i64::MAX` if there is no solution.
    #[serde(skip)]
    pub(crate) least_cost: i64,
    #[serde(skip)]
    pub(crate) witness: Option<Value>,
    /// Present when the checker accepted a new refutation: its bound and its shortest cuts.
    #[serde(skip)]
    pub(crate) refuted: Option<(Option<i64>, Vec<String>)>,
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
            extra: Map::new(),
            is_decided: status != Status::Unknown,
            least_cost: 0,
            witness: None,
            refuted: None,
        }
    }

    /// The best tour or 2-factor found, if the problem is about one.
    #[must_use]
    pub fn cover(&self) -> Option<Cover> {
        fn field<T: serde::de::DeserializeOwned>(value: &Value) -> Option<T> {
            T::deserialize(value).ok()
        }
        let witness = self.witness.as_ref()?;
        let rows: Vec<String> = field(&witness["answer"])?;
        let problem = &witness["problem"];
        Cover::from_rows(field(&problem["board"])?, field(&problem["leaper"])?, &rows).ok()
    }
}
