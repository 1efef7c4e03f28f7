//! A solver-neutral 0/1 model, and its translations for SAT ([`cnf`]) and MILP ([`linear`]).
//!
//! Every part carries the name that the certificate format gives it, so that a clause can tell the
//! checker why it holds.

pub mod cnf;
pub mod export;
pub mod linear;
mod potential;

use std::sync::Arc;

pub use potential::{Potential, Tie};

use crate::board::Cell;

/// The least cost of a problem that has no solution.
pub const INFINITE: i64 = i64::MAX;

/// An index into [`Model::atoms`].
pub type Atom = usize;

/// One way to set the atoms of a site: bit i is the truth of atom i of the scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub bits: u16,
    pub cost: i32,
}

impl State {
    pub const fn holds(self, position: usize) -> bool {
        self.bits >> position & 1 == 1
    }

    /// The same state, as a site whose scope is these positions would have it.
    pub fn on(self, positions: &[usize]) -> Self {
        let bits =
            positions.iter().rev().fold(0, |bits, &at| bits << 1 | u16::from(self.holds(at)));
        Self { bits, ..self }
    }
}

/// A few atoms (at most about 12) that must together be in one of the listed states.
#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    /// Sites that lie close together are counted together.
    pub place: Cell,
    pub scope: Vec<Atom>,
    pub states: Arc<[State]>,
}

impl Site {
    /// Two atoms that are both true or both false.
    pub fn equality(name: String, place: Cell, one: Atom, other: Atom) -> Self {
        let states = [0b00, 0b11].map(|bits| State { bits, cost: 0 });
        Self { name, place, scope: vec![one, other], states: states.into() }
    }

    /// The states of two atoms that cost 1 when both are true.
    pub fn product_states() -> Arc<[State]> {
        (0..4).map(|bits| State { bits, cost: i32::from(bits == 0b11) }).collect()
    }

    pub fn is_equality(&self) -> bool {
        self.scope.len() == 2 && self.states.iter().map(|state| state.bits).eq([0b00, 0b11])
    }

    pub fn state(&self, assignment: &[bool]) -> Option<State> {
        let bits = self.scope.iter().rev().fold(0, |bits, &a| bits << 1 | u16::from(assignment[a]));
        self.states.iter().copied().find(|state| state.bits == bits)
    }
}

/// Exactly `number` of these atoms are true.
#[derive(Clone, Debug)]
pub struct Count {
    pub name: String,
    pub atoms: Vec<Atom>,
    pub number: usize,
}

impl Count {
    /// The constraint that some atom among those not now `value` must become it.
    fn needs_another(&self, value: bool, assignment: &[bool]) -> Constraint {
        let others = self.atoms.iter().filter(|&&atom| assignment[atom] != value);
        let literals = others.map(|&atom| (atom, value)).collect();
        Constraint { literals, rule: format!("count {}", self.name) }
    }
}

/// The costs of some further sites add up to at most `most`. They are never negative, and are no part
/// of the model's own cost. The sites forbid nothing that the model's own sites allow.
#[derive(Clone, Debug)]
pub struct Cap {
    pub name: String,
    pub sites: Vec<Site>,
    pub most: i64,
}

impl Cap {
    pub fn is_met(&self, assignment: &[bool]) -> bool {
        total_cost(&self.sites, assignment).is_some_and(|cost| cost <= self.most)
    }
}

fn total_cost(sites: &[Site], assignment: &[bool]) -> Option<i64> {
    sites.iter().map(|site| Some(i64::from(site.state(assignment)?.cost))).sum()
}

/// At least one of these atoms has the truth value beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub literals: Vec<(Atom, bool)>,
    /// The checker's rule and its arguments, as in a formula file.
    pub rule: String,
}

/// Sets of sites that symmetries of the problem permute, such as the quadrants of a board.
#[derive(Clone, Debug, Default)]
pub struct Regions {
    pub sites: Vec<Vec<usize>>,
    /// Each symmetry's name, and the region to which it sends each region.
    pub images: Vec<(&'static str, Vec<usize>)>,
}

/// Choose atoms that meet every site, count, cap and constraint, at the least total cost of the sites.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The name of each atom.
    pub atoms: Vec<String>,
    pub sites: Vec<Site>,
    pub counts: Vec<Count>,
    pub caps: Vec<Cap>,
    pub constraints: Vec<Constraint>,
    /// Leave this empty unless every potential that the problem's ties allow is symmetric too.
    pub regions: Regions,
}

impl Model {
    pub fn add_atom(&mut self, name: String) -> Atom {
        self.atoms.push(name);
        self.atoms.len() - 1
    }

    /// A model whose sites are those of one cap, with the counts if a potential is to price them.
    pub fn of_cap(&self, cap: usize, with_counts: bool) -> Self {
        let counts = if with_counts { self.counts.clone() } else { Vec::new() };
        Self { sites: self.caps[cap].sites.clone(), counts, ..Self::default() }
    }

    /// The cost of an assignment, or `None` if it leaves a site in no state or passes a cap.
    pub fn cost(&self, assignment: &[bool]) -> Option<i64> {
        total_cost(&self.sites, assignment)
            .filter(|_| self.caps.iter().all(|cap| cap.is_met(assignment)))
    }

    /// A violated constraint for each count that the assignment misses.
    pub fn missed_counts(&self, assignment: &[bool]) -> Vec<Constraint> {
        let miss = |count: &Count| {
            let found = count.atoms.iter().filter(|&&atom| assignment[atom]).count();
            (found != count.number).then(|| count.needs_another(found < count.number, assignment))
        };
        self.counts.iter().filter_map(miss).collect()
    }
}
