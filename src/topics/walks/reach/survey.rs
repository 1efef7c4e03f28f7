//! Figures about all pairs of squares.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::graph::MoveGraph;
use super::strip::{self, Strip};

#[derive(Debug, Serialize)]
pub(crate) struct Survey {
    /// The ordered pairs joined by a walk of exactly 1, 2, ... moves.
    pub pairs: Vec<u64>,
    /// The same for walks of 1 to k moves.
    pub pairs_within: Vec<u64>,
    pub diameter: usize,
}

impl Survey {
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

    /// Calls `on_strip` with the number of strips each time that one is done.
    pub fn of(graph: &MoveGraph, moves: usize, on_strip: impl Fn(usize) + Sync) -> Self {
        let firsts = Strip::firsts(graph);
        let strips = firsts.par_iter().map(|&first| Self::of_strip(graph, moves, first));
        let strips = strips.inspect(|_| on_strip(firsts.len()));
        strips.reduce_with(|one, other| one.join(&other)).expect("a board has a square")
    }

    fn of_strip(graph: &MoveGraph, moves: usize, first: usize) -> Self {
        let mut exact = Strip::identity(graph, first);
        let mut within = Strip::empty(graph, first);
        let size = graph.size() as usize;
        let all = (size * exact.columns().len()) as u64;
        let (mut pairs, mut pairs_within) = (Vec::new(), Vec::new());
        while pairs.len() < moves || (size > 1 && pairs_within.last() != Some(&all)) {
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
        Self { pairs, pairs_within, diameter: (short + 1).min(size - 1) }
    }

    fn join(&self, other: &Self) -> Self {
        let sums = |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| a + b).collect();
        Self {
            pairs: sums(&self.pairs, &other.pairs),
            pairs_within: sums(&self.pairs_within, &other.pairs_within),
            diameter: self.diameter.max(other.diameter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_agree_with_a_search_from_each_square() {
        for size in [1, 2, 3, 4, 64, 65, 512, 513] {
            let graph = MoveGraph::new(size).unwrap();
            let survey = Survey::of(&graph, 4, |_| ());
            let squares = 1..=graph.size();
            for (within, counts) in [(false, &survey.pairs), (true, &survey.pairs_within)] {
                let mut expected = vec![0; 4];
                for from in squares.clone() {
                    for (count, set) in expected.iter_mut().zip(graph.sets(from, within)) {
                        *count += set.len() as u64;
                    }
                }
                assert_eq!(counts, &expected, "size {size}");
            }
            let diameter = squares.flat_map(|from| graph.distances(from)).max();
            assert_eq!(Some(survey.diameter as u32), diameter, "size {size}");
        }
    }
}
