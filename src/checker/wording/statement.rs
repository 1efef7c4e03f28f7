//! Statements, and how those about one problem merge: a witness and a lower bound that meet become
//! an optimum.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use crate::checker::fault::{Result, require};
use crate::checker::wording::sentence::{Known, Wording};

/// Something that the checker has verified.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Statement {
    /// The statement as a sentence, which names the board, the piece and every restriction.
    pub text: String,
    /// The problem's optimum, if it has one, is at least this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower: Option<i64>,
    /// The problem's optimum, if it has one, is at most this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper: Option<i64>,
    /// The problem has a solution.
    pub feasible: bool,
    /// The problem has no solution.
    pub infeasible: bool,
    /// The problem has restrictions, and the other fields speak only of solutions that meet them.
    pub restricted: bool,
    /// The problem as the checker understood it, in the form that a certificate gives it. Holes are
    /// sorted by y and then x, and an optional key that is empty is left out.
    pub problem: Value,
    /// The path of the certificate, when [`check`](crate::checker::check) read it from a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<String>,
    /// Absent from statements that are not bounds on one problem, and so are never merged.
    #[serde(skip)]
    source: Option<(Wording, Known)>,
}

impl Statement {
    /// A statement that is not a bound on one problem, such as one about all sizes.
    pub(crate) fn worded(text: String, problem: Value, restricted: bool) -> Self {
        Self {
            text,
            lower: None,
            upper: None,
            feasible: false,
            infeasible: false,
            restricted,
            problem,
            certificate: None,
            source: None,
        }
    }

    /// Words what is known. `problem` must hold everything that sets this problem apart from others.
    pub(crate) fn new((problem, wording): (Value, Wording), mut known: Known) -> Self {
        // With no measure every solution costs 0, so a higher bound leaves none.
        if wording.measure.is_none() && known.bound > Some(0) {
            known = Known::NO_SOLUTION;
        }
        let [reached, bound] = wording.values(known);
        let (lower, upper) =
            if wording.ceiling.is_some() { (reached, bound) } else { (bound, reached) };
        let plain =
            Self::worded(wording.sentence(known), problem, !wording.restrictions.is_empty());
        let (feasible, infeasible) = (known.reached.is_some(), known.infeasible);
        Self { lower, upper, feasible, infeasible, source: Some((wording, known)), ..plain }
    }

    /// Whether it says only that no cost is negative, which is true of every problem.
    pub(crate) fn is_empty(&self) -> bool {
        self.source.as_ref().is_some_and(|(_, known)| !self.feasible && known.bound == Some(0))
    }

    /// Both statements as one, unless they contradict each other.
    fn merged(&self, other: &Self) -> Option<Self> {
        let (wording, known) = self.source.clone()?;
        let both = Self::new((self.problem.clone(), wording), known.and(other.source.as_ref()?.1)?);
        let certificate =
            self.certificate.clone().filter(|_| self.certificate == other.certificate);
        Some(Self { certificate, ..both })
    }

    /// Equal for statements about one and the same problem.
    fn subject(&self) -> Option<(Wording, String)> {
        Some((self.source.as_ref()?.0.clone(), self.problem.to_string()))
    }
}

/// Merges the statements that are about one and the same problem, so that a witness and a
/// refutation become an optimum. The order of first mention is kept.
#[must_use]
pub fn combine(statements: Vec<Statement>) -> Vec<Statement> {
    let mut combined: Vec<Statement> = Vec::new();
    let mut places = HashMap::new();
    for statement in statements {
        if let Some(subject) = statement.subject() {
            let place = *places.entry(subject).or_insert(combined.len());
            if let Some(both) = combined.get(place).and_then(|old| old.merged(&statement)) {
                combined[place] = both;
                continue;
            }
        }
        combined.push(statement);
    }
    combined
}

/// Confirms that [`combine`] left no two statements apart for contradicting each other.
pub(crate) fn expect_consistent(combined: &[Statement]) -> Result<()> {
    let mut seen = HashMap::new();
    for statement in combined {
        let earlier = statement.subject().and_then(|it| seen.insert(it, &statement.text));
        require!(
            earlier.is_none(),
            "a bug in the checker, please report it: another accepted claim contradicts \"{}\"",
            statement.text
        );
    }
    Ok(())
}
