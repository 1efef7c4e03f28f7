//! Totalizers (Bailleux and Boufkhad, 2003), with a variable only for sums that can occur, and cut
//! off at the allowance.

use std::collections::BTreeSet;

use super::{Formula, Node, NodeKind, Rule};

/// Uneven weights give a sum many values, and it has a clause for every two of them.
const MAX_CLAUSES: usize = 40_000_000;

impl Node {
    /// The variable that is true when the counter is at least `value`, if it can be.
    pub(super) fn at_least(&self, value: i64) -> Option<i32> {
        let index = self.levels.partition_point(|&(level, _)| level < value);
        self.levels.get(index).map(|&(_, variable)| variable)
    }
}

impl Formula {
    pub(super) fn add_node(
        &mut self,
        kind: NodeKind,
        values: impl IntoIterator<Item = i64>,
    ) -> usize {
        let node = self.nodes.len();
        let levels: Vec<(i64, i32)> = values.into_iter().zip(self.variables + 1..).collect();
        self.variables += levels.len() as i32;
        for pair in levels.windows(2) {
            self.add([-pair[1].1, pair[0].1], Rule::Budget(node));
        }
        self.nodes.push(Node { kind, levels });
        node
    }

    pub(super) fn add_sum(&mut self, left: usize, right: usize, allowance: i64) -> usize {
        let from_zero = |node: usize| -> Vec<(i64, i32)> {
            [(0, 0)].into_iter().chain(self.nodes[node].levels.iter().copied()).collect()
        };
        let (lefts, rights) = (from_zero(left), from_zero(right));
        let fitting = |&(a, _): &(i64, i32)| rights.partition_point(|&(b, _)| a + b <= allowance);
        self.is_too_large |=
            self.clause_count() + lefts.iter().map(fitting).sum::<usize>() > MAX_CLAUSES;
        if self.is_too_large {
            return left;
        }
        let sums = lefts.iter().flat_map(|&(a, _)| rights.iter().map(move |&(b, _)| a + b));
        let values: BTreeSet<i64> = sums.filter(|sum| (1..=allowance).contains(sum)).collect();
        let node = self.add_node(NodeKind::Sum(left, right), values);
        for &(a, a_reached) in &lefts {
            for &(b, b_reached) in rights.iter().filter(|&&(b, _)| a + b > 0) {
                let reached = self.nodes[node].at_least(a + b).unwrap_or(0);
                let clause = [-a_reached, -b_reached, reached];
                self.add(clause.into_iter().filter(|&literal| literal != 0), Rule::Sum(node));
                if a + b > allowance {
                    break;
                }
            }
        }
        node
    }

    /// A balanced tree of sums over the nodes, in their order.
    pub(super) fn add_total(&mut self, nodes: &[usize], allowance: i64) -> Option<usize> {
        if nodes.len() < 2 {
            return nodes.first().copied();
        }
        let (left, right) = nodes.split_at(nodes.len() / 2);
        let (left, right) = (self.add_total(left, allowance)?, self.add_total(right, allowance)?);
        Some(self.add_sum(left, right, allowance))
    }
}
