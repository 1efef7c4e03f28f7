//! One builder per problem: an instance becomes a model, and an assignment becomes an answer.

use serde_json::Value;

use super::halt::Halt;
use super::model::{Constraint, Model, Potential, Tie};

/// The unknowns from which a potential is to be made.
pub struct Unknowns {
    /// By atom; `None` is a weight of 0.
    pub ties: Vec<Option<Tie>>,
    /// Whether the model's first count has a price.
    pub has_price: bool,
    /// Weights are multiples of one over this. Finer ones are sharper, but make larger counters.
    pub scale: i64,
}

impl Unknowns {
    /// An unknown of its own for every atom, which suits a small model.
    pub fn free(model: &Model) -> Self {
        let ties = (0..model.atoms.len()).map(|unknown| Some(Tie { unknown, sign: 1 })).collect();
        Self { ties, has_price: false, scale: 1 }
    }
}

/// What the search needs to know of a problem. An assignment is the truth of each atom.
pub trait Problem: Send + Sync {
    /// The problem as the certificate format states it.
    fn statement(&self) -> Value;

    fn model(&self) -> &Model;

    /// Constraints, true of every solution, that this assignment of the model breaks.
    /// None means that it is a solution.
    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint>;

    /// The cut whose rule is this text, as a recipe records it.
    fn cut_named(&self, rule: &str) -> Option<Constraint>;

    /// A solution as the `answer` of a witness.
    fn answer(&self, assignment: &[bool]) -> Value;

    /// Whether any solution will do.
    fn is_decision(&self) -> bool {
        false
    }

    /// Whether the problem is a special case of the one that its command is named for.
    fn is_restricted(&self) -> bool {
        false
    }

    /// Turns a cost into the value shown to users, and back: a maximised problem counts down.
    fn orient(&self, cost: i64) -> i64 {
        cost
    }

    /// A claim that there is no solution, if one can be found without a solver.
    fn obstruction(&self) -> Option<Value> {
        None
    }

    /// A solution found without a solver. It is checked like any other.
    fn suggestion(&self, _seed: u32, _halt: &Halt) -> Option<Vec<bool>> {
        None
    }

    /// A solution close to an assignment that broke some cuts.
    fn repair(&self, _assignment: &[bool]) -> Option<Vec<bool>> {
        None
    }

    /// Adds rows and columns that every solution can meet, and that make a MILP quicker.
    fn tighten(&self, _linear: &mut crate::engine::model::linear::LinearModel) {}

    /// A potential that needs no search. It is checked like any other.
    fn potential(&self) -> Option<Potential> {
        None
    }

    /// `None` if a potential would not help.
    fn unknowns(&self) -> Option<Unknowns> {
        None
    }

    /// The same atoms and sites with fewer states: quicker to search, and likely to keep a best
    /// solution.
    fn narrowed(&self) -> Option<Model> {
        None
    }

    /// Whether the model is as quick as a narrowed one already, so that it pays to climb from the
    /// bound at once, and not to improve a poor solution first.
    fn is_narrow(&self) -> bool {
        false
    }
}
