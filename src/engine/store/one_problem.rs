//! The policy of a search: about one problem, keep the best solution and the best lower bound.

use std::sync::Arc;

use super::{Checked, Claim, Policy, Problem, Store};

pub struct OneProblem {
    pub problem: Problem,
    /// Whether a larger value is better.
    pub is_maximised: bool,
}

impl Policy for OneProblem {
    type Claim = Claim;

    fn admits(&self, claim: &Claim) -> bool {
        *claim.problem() == self.problem
    }

    fn may_cite(claim: &serde_json::Value) -> bool {
        claim["kind"].as_str().is_some_and(|kind| kind.starts_with("all-sizes"))
    }

    fn is_as_good(&self, one: &Checked<Claim>, other: &Checked<Claim>) -> bool {
        match (one.claim.witness(), other.claim.witness()) {
            (Some(one), Some(other)) if self.is_maximised => one.value >= other.value,
            (Some(one), Some(other)) => one.value <= other.value,
            (None, None) => one.claim.least_cost() >= other.claim.least_cost(),
            _ => false,
        }
    }

    fn leads(claim: &Claim) -> bool {
        claim.witness().is_some()
    }

    fn files(claim: &Claim) -> Vec<&str> {
        claim.files()
    }
}

impl Store<OneProblem> {
    pub const fn problem(&self) -> &Problem {
        &self.policy().problem
    }

    pub fn best_witness(&self) -> Option<Arc<Checked<Claim>>> {
        self.best(|claim| claim.witness().is_some())
    }

    pub fn best_bound(&self) -> Option<Arc<Checked<Claim>>> {
        self.best(|claim| claim.witness().is_none())
    }

    /// A folder that somebody else wrote may hold several claims of one kind.
    fn best(&self, is_wanted: fn(&Claim) -> bool) -> Option<Arc<Checked<Claim>>> {
        let wanted = self.kept().into_iter().filter(|checked| is_wanted(&checked.claim));
        wanted.reduce(|best, next| if self.policy().is_as_good(&best, &next) { best } else { next })
    }
}
