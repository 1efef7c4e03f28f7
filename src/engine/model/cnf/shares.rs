//! Cubes of about equal difficulty, for jobs that share nothing that they learn.
//!
//! A cube says how the allowance is shared between parts of the board. Even shares leave the most
//! freedom and are the hardest to refute, so difficulty is estimated by the chance of the cube when
//! the units of the allowance fall on the sites at random. The likeliest cube is halved, again and again.

use std::collections::VecDeque;

use anyhow::Result;

use super::{Formula, NodeKind};

/// The search for hard cubes ends after this many halvings for each one wanted.
const HALVINGS_PER_CUBE: usize = 16;

/// Lists of literals that together cover every assignment.
pub struct Cubes {
    /// The likeliest first.
    pub hard: Vec<Vec<i32>>,
    pub easy: Vec<Vec<i32>>,
}

/// A sum that has `total` units to share, of which its left part gets from `least` to `most`.
#[derive(Clone, Copy)]
struct Share {
    node: usize,
    total: i64,
    least: i64,
    most: i64,
}

#[derive(Clone)]
struct Leaf {
    literals: Vec<i32>,
    chance: f64,
    is_hard: bool,
    /// The sums that are still to be settled, largest first.
    shares: VecDeque<Share>,
    /// Once no sum is left, the variables are taken in turn.
    last_variable: i32,
}

impl Share {
    const fn whole(node: usize, total: i64) -> Self {
        Self { node, total, least: 0, most: total }
    }

    /// The threshold that best halves a binomial distribution on the range, and the chance below it.
    fn median(self, odds: f64) -> (i64, f64) {
        let mut logs = vec![0.0];
        for value in self.least..self.most {
            let ratio = odds * (self.total - value) as f64 / (value + 1) as f64;
            logs.push(logs[logs.len() - 1] + ratio.ln());
        }
        let top = logs.iter().copied().fold(f64::MIN, f64::max);
        let all: f64 = logs.iter().map(|log| (log - top).exp()).sum();
        let below = logs.iter().scan(0.0, |sum, log| {
            *sum += (log - top).exp() / all;
            Some(*sum)
        });
        let thresholds = (self.least + 1..=self.most).zip(below);
        let nearest = thresholds.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()));
        nearest.unwrap_or((self.most, 0.5))
    }
}

impl Formula {
    /// Aims at `wanted` cubes that `is_easy` does not dispose of. If the formula is too easy for
    /// that, there are still `wanted` in all, unless it has too few variables.
    pub fn balanced_cubes(
        &self,
        wanted: usize,
        mut is_easy: impl FnMut(&[i32]) -> Result<bool>,
    ) -> Result<Cubes> {
        let mut terms: Vec<f64> = Vec::new();
        for node in &self.nodes {
            terms.push(match node.kind {
                NodeKind::Sum(left, right) => terms[left] + terms[right],
                NodeKind::Term { .. } => 1.0,
            });
        }
        let shares =
            self.total.iter().map(|&(node, allowance)| Share::whole(node, allowance)).collect();
        let root = Leaf { literals: vec![], chance: 1.0, is_hard: true, shares, last_variable: 0 };
        let mut leaves = vec![root];
        for _ in 0..HALVINGS_PER_CUBE * wanted {
            let hard = leaves.iter().filter(|leaf| leaf.is_hard).count();
            if hard >= wanted || hard == 0 && leaves.len() >= wanted {
                break;
            }
            let open = (0..leaves.len()).filter(|&at| leaves[at].last_variable < self.variables);
            let Some(at) = open.max_by(|&a, &b| leaves[a].by_difficulty(&leaves[b])) else { break };
            let mut halves = self.halve(leaves[at].clone(), &terms);
            for half in &mut halves {
                half.is_hard = half.is_hard && !is_easy(&half.literals)?;
            }
            leaves.splice(at..=at, halves);
        }
        let (mut hard, easy): (Vec<Leaf>, _) = leaves.into_iter().partition(|leaf| leaf.is_hard);
        hard.sort_by(|a, b| b.by_difficulty(a));
        let literals = |leaves: Vec<Leaf>| leaves.into_iter().map(|leaf| leaf.literals).collect();
        Ok(Cubes { hard: literals(hard), easy: literals(easy) })
    }

    /// Branches on one variable. `terms` has the number of terms under each node.
    fn halve(&self, mut leaf: Leaf, terms: &[f64]) -> [Leaf; 2] {
        while let Some(share @ Share { node, total, least, most }) = leaf.shares.pop_front() {
            let NodeKind::Sum(left, right) = self.nodes[node].kind else { continue };
            if least >= most {
                let parts = [Share::whole(left, least), Share::whole(right, total - least)];
                leaf.shares.extend(parts.into_iter().filter(|part| part.total > 0));
                continue;
            }
            let (threshold, below) = share.median(terms[left] / terms[right]);
            let (low, high) =
                (Share { most: threshold - 1, ..share }, Share { least: threshold, ..share });
            // The counter has no variable for a value that it cannot take.
            let reached = self.nodes[left].at_least(threshold);
            match reached.filter(|&it| !leaf.literals.contains(&-it)) {
                None => leaf.shares.push_front(low),
                Some(reached) if leaf.literals.contains(&reached) => leaf.shares.push_front(high),
                Some(reached) => {
                    let halves = [(-reached, below, low), (reached, 1.0 - below, high)];
                    return halves.map(|(literal, chance, share)| {
                        let mut half = leaf.with(literal, chance);
                        half.shares.push_front(share);
                        half
                    });
                }
            }
        }
        leaf.last_variable += 1;
        [leaf.last_variable, -leaf.last_variable].map(|literal| leaf.with(literal, 0.5))
    }
}

impl Leaf {
    fn with(&self, literal: i32, chance: f64) -> Self {
        let literals = [&self.literals[..], &[literal]].concat();
        Self { literals, chance: self.chance * chance, ..self.clone() }
    }

    fn by_difficulty(&self, other: &Self) -> std::cmp::Ordering {
        self.is_hard.cmp(&other.is_hard).then(self.chance.total_cmp(&other.chance))
    }
}
