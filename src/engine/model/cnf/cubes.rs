//! Splitting a formula into cases, by how the allowance is shared between parts of the board.

use std::collections::VecDeque;

use super::{Formula, NodeKind};

/// A node is split into at most this many ranges of its value.
const MAX_RANGES: usize = 12;

impl Formula {
    /// Lists of literals that together cover every assignment, as the leaves of a decision tree:
    /// at least `wanted` of them if the counter is large enough.
    pub fn cubes(&self, wanted: usize) -> Vec<Vec<i32>> {
        let mut cubes = vec![Vec::new()];
        let mut nodes: VecDeque<usize> = self.total.iter().map(|&(node, _)| node).collect();
        while cubes.len() < wanted
            && let Some(node) = nodes.pop_front()
        {
            let NodeKind::Sum(left, right) = self.nodes[node].kind else { continue };
            nodes.extend([left, right]);
            let levels = &self.nodes[left].levels;
            let steps = levels.iter().step_by(levels.len().div_ceil(MAX_RANGES).max(1));
            let thresholds: Vec<i32> = steps.map(|&(_, variable)| variable).collect();
            let range = |count: usize| {
                let reached = thresholds[..count].iter().copied();
                reached.chain(thresholds.get(count).map(|next| -next))
            };
            cubes = cubes
                .iter()
                .flat_map(|cube| {
                    (0..=thresholds.len())
                        .map(|count| cube.iter().copied().chain(range(count)).collect())
                })
                .collect();
        }
        cubes
    }
}
