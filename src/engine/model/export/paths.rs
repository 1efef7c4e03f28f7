//! What the search enforces by lazy cuts, stated all at once.
//!
//! For a MILP, connectivity is a single-commodity flow (Gavish and Graves, 1978). For clauses, each
//! node holds its distance from a root modulo a few coprime numbers, after Heule, "Chinese Remainder
//! Encoding for Hamiltonian Cycles" (SAT 2021).

use super::clauses::Clauses;
use crate::engine::model::Atom;
use crate::engine::model::cnf::literal;
use crate::engine::model::linear::{LinearModel, Relation};

/// Coprime. Their product is above the nodes of any model.
const MODULI: [usize; 8] = [3, 4, 5, 7, 11, 13, 17, 19];

pub struct Graph {
    pub nodes: usize,
    /// Each edge is used when its atom is true.
    pub edges: Vec<(Atom, usize, usize)>,
}

/// A demand on the paths that a graph's used edges form.
pub enum PathDemand {
    /// Every node is joined to a root. The model gives no other node more than two used edges.
    Joined { graph: Graph, roots: Vec<usize> },
    /// The source is joined to none of the barred nodes.
    Parted { graph: Graph, source: usize, barred: Vec<usize> },
}

impl PathDemand {
    pub(super) fn add_clauses(&self, clauses: &mut Clauses) {
        match self {
            Self::Joined { graph, roots } => graph.add_distances(roots, clauses),
            Self::Parted { graph, source, barred } => {
                let first = clauses.declare(graph.nodes);
                let reached = |node: usize| first + node as i32;
                clauses.add([reached(*source)]);
                for &node in barred {
                    clauses.add([-reached(node)]);
                }
                for &(atom, one, other) in &graph.edges {
                    clauses.add([literal(atom, false), -reached(one), reached(other)]);
                    clauses.add([literal(atom, false), -reached(other), reached(one)]);
                }
            }
        }
    }

    pub(super) fn add_rows(&self, linear: &mut LinearModel) {
        if let Self::Joined { graph, roots } = self {
            return graph.add_flow(roots, linear);
        }
        // Each clause forces a whole 1 from whole 1s, so its own variables need not be integers.
        let mut clauses = Clauses::after(linear.columns.len());
        self.add_clauses(&mut clauses);
        clauses.add_to(linear);
    }
}

impl Graph {
    /// By node, an empty list for each that is not a root.
    fn lists_beside<T>(&self, roots: &[usize]) -> Vec<Option<Vec<T>>> {
        let mut lists: Vec<_> = (0..self.nodes).map(|_| Some(Vec::new())).collect();
        for &root in roots {
            lists[root] = None;
        }
        lists
    }

    /// Every node but a root consumes one unit, which flows along used edges only.
    fn add_flow(&self, roots: &[usize], linear: &mut LinearModel) {
        let most = (self.nodes - roots.len()).max(1) as f64;
        let mut balances = self.lists_beside(roots);
        for &(atom, one, other) in &self.edges {
            let [forth, back] = [(); 2].map(|()| linear.add_column(0.0, most, false, 0.0));
            linear.add_row(vec![(forth, 1.0), (back, 1.0), (atom, -most)], Relation::AtMost, 0.0);
            for (node, sign) in [(one, -1.0), (other, 1.0)] {
                if let Some(terms) = &mut balances[node] {
                    terms.extend([(forth, sign), (back, -sign)]);
                }
            }
        }
        for terms in balances.into_iter().flatten() {
            linear.add_row(terms, Relation::Equal, 1.0);
        }
    }

    /// Each used edge gets a direction, one edge enters each node but a root, and the distance
    /// grows along it. A cycle without a root would need a length that all the moduli divide.
    fn add_distances(&self, roots: &[usize], clauses: &mut Clauses) {
        let mut entries = self.lists_beside(roots);
        for &(atom, one, other) in &self.edges {
            let forth = clauses.declare(2);
            clauses.add_exactly_one(&[literal(atom, false), forth, forth + 1]);
            for (arc, from, to) in [(forth, one, other), (forth + 1, other, one)] {
                if let Some(arcs) = &mut entries[to] {
                    arcs.push((arc, from));
                }
            }
        }
        for arcs in entries.iter().flatten() {
            clauses.add_exactly_one(&arcs.iter().map(|&(arc, _)| arc).collect::<Vec<_>>());
        }
        let mut product = 1;
        for modulus in MODULI {
            if product > self.nodes - roots.len() {
                break;
            }
            product *= modulus;
            let first = clauses.declare(self.nodes * modulus);
            let at = |node: usize, rest: usize| first + (node * modulus + rest % modulus) as i32;
            for (node, arcs) in entries.iter().enumerate() {
                clauses.add_exactly_one(&(0..modulus).map(|it| at(node, it)).collect::<Vec<_>>());
                let Some(arcs) = arcs else {
                    clauses.add([at(node, 0)]);
                    continue;
                };
                for &(arc, from) in arcs {
                    for rest in 0..modulus {
                        clauses.add([-arc, -at(from, rest), at(node, rest + 1)]);
                    }
                }
            }
        }
    }
}
