//! The model as clauses, for one bound on the cost. `models/turns.md` has the mathematics.

mod counter;
mod cubes;
mod implicates;
mod rations;
mod rounded;
mod shares;
mod slack;

use anyhow::Result;

pub use slack::TooLarge;

use super::{Atom, Constraint, Count, Model, Potential};
use crate::engine::budget::Budget;

/// What a counter adds up.
#[derive(Clone, Copy, Debug)]
pub enum Tally {
    Slack,
    /// The slack of the sites of a cap.
    Cap(usize),
    /// The slack under a second potential, in whole units.
    Rounded {
        unit: i64,
    },

    /// The atoms of a count that have this truth value.
    Count {
        count: usize,
        value: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum NodeKind {
    /// A site or an atom, as the tally has it.
    Term {
        tally: usize,
        term: usize,
    },
    Sum(usize, usize),
}

/// A unary counter.
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// Rising values, each with the variable that says that the counter has reached it.
    pub levels: Vec<(i64, i32)>,
}

/// Why a clause holds: the checker's rule, and an index for its argument.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Site(usize),
    /// A cap, and one of its sites.
    CapSite(usize, usize),
    /// A tally.
    Overdrawn(usize),
    Term(usize),
    Sum(usize),
    Budget(usize),
    Count(usize),
    Symmetry(usize),
    Given(usize),
}

/// Atom `a` is variable `a + 1`; the counters' variables follow, in the order of their nodes.
#[derive(Debug, Default)]
pub struct Formula {
    pub variables: i32,
    pub tallies: Vec<Tally>,
    pub nodes: Vec<Node>,
    /// The nodes that symmetry clauses compare.
    pub order: Vec<usize>,
    /// The nodes of the model's regions in the newest counter.
    regions: Vec<usize>,
    /// The node of all the slack, and the most that it may reach.
    total: Option<(usize, i64)>,
    /// Set in place of building a sum that would take too much memory.
    is_too_large: bool,
    implicates: implicates::Known,
    literals: Vec<i32>,
    /// Where each clause ends in `literals`.
    ends: Vec<(usize, Rule)>,
}

pub const fn literal(atom: Atom, value: bool) -> i32 {
    if value { atom as i32 + 1 } else { -(atom as i32 + 1) }
}

pub fn clause_of(constraint: &Constraint) -> Vec<i32> {
    constraint.literals.iter().map(|&(atom, value)| literal(atom, value)).collect()
}

impl Formula {
    /// Encodes the solutions that cost `at_most` or less; with `None`, all of them.
    pub fn new(
        model: &Model,
        potential: &Potential,
        at_most: Option<i64>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut formula = Self { variables: model.atoms.len() as i32, ..Self::default() };
        formula.add_sites(model, potential, at_most, budget)?;
        for (index, count) in model.counts.iter().enumerate() {
            formula.add_count(index, count);
        }
        for (index, constraint) in model.constraints.iter().enumerate() {
            formula.add(clause_of(constraint), Rule::Given(index));
        }
        for cap in 0..model.caps.len() {
            formula.add_cap(
                model,
                cap,
                potential.caps.get(cap).unwrap_or(&Potential::zero()),
                budget,
            )?;
        }
        if formula.is_too_large { Err(TooLarge.into()) } else { Ok(formula) }
    }

    /// Whether it keeps only some of the solutions that symmetries map to one another.
    pub fn breaks_symmetry(&self) -> bool {
        self.ends.iter().any(|(_, rule)| matches!(rule, Rule::Symmetry(_)))
    }

    /// Adds and returns the clause that lowers the allowance to this.
    pub fn lower_allowance(&mut self, allowance: i64) -> Vec<i32> {
        let node = self.total.map_or(0, |(node, _)| node);
        let clause = match self.total.and_then(|_| self.nodes[node].at_least(allowance + 1)) {
            _ if allowance < 0 => Vec::new(),
            Some(above) => vec![-above],
            None => vec![1, -1],
        };
        self.add(clause.clone(), Rule::Budget(node));
        clause
    }

    /// The counter of slack: each sum comes after its parts, and the total is last.
    pub fn slack_nodes(&self) -> &[Node] {
        let is_slack = |node: &Node| matches!(node.kind, NodeKind::Term { tally: 0, .. });
        let total = self.total.filter(|_| self.nodes.first().is_some_and(is_slack));
        total.map_or(&[], |(node, _)| &self.nodes[..=node])
    }

    /// The same formula, less the clauses that keep a sum within its allowance.
    pub fn with_no_ceiling(mut self) -> Self {
        let is_ceiling = |(clause, rule): &(&[i32], Rule)| {
            matches!(rule, Rule::Sum(_)) && clause.iter().all(|&it| it < 0)
        };
        let mut kept = Self::default();
        self.clauses()
            .filter(|it| !is_ceiling(it))
            .for_each(|(clause, rule)| kept.add(clause.iter().copied(), rule));
        (self.literals, self.ends) = (kept.literals, kept.ends);
        self
    }

    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    pub fn clauses(&self) -> impl Iterator<Item = (&[i32], Rule)> {
        let mut start = 0;
        self.ends.iter().map(move |&(end, rule)| {
            (&self.literals[std::mem::replace(&mut start, end)..end], rule)
        })
    }

    /// Keeps only the clauses with these indices, in this order.
    pub fn select(&mut self, indices: &[usize]) {
        let (all, mut kept): (Vec<_>, _) = (self.clauses().collect(), Self::default());
        for (clause, rule) in indices.iter().map(|&index| all[index]) {
            kept.add(clause.iter().copied(), rule);
        }
        (self.literals, self.ends) = (kept.literals, kept.ends);
    }

    /// Drops the variables that no clause and no cut holds, atoms among them, and renumbers the cuts.
    /// Returns the new number of each variable; the dropped ones come last.
    pub fn drop_unused(&mut self, atoms: &mut Vec<String>, cuts: &mut [Constraint]) -> Vec<i32> {
        let mut is_used = vec![false; self.variables as usize + 1];
        let in_cuts = cuts.iter().flat_map(clause_of);
        for literal in self.literals.iter().copied().chain(in_cuts).chain([0]) {
            is_used[literal.unsigned_abs() as usize] = true;
        }
        let (mut order, mut numbers): (Vec<usize>, _) =
            ((0..is_used.len()).collect(), vec![0; is_used.len()]);
        order.sort_by_key(|&variable| !is_used[variable]);
        for (number, variable) in (0..).zip(order) {
            numbers[variable] = number;
        }
        for literal in &mut self.literals {
            *literal = literal.signum() * numbers[literal.unsigned_abs() as usize];
        }
        for (atom, _) in cuts.iter_mut().flat_map(|cut| &mut cut.literals) {
            *atom = numbers[*atom + 1] as usize - 1;
        }
        for Node { levels, .. } in &mut self.nodes {
            levels.retain(|&(_, variable)| is_used[variable as usize]);
            for (_, variable) in levels {
                *variable = numbers[*variable as usize];
            }
        }
        let mut is_used = is_used[1..].iter();
        atoms.retain(|_| is_used.next() == Some(&true));
        numbers
    }

    fn add(&mut self, clause: impl IntoIterator<Item = i32>, rule: Rule) {
        self.literals.extend(clause);
        self.ends.push((self.literals.len(), rule));
    }

    /// Counts the rarer truth value: not too many, and at least one. What more a count demands is
    /// added lazily, from [`Model::missed_counts`].
    fn add_count(&mut self, index: usize, count: &Count) {
        let value = 2 * count.number <= count.atoms.len() || count.number > count.atoms.len();
        let wanted = if value { count.number } else { count.atoms.len() - count.number };
        let literals = count.atoms.iter().map(|&atom| literal(atom, value));
        if wanted == 0 {
            return literals.for_each(|literal| self.add([-literal], Rule::Count(index)));
        }
        self.add(literals, Rule::Count(index));
        let tally = self.tallies.len();
        self.tallies.push(Tally::Count { count: index, value });
        let mut leaves = Vec::new();
        for &atom in &count.atoms {
            let leaf = self.add_node(NodeKind::Term { tally, term: atom }, [1]);
            let counted = self.nodes[leaf].levels[0].1;
            self.add([-literal(atom, value), counted], Rule::Term(leaf));
            self.add([literal(atom, value), -counted], Rule::Term(leaf));
            leaves.push(leaf);
        }
        self.add_total(&leaves, wanted as i64);
    }
}
