//! The states after one step, each with the number of ways to reach it.
//!
//! The states are grouped by profile. Each group is gathered from the few groups whose edges lead
//! to it, through a hash table small enough to stay in the cache. So the threads share nothing, and
//! the order of the states does not depend on how many threads there are.

use anyhow::Result;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::diagram::Stage;
use super::packed::{Packed, bits_for};
use super::pairing::Keys;
use super::step::Step;
use crate::engine::budget::Budget;

const BLOCK_PROFILES: usize = 256;
/// Below this many states, a roomier hash table still fits in the fastest cache.
const SMALL_GROUP: usize = 512;

pub struct Layer<const WORDS: usize> {
    blocks: Vec<Block<WORDS>>,
    /// The words of each count, the lowest first. It grows when a sum overflows.
    limbs: usize,
}

/// The groups of [`BLOCK_PROFILES`] profiles in a row.
#[derive(Clone, Default)]
struct Block<const WORDS: usize> {
    starts: Vec<u32>,
    keys: Vec<Packed<WORDS>>,
    counts: Vec<u64>,
}

/// All that takes one layer to the next.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub step: &'a Step,
    pub stage: &'a Stage,
    /// By the profile after.
    pub leeways: &'a [i32],
    pub keys: Keys,
}

/// One thread's room to work in.
#[derive(Default)]
struct Gatherer<const WORDS: usize> {
    block: Block<WORDS>,
    /// Open addressing: a place in `keys` and `counts`, which hold one group from place 1.
    table: Vec<u32>,
    keys: Vec<Packed<WORDS>>,
    counts: Vec<u64>,
}

pub fn big(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// Adds a count that has no more limbs than the total. False if it overflows.
#[inline]
fn add(total: &mut [u64], count: &[u64]) -> bool {
    if let ([total], [count]) = (&mut *total, count) {
        let overflows;
        (*total, overflows) = total.overflowing_add(*count);
        return !overflows;
    }
    let mut carry = 0;
    for (place, limb) in total.iter_mut().enumerate() {
        let sum = u128::from(*limb) + u128::from(count.get(place).copied().unwrap_or(0)) + carry;
        (*limb, carry) = (sum as u64, sum >> 64);
    }
    carry == 0
}

impl<const WORDS: usize> Layer<WORDS> {
    /// Before the first step there is one way to have done nothing.
    pub fn first() -> Self {
        let block = Block { starts: vec![0, 1], keys: vec![Packed::ZERO], counts: vec![1] };
        Self { blocks: vec![block], limbs: 1 }
    }

    pub fn states(&self) -> usize {
        self.blocks.iter().map(|block| block.keys.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        8 * (WORDS + self.limbs) * self.states() + 4 * BLOCK_PROFILES * self.blocks.len()
    }

    /// The keys of one profile, each with the limbs of its count.
    #[inline]
    pub fn group(&self, profile: u32) -> impl ExactSizeIterator<Item = (&Packed<WORDS>, &[u64])> {
        let (block, place) = (profile as usize / BLOCK_PROFILES, profile as usize % BLOCK_PROFILES);
        let Block { starts, keys, counts } = &self.blocks[block];
        let (start, end) = (starts[place] as usize, starts[place + 1] as usize);
        let counts = &counts[start * self.limbs..end * self.limbs];
        keys[start..end].iter().zip(counts.chunks_exact(self.limbs))
    }

    pub fn next(&self, passage: Passage, budget: &Budget) -> Result<Self> {
        let mut limbs = self.limbs;
        loop {
            let blocks = (0..passage.stage.targets().div_ceil(BLOCK_PROFILES)).into_par_iter();
            let blocks = blocks.map_init(Gatherer::default, |gatherer, block| {
                gatherer.block(self, passage, block, limbs, budget)
            });
            if let Some(blocks) = blocks.collect() {
                return Ok(Self { blocks, limbs });
            }
            budget.check()?;
            limbs += 1;
        }
    }
}

impl<const WORDS: usize> Gatherer<WORDS> {
    /// `None` if a count overflows, or the budget is spent.
    fn block(
        &mut self,
        before: &Layer<WORDS>,
        passage: Passage,
        number: usize,
        limbs: usize,
        budget: &Budget,
    ) -> Option<Block<WORDS>> {
        self.block.keys.clear();
        self.block.counts.clear();
        self.block.starts.clear();
        self.block.starts.push(0);
        let first = number * BLOCK_PROFILES;
        for target in first..passage.stage.targets().min(first + BLOCK_PROFILES) {
            if passage.leeways[target] >= 0 {
                budget.check().ok()?;
                self.group(before, passage, target, limbs)?;
            }
            self.block.starts.push(self.block.keys.len() as u32);
        }
        Some(self.block.clone())
    }

    fn group(
        &mut self,
        before: &Layer<WORDS>,
        passage: Passage,
        target: usize,
        limbs: usize,
    ) -> Option<()> {
        let Self { block, table, keys, counts } = self;
        let edges = passage.stage.edges_to(target);
        let arriving: usize = edges.iter().map(|edge| before.group(edge.source).len()).sum();
        let bits = bits_for(arriving as u64) + if arriving < SMALL_GROUP { 3 } else { 1 };
        table.clear();
        table.resize(1 << bits, 0);
        keys.resize(keys.len().max(1 + arriving), Packed::ZERO);
        counts.clear();
        counts.resize((1 + arriving) * limbs, 0);
        let (table, keys, counts) = (&mut table[..], &mut keys[..], &mut counts[..]);
        let (mut found, mut fits) = (0, true);
        for &edge in edges {
            let link = passage.keys.link(passage.step, edge, passage.leeways[target]);
            for (&key, count) in before.group(edge.source) {
                let Some(key) = link.apply(key) else { continue };
                // An empty entry then looks like a match. Whether a key is new is as good as
                // random, and this way no branch depends on it.
                keys[0] = key;
                let mut at = key.hashed(bits);
                while keys[table[at] as usize] != key {
                    at = (at + 1) & (table.len() - 1);
                }
                let is_new = table[at] == 0;
                found += usize::from(is_new);
                let place = std::hint::select_unpredictable(is_new, found, table[at] as usize);
                (table[at], keys[place]) = (place as u32, key);
                fits &= add(&mut counts[place * limbs..][..limbs], count);
            }
        }
        block.keys.extend_from_slice(&keys[1..=found]);
        block.counts.extend_from_slice(&counts[limbs..(1 + found) * limbs]);
        fits.then_some(())
    }
}
