//! What was proved, in the checker's own words.

use std::collections::HashMap;
use std::fmt::Write;

use serde::Serialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::checker::fault::{Result, require};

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
    wording: Option<Wording>,
}

/// How a type of problem is spoken of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wording {
    /// A solution, without an article: "closed knight's tour of the 8 x 8 board".
    pub solution: String,
    /// What is counted, in the plural: "turns". `None` if every solution costs 0.
    pub measure: Option<String>,
    /// Clauses that can follow "solutions in which".
    pub restrictions: Vec<String>,
    /// The measure is to be made large. Claims still speak of a cost, which is minus the measure.
    pub maximised: bool,
}

/// What one claim shows about a problem.
#[derive(Clone, Copy)]
pub(crate) enum Finding {
    SolutionCosts(i64),
    EveryCostAtLeast(i64),
    NoSolution,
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
            wording: None,
        }
    }

    /// Words a finding. `problem` must hold everything that sets this problem apart from others.
    pub(crate) fn new(problem: Value, wording: Wording, finding: Finding) -> Self {
        let mut new = Self::worded(String::new(), problem, !wording.restrictions.is_empty());
        let measured = wording.measure.is_some();
        match finding {
            Finding::SolutionCosts(cost) => {
                new.feasible = true;
                new.upper = measured.then_some(cost);
            }
            Finding::EveryCostAtLeast(cost) if measured => new.lower = Some(cost),
            Finding::EveryCostAtLeast(cost) => new.infeasible = cost > 0,
            Finding::NoSolution => new.infeasible = true,
        }
        if wording.maximised {
            let negated = |cost: Option<i64>| cost.and_then(i64::checked_neg);
            (new.lower, new.upper) = (negated(new.upper), negated(new.lower));
        }
        new.text = wording.sentence(&new);
        new.wording = Some(wording);
        new
    }

    /// Both statements as one, unless they contradict each other.
    fn merged(&self, other: &Self) -> Option<Self> {
        let mut both = self.clone();
        both.lower = self.lower.into_iter().chain(other.lower).max();
        both.upper = self.upper.into_iter().chain(other.upper).min();
        both.feasible |= other.feasible;
        both.infeasible |= other.infeasible;
        let crossed = both.lower.zip(both.upper).is_some_and(|(l, u)| l > u);
        if crossed || (both.feasible && both.infeasible) {
            return None;
        }
        if both.infeasible {
            (both.lower, both.upper) = (None, None);
        }
        if self.certificate != other.certificate {
            both.certificate = None;
        }
        both.text = self.wording.as_ref()?.sentence(&both);
        Some(both)
    }

    /// Equal for statements about one and the same problem.
    fn subject(&self) -> Option<(Wording, String)> {
        Some((self.wording.clone()?, self.problem.to_string()))
    }
}

impl Wording {
    fn sentence(&self, known: &Statement) -> String {
        let mut sentence = self.main_clause(known);
        // The restrictions come first, so that no opening of the sentence is a claim without them.
        if !self.restrictions.is_empty() {
            let restrictions = self.restrictions.join(" and ");
            sentence = format!("restricted to solutions in which {restrictions}, {sentence}");
        }
        sentence[..1].make_ascii_uppercase();
        sentence + "."
    }

    fn main_clause(&self, known: &Statement) -> String {
        let solution = &self.solution;
        let vowel = solution.starts_with(['a', 'e', 'i', 'o', 'u']);
        let one = format!("{} {solution}", if vowel { "an" } else { "a" });
        let (best, limit, reached, bound) = if self.maximised {
            ("greatest", "most", known.lower, known.upper)
        } else {
            ("least", "least", known.upper, known.lower)
        };
        let measure = self.measure.as_deref().unwrap_or_default();
        let (counted, per) = measure.split_at(measure.find(" per ").unwrap_or(measure.len()));
        let amount = |number: i64| match counted.strip_suffix('s') {
            Some(singular) if number == 1 => format!("1 {singular}{per}"),
            _ => format!("{number} {measure}"),
        };
        match (reached, bound) {
            _ if known.infeasible => format!("there is no {solution}"),
            (Some(reached), Some(bound)) if reached == bound => {
                format!("the {best} number of {measure} of {one} is {bound}")
            }
            (Some(reached), Some(bound)) => format!(
                "the {best} number of {measure} of {one} is at least {} and at most {}",
                reached.min(bound),
                reached.max(bound)
            ),
            (Some(reached), None) => format!("there is {one} with {}", amount(reached)),
            (None, Some(bound)) => format!("every {solution} has at {limit} {}", amount(bound)),
            (None, None) if known.feasible => format!("there is {one}"),
            (None, None) => format!("nothing follows about whether there is {one}"),
        }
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
pub(crate) fn consistent(combined: &[Statement]) -> Result<()> {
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

/// Names data that is too long for a sentence: the first 128 bits of the SHA-256 of its JSON.
pub(crate) fn fingerprint(data: &Value) -> String {
    let mut text = String::from("SHA-256 ");
    for byte in &Sha256::digest(data.to_string())[..16] {
        let _ = write!(text, "{byte:02x}");
    }
    text
}
