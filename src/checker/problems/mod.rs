//! The types of problem. Each says what its solutions are, what they cost, and how it is spoken of.
//! Witnesses, potentials and refutations need no more than that.

pub(crate) mod cover;
pub(crate) mod heel;
pub(crate) mod link;
mod products;
pub(crate) mod rings;
pub(crate) mod unlisted;

use serde_json::Value;

use crate::checker::fault::Result;
use crate::checker::kernel::structure::Structure;
use crate::checker::syntax::formula::OwnRules;
use crate::checker::watch::Watch;
use crate::checker::wording::Wording;

/// A set of solutions, each with a cost that is never negative and is to be made small.
pub(crate) trait Problem {
    /// The problem in words, and as JSON in one standard form, so that equal problems are equal.
    fn describe(&self) -> (Value, Wording);

    /// The cost of a witness's `answer`, which is rejected unless it is a solution.
    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64>;

    /// The atoms, sites and counts that hold of every solution, and the rules that go with them.
    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)>;
}
