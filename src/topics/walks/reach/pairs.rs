//! How many pairs of squares each number of moves joins, and the diameter of the board.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::graph::MoveGraph;
use super::strip::{self, Strip};
use crate::engine::budget::{Budget, Limit};
use crate::engine::{Options, Outcome, Status};

/// The question as an instance holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reach {
    size: u64,
    moves: u64,
}

impl Reach {
    /// The details are absent if a limit came first.
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome<Option<AllPairs>>> {
        let moves = super::check_moves(self.moves)?;
        AllPairs::check_size(self.size)?;
        let graph = budget.absorb(MoveGraph::new(self.size, budget))?;
        let pairs = graph.and_then(|graph| {
            Some(AllPairs {
                edges: Some(graph.edge_count()),
                ..AllPairs::of(&graph, moves, options, budget).ok()?
            })
        });
        let status = if pairs.is_some() { Status::Computed } else { Status::Unknown };
        let stopped = budget.reached().filter(|_| pairs.is_none());
        Ok(Outcome { stopped, ..Outcome::new(status) }.map(|()| pairs))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct AllPairs {
    /// The ordered pairs joined by a walk of exactly 1, 2, ... moves.
    pub pairs: Vec<u64>,
    /// The same for walks of 1 to k moves.
    pub pairs_within: Vec<u64>,
    pub diameter: usize,
    /// Only in an instance's outcome, which has no other place for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<usize>,
}

impl AllPairs {
    const MAX_SIZE: u64 = 200_000;

    /// The work grows with the square of the size.
    pub fn check_size(size: u64) -> Result<()> {
        ensure!(
            size <= Self::MAX_SIZE,
            "the size {size} is past the limit of {} for all pairs of squares \
             (--from S --no-pairs goes up to 10^6)",
            Self::MAX_SIZE
        );
        Ok(())
    }

    pub(super) fn of(
        graph: &MoveGraph,
        moves: usize,
        options: &Options,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let of_strip = |first| Self::of_strip(graph, moves, first, budget);
        Strip::over_all(graph, options, budget, of_strip, |one, other| one.join(&other))
    }

    fn of_strip(graph: &MoveGraph, moves: usize, first: usize, budget: &Budget) -> Self {
        let mut exact = Strip::identity(graph, first);
        let mut within = Strip::empty(graph, first);
        let size = graph.size() as usize;
        let all = (size * exact.columns().len()) as u64;
        let (mut pairs, mut pairs_within) = (Vec::new(), Vec::new());
        while (pairs.len() < moves || size > 1 && pairs_within.last() != Some(&all))
            && !budget.is_spent()
        {
            exact = exact.after_a_move(graph);
            within.add(&exact);
            if pairs.len() < moves {
                pairs.push(strip::count(&exact.rows));
            }
            pairs_within.push(strip::count(&within.rows));
        }
        // Coming back to the start takes two moves, which is more than the diameter below size 3.
        let short = pairs_within.iter().filter(|&&count| count < all).count();
        pairs_within.truncate(moves);
        Self { pairs, pairs_within, diameter: (short + 1).min(size - 1), edges: None }
    }

    fn join(&self, other: &Self) -> Self {
        let sums = |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| a + b).collect();
        Self {
            pairs: sums(&self.pairs, &other.pairs),
            pairs_within: sums(&self.pairs_within, &other.pairs_within),
            diameter: self.diameter.max(other.diameter),
            edges: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_agree_with_a_search_from_each_square() {
        for size in [1, 2, 3, 4, 64, 65, 512, 513] {
            let budget = &Budget::unlimited();
            let graph = MoveGraph::new(size, budget).unwrap();
            let all = AllPairs::of(&graph, 4, &Options::default(), budget).unwrap();
            let squares = 1..=graph.size();
            for (within, counts) in [(false, &all.pairs), (true, &all.pairs_within)] {
                let mut expected = vec![0; 4];
                for from in squares.clone() {
                    for (count, set) in expected.iter_mut().zip(graph.sets(from, within)) {
                        *count += set.len() as u64;
                    }
                }
                assert_eq!(counts, &expected, "size {size}");
            }
            let diameter = squares.flat_map(|from| graph.distances(from)).max();
            assert_eq!(Some(all.diameter as u32), diameter, "size {size}");
        }
    }
}
