//! The move graph, and what can be reached from one square.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use fixedbitset::FixedBitSet;
use petgraph::csr::Csr;

use crate::engine::budget::Budget;

/// The moves of a board. Each can be taken back, since d divides s ± d, and the board is
/// connected, since 1 divides everything.
pub(crate) struct MoveGraph {
    size: u32,
    /// Node 0 is no square, and has no moves.
    moves: Csr,
}

impl MoveGraph {
    const MAX_SIZE: u64 = 1_000_000;

    pub fn new(size: u64, budget: &Budget) -> Result<Self> {
        ensure!(size >= 1, "a board of size 0 has no squares");
        ensure!(size <= Self::MAX_SIZE, "the size {size} is past the limit of 10^6");
        let size = size as u32;
        let mut divisors = vec![Vec::new(); size as usize + 1];
        for (multiple, divisor) in divisor_pairs(size) {
            budget.check()?;
            divisors[multiple as usize].push(divisor);
        }
        let mut pairs = Vec::new();
        for (from, divisors) in (0..).zip(divisors) {
            budget.check()?;
            let down = divisors.iter().rev().map(|divisor| from - divisor);
            let ends = down.chain(divisors.iter().map(|divisor| from + divisor));
            pairs.extend(ends.filter(|to| (1..=size).contains(to)).map(|to: u32| (from, to)));
        }
        let moves = match size {
            1 => Csr::with_nodes(2),
            _ => Csr::from_sorted_edges(&pairs).expect("the pairs were made in order"),
        };
        Ok(Self { size, moves })
    }

    pub const fn size(&self) -> u32 {
        self.size
    }

    /// The number of unordered pairs that are a move apart.
    pub fn edge_count(&self) -> usize {
        self.moves.edge_count() / 2
    }

    /// The squares one move away, rising.
    pub fn neighbours(&self, square: u32) -> &[u32] {
        self.moves.neighbors_slice(square)
    }

    /// R1, R2, ... of a square: the ends of walks of exactly k moves, or if `within`, of 1 to k.
    pub fn sets(&self, from: u32, within: bool) -> impl Iterator<Item = Vec<u32>> + '_ {
        let first = self.neighbours(from).to_vec();
        let mut last: Option<Vec<u32>> = None;
        std::iter::repeat_with(move || {
            let mut next = FixedBitSet::with_capacity(self.size as usize + 1);
            if within || last.is_none() {
                next.extend(first.iter().map(|&square| square as usize));
            }
            for &square in last.iter().flatten() {
                next.extend(self.neighbours(square).iter().map(|&square| square as usize));
            }
            last.insert(next.ones().map(|square| square as u32).collect()).clone()
        })
    }

    /// The fewest moves to each square; that of square s is at s - 1.
    pub fn distances(&self, from: u32) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.size as usize + 1];
        distances[from as usize] = 0;
        let mut queue = VecDeque::from([from]);
        while let Some(square) = queue.pop_front() {
            for &next in self.neighbours(square) {
                if distances[next as usize] == u32::MAX {
                    distances[next as usize] = distances[square as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances.split_off(1)
    }

    /// The squares of a shortest route, both ends included. Of several, it is the first in order.
    pub fn route(&self, from: u32, to: u32) -> Vec<u32> {
        let distances = self.distances(to);
        let left = |square: u32| distances[square as usize - 1];
        let nearer = |&at: &u32| self.neighbours(at).iter().copied().find(|&s| left(s) < left(at));
        std::iter::successors(Some(from), nearer).collect()
    }
}

/// A user's number as a square of the board 1 to `size`; `role` names it in the message.
pub(crate) fn square(number: i64, size: u64, role: &str) -> Result<u32> {
    let square = u32::try_from(number).ok().filter(|&square| (1..=size).contains(&square.into()));
    square.with_context(|| {
        format!("the {role} {number} is off the board, which runs from 1 to {size}")
    })
}

/// Every number up to `size` with each of its divisors, the divisors rising.
fn divisor_pairs(size: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..=size).flat_map(move |divisor| (1..=size / divisor).map(move |n| (n * divisor, divisor)))
}
