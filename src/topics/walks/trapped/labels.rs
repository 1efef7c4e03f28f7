//! The set of visited labels, which is all that a long walk has to remember of the board.

use rustc_hash::FxHashSet;

use super::primes;
use crate::engine::budget::{Budget, Limit};

/// A bit per label near the centre. Labels far out, where a walk is sparse, are kept one by one.
pub(super) struct Labels {
    near: Vec<u64>,
    far: FxHashSet<u64>,
    far_from: u64,
}

impl Labels {
    /// A set for at most `count` labels. Its bits take at most about a word for each of those.
    pub fn with_room_for(count: u64) -> Self {
        Self { near: Vec::new(), far: FxHashSet::default(), far_from: 64 * (count + 1024) }
    }

    #[inline]
    pub fn contains(&self, label: u64) -> bool {
        match self.near.get((label / 64) as usize) {
            Some(word) => word >> (label % 64) & 1 == 1,
            None => self.far.contains(&label),
        }
    }

    pub fn insert(&mut self, label: u64) {
        if label >= self.far_from {
            self.far.insert(label);
            return;
        }
        let index = (label / 64) as usize;
        if index >= self.near.len() {
            self.near.resize(index + 1, 0);
        }
        self.near[index] |= 1 << (label % 64);
    }

    /// The least label, from 1, that is not in the set.
    pub fn least_missing(&self) -> u64 {
        let mut label = 1;
        while self.contains(label) {
            label += 1;
        }
        label
    }

    pub fn count_primes(&self, budget: &Budget) -> Result<u64, Limit> {
        let far = self
            .far
            .iter()
            .map(|&label| budget.check().map(|()| u64::from(primes::is_prime(label))));
        Ok(primes::count_in(&self.near, budget)? + far.sum::<Result<u64, _>>()?)
    }
}
