//! The sentence that says what is known about one problem.
//!
//! Proofs speak of a **cost**, which is never negative and is to be made small. People speak of a
//! **value**. The two are the same, unless the value is to be made large or can be negative.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::checker::quote::hexadecimal;

/// What is known of the costs of one problem's solutions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    /// Some solution costs this.
    pub reached: Option<i64>,
    /// No solution costs less than this.
    pub bound: Option<i64>,
    pub infeasible: bool,
}

impl Known {
    pub(crate) const NO_SOLUTION: Self = Self { reached: None, bound: None, infeasible: true };

    /// No cost is negative, so a solution that costs 0 is the best.
    pub(crate) fn solution_costs(cost: i64) -> Self {
        Self { reached: Some(cost), bound: (cost == 0).then_some(0), infeasible: false }
    }

    pub(crate) fn every_cost_at_least(cost: i64) -> Self {
        Self { reached: None, bound: Some(cost.max(0)), infeasible: false }
    }

    /// Both together, unless they contradict each other.
    pub(super) fn and(self, other: Self) -> Option<Self> {
        let reached = self.reached.into_iter().chain(other.reached).min();
        let bound = self.bound.max(other.bound);
        if self.infeasible || other.infeasible {
            return reached.is_none().then_some(Self::NO_SOLUTION);
        }
        (reached.is_none() || bound <= reached).then_some(Self {
            reached,
            bound,
            infeasible: false,
        })
    }
}

/// How one problem is spoken of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wording {
    /// A solution, without an article: "closed knight's tour of the 8 x 8 board".
    pub solution: String,
    /// What the value counts, in the plural: "turns". `None` if every solution costs 0.
    pub measure: Option<String>,
    /// Clauses that can follow "solutions in which".
    pub restrictions: Vec<String>,
    /// If the value is to be made large: the value at cost 0, from which the cost is taken away.
    pub ceiling: Option<i64>,
    pub own_cost: Option<OwnCost>,
}

/// A value that the user defines, and that is called a cost because it counts no one thing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OwnCost {
    /// What it is: words that can follow "the cost is".
    pub words: String,
    /// If it is to be made small: the value at cost 0.
    pub floor: i64,
}

impl Wording {
    pub(crate) fn value(&self, cost: i64) -> i64 {
        let floor = self.own_cost.as_ref().map_or(0, |own| own.floor);
        self.ceiling.map_or(floor.saturating_add(cost), |ceiling| ceiling.saturating_sub(cost))
    }

    /// The value of the best solution known, and the value that none can beat.
    pub(super) fn values(&self, known: Known) -> [Option<i64>; 2] {
        [known.reached, known.bound]
            .map(|cost| self.measure.as_ref().and(cost).map(|cost| self.value(cost)))
    }

    pub(super) fn sentence(&self, known: Known) -> String {
        let mut sentence = self.main_clause(known);
        if let Some(OwnCost { words, .. }) = &self.own_cost {
            sentence = format!("where the cost is {words}, {sentence}");
        }
        // The restrictions come first, so that no opening of the sentence is a claim without them.
        if !self.restrictions.is_empty() {
            let restrictions = self.restrictions.join(" and ");
            sentence = format!("restricted to solutions in which {restrictions}, {sentence}");
        }
        sentence[..1].make_ascii_uppercase();
        sentence + "."
    }

    fn main_clause(&self, known: Known) -> String {
        let solution = &self.solution;
        let vowel = solution.starts_with(['a', 'e', 'i', 'o', 'u']);
        let one = format!("{} {solution}", if vowel { "an" } else { "a" });
        let (best, limit) =
            if self.ceiling.is_some() { ("greatest", "most") } else { ("least", "least") };
        let [reached, bound] = self.values(known);
        let measure = self.measure.as_deref().unwrap_or_default();
        let (counted, per) = measure.split_at(measure.find(" per ").unwrap_or(measure.len()));
        let amount = |number: i64| match counted.strip_suffix('s') {
            _ if self.own_cost.is_some() => format!("cost {number}"),
            Some(singular) if number == 1 => format!("1 {singular}{per}"),
            _ => format!("{number} {measure}"),
        };
        let quantity = if self.own_cost.is_some() {
            "cost".to_owned()
        } else {
            format!("number of {measure}")
        };
        match (reached, bound) {
            _ if known.infeasible => format!("there is no {solution}"),
            (Some(reached), Some(bound)) if reached == bound => {
                format!("the {best} {quantity} of {one} is {bound}")
            }
            (Some(reached), Some(bound)) => format!(
                "the {best} {quantity} of {one} is at least {} and at most {}",
                reached.min(bound),
                reached.max(bound)
            ),
            (Some(reached), None) => format!("there is {one} with {}", amount(reached)),
            (None, Some(bound)) if self.own_cost.is_some() => {
                format!("every {solution} costs at {limit} {bound}")
            }
            (None, Some(bound)) => format!("every {solution} has at {limit} {}", amount(bound)),
            (None, None) if known.reached.is_some() => format!("there is {one}"),
            (None, None) => format!("nothing follows about whether there is {one}"),
        }
    }
}

/// Names data that is too long for a sentence: the first 128 bits of the SHA-256 of its JSON.
pub(crate) fn fingerprint(data: &Value) -> String {
    format!("SHA-256 {}", hexadecimal(&Sha256::digest(data.to_string())[..16]))
}
