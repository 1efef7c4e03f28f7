//! What a subject gives the engine: its problem as a model, and the way back from an assignment of
//! that model to an answer.

use anyhow::Result;
use fastrand::Rng;
use serde_json::Value;

use super::budget::Budget;
use super::model::export::PathDemand;
use super::model::{Atom, Constraint, Model, Potential, Tie};
use super::search::Search;
use super::store::{Claim, Problem, Witness};
use crate::board::Cell;

/// The unknowns from which a potential is to be made.
pub struct Unknowns {
    /// By atom; `None` is a weight of 0. With no ties at all, every weight is free.
    pub ties: Vec<Option<Tie>>,
    /// How many of the model's first counts have a price.
    pub prices: usize,
    /// A scale at which whole weights are known to be good, and few enough for a MILP to find.
    pub exact_scale: Option<i64>,
    /// Whether the LP is so far below the optimum that its weights would only slow a SAT solver.
    pub is_weak: bool,
    /// The size of a usual weight, where the dearest states would suggest far too much.
    pub unit: Option<f64>,
}

impl Unknowns {
    /// Every weight and every price is free.
    pub const fn independent() -> Self {
        Self { ties: Vec::new(), prices: usize::MAX, exact_scale: None, is_weak: false, unit: None }
    }

    /// A whole weight of its own for every atom, which suits a small model.
    pub fn free(model: &Model) -> Self {
        let ties = (0..model.atoms.len()).map(|unknown| Some(Tie { unknown, sign: 1 })).collect();
        Self::exact(ties, 1)
    }

    /// Whole multiples of one over `scale`, with no prices.
    pub const fn exact(ties: Vec<Option<Tie>>, scale: i64) -> Self {
        Self { ties, prices: 0, exact_scale: Some(scale), is_weak: false, unit: None }
    }
}

/// A model as a graph in the plane, from which windows can be cut. Its solutions use one or two
/// links at each node, and need no cuts but those that keep the links connected.
pub struct Layout {
    /// The width and height of a rectangle, from the origin, that holds the nodes.
    pub size: (i32, i32),
    /// By node.
    pub places: Vec<Cell>,
    /// The two nodes of each of the first atoms.
    pub links: Vec<[usize; 2]>,
    pub is_connected: bool,
}

/// A subject's own way to solve a window, in place of the SAT solver.
pub trait WindowSolver {
    /// A place that the next window should hold, if the subject knows better than its potential.
    fn centre(&self, random: &mut Rng) -> Option<Cell>;

    /// New values for the free atoms of a solution, and what they add to its cost.
    fn solve(&self, assignment: &[bool], free: &[Atom], random: &mut Rng) -> (Vec<bool>, i64);
}

/// What the search needs to know of a problem. An assignment is the truth of each atom.
pub trait Encoding: Send + Sync {
    /// The problem as the certificate format states it.
    fn problem(&self) -> Problem;

    fn model(&self) -> &Model;

    /// Builds the model now, within a budget, if it is large and was left until it is needed.
    fn prepare(&self, _budget: &Budget) -> Result<()> {
        Ok(())
    }

    /// Returns the cuts that the assignment violates; an empty list means that it is a valid solution.
    /// A cut is a constraint that every solution meets, left out of the model until it is needed.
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

    /// The value shown to users for a cost. It rises by 1 with the cost, or falls if maximised.
    fn orient(&self, cost: i64) -> i64 {
        cost
    }

    /// The inverse of [`Self::orient`].
    fn cost_of(&self, value: i64) -> i64 {
        if self.is_maximised() { self.orient(0) - value } else { value - self.orient(0) }
    }

    fn is_maximised(&self) -> bool {
        self.orient(1) < self.orient(0)
    }

    /// A claim that there is no solution, if one can be found without a solver.
    fn obstruction(&self, _budget: &Budget) -> Result<Option<Claim>> {
        Ok(None)
    }

    /// A solution found without a solver. It is checked like any other.
    fn suggestion(&self, _seed: u32, _budget: &Budget) -> Option<Vec<bool>> {
        None
    }

    /// Offers the lower bounds that rest on an argument of the subject's own, before any solver runs.
    fn raise_bound(&self, _search: &Search) -> Result<()> {
        Ok(())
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

    /// The unknowns of a potential that the engine is to search for; `None` if none would help.
    fn unknowns(&self) -> Option<Unknowns> {
        None
    }

    /// The same, for the costs of one of the model's caps.
    fn cap_unknowns(&self, _cap: usize) -> Option<Unknowns> {
        None
    }

    /// With this and [`Self::assignment`], solutions are also improved window by window.
    fn layout(&self) -> Option<Layout> {
        None
    }

    fn window_solver(&self) -> Option<Box<dyn WindowSolver + '_>> {
        None
    }

    /// The inverse of [`Self::answer`].
    fn assignment(&self, _witness: &Witness) -> Option<Vec<bool>> {
        None
    }

    /// A narrowed model: the same atoms and sites with fewer states. It is quicker to search and
    /// likely to keep a best solution, but that it has none proves nothing.
    fn narrowed(&self) -> Option<Model> {
        None
    }

    /// As [`Self::narrowed`], but any of its solutions is a fair start, and none need be the best.
    fn sketch(&self) -> Option<Model> {
        None
    }

    /// Whether the model itself is as quick as a narrowed one. The search then works upwards from
    /// the lower bound at once, without first improving its poor first solution.
    fn is_narrow(&self) -> bool {
        false
    }
}

/// An encoding that can do without lazy cuts, so that one run of an outside solver answers it.
pub trait Complete: Encoding {
    /// Rules that an assignment of the model meets exactly when it needs no cut.
    fn path_demands(&self) -> Result<Vec<PathDemand>>;
}
