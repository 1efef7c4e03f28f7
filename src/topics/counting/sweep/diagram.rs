//! The profiles of every step, and the edges between them: all of a sweep but the pairings.
//!
//! The edges of a step depend only on the step and on the profiles before it. Along a strip both
//! soon repeat, and from then on the edges are looked up and not computed again. The same goes for
//! the backward pass, which finds the profiles from which no tour can be finished.

use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};
use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Work;
use super::packed::{Packed, bits_for};
use super::plan::Plan;
use super::size::expect_room;
use super::step::{Edge, Step};
use crate::engine::budget::Limit;

/// The profiles are sorted in pieces of about this size, each of which fits in a core's cache.
const SHARD_PROFILES: usize = 1 << 12;
/// As many as one thread follows at a time.
const BATCH_PROFILES: usize = 1 << 14;

/// The edges of one step, by the profile to which they lead.
pub struct Stage {
    pub step: usize,
    sources: usize,
    starts: Vec<u32>,
    edges: Vec<Edge>,
    pub greatest_cost: u16,
}

impl Stage {
    pub const fn targets(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edges_to(&self, target: usize) -> &[Edge] {
        &self.edges[self.starts[target] as usize..self.starts[target + 1] as usize]
    }
}

/// Returns the stages, and for each plan the numbers of those that it goes through.
pub fn stages<const WORDS: usize>(
    plans: &[Plan],
    steps: &IndexSet<Step>,
    work: &Work,
) -> Result<(Vec<Stage>, Vec<Vec<usize>>)> {
    let mut layers = IndexSet::<Vec<Packed<WORDS>>, FxBuildHasher>::default();
    layers.insert(vec![Packed::ZERO]);
    let mut known: FxHashMap<(usize, usize), (usize, usize)> = FxHashMap::default();
    let (mut stages, mut courses) = (Vec::new(), Vec::new());
    for plan in plans {
        let (mut layer, mut course) = (0, Vec::new());
        for (turn, &step) in plan.steps.iter().enumerate() {
            if let Entry::Vacant(unknown) = known.entry((step, layer)) {
                work.announce("finding profiles", turn, plan.steps.len(), layers[layer].len());
                let (stage, profiles) = follow(step, &steps[step], &layers[layer], work)?;
                expect_room(&plan.spreads[turn..], profiles.len(), work.memory)?;
                unknown.insert((stages.len(), layers.insert_full(profiles).0));
                stages.push(stage);
            }
            let (stage, next) = known[&(step, layer)];
            course.push(stage);
            layer = next;
        }
        courses.push(course);
    }
    Ok((stages, courses))
}

/// Equal sets of profiles come out in the same order, which is how a repeat is recognised.
fn follow<const WORDS: usize>(
    number: usize,
    step: &Step,
    sources: &[Packed<WORDS>],
    work: &Work,
) -> Result<(Stage, Vec<Packed<WORDS>>)> {
    let shard_bits = bits_for((sources.len() / SHARD_PROFILES) as u64).clamp(1, 10);
    let follow_batch = |(batch, profiles): (usize, &[Packed<WORDS>])| {
        work.budget.check()?;
        let mut shards = vec![Vec::new(); 1 << shard_bits];
        let mut totals = vec![0; 1 + step.sums.len()];
        for source in ((batch * BATCH_PROFILES) as u32..).zip(profiles) {
            step.follow(source, &mut totals, |target, edge| {
                let hash = target.hashed(32);
                shards[hash >> (32 - shard_bits)].push((hash as u32, target, edge));
            });
        }
        Ok(shards)
    };
    let batches = sources.par_chunks(BATCH_PROFILES).enumerate().map(follow_batch);
    let batches: Vec<Vec<Vec<_>>> = batches.collect::<Result<_>>()?;
    let sort_shard = |shard: usize| {
        work.budget.check()?;
        let mut found: Vec<_> = batches.iter().flat_map(|batch| &batch[shard]).copied().collect();
        found.sort_unstable_by_key(|&(hash, target, _)| (hash, target));
        let runs = found.chunk_by(|one, other| one.1 == other.1);
        let targets: Vec<_> = runs.map(|run| (run[0].1, run.len() as u32)).collect();
        Ok((targets, found.iter().map(|it| it.2).collect::<Vec<Edge>>()))
    };
    let shards = (0..1 << shard_bits).into_par_iter().map(sort_shard);
    let (targets, edges): (Vec<Vec<_>>, Vec<Vec<Edge>>) = shards.collect::<Result<_>>()?;
    let (targets, edges) = (targets.concat(), edges.concat());
    ensure!(u32::try_from(edges.len()).is_ok(), Limit::Memory);
    let ends = targets.iter().scan(0, |end, (_, edges)| {
        *end += edges;
        Some(*end)
    });
    let starts = [0].into_iter().chain(ends).collect();
    let greatest_cost = edges.iter().map(|edge| edge.cost).max().unwrap_or(0);
    let stage = Stage { step: number, sources: sources.len(), starts, edges, greatest_cost };
    Ok((stage, targets.into_iter().map(|(target, _)| target).collect()))
}

/// For the profiles of one step: the most that a state's measure can be, if it is still to end
/// within the limit. Equal lists are held once, and known by their number.
#[derive(Default)]
pub struct Leeways {
    lists: IndexSet<Vec<i32>, FxBuildHasher>,
    known: FxHashMap<(usize, usize), usize>,
}

impl Leeways {
    /// No tour can be finished from this profile.
    pub const NONE: i32 = -1;
    pub const UNLIMITED: i32 = i32::MAX;

    pub fn get(&self, list: usize) -> &[i32] {
        &self.lists[list]
    }

    pub fn add(&mut self, list: Vec<i32>) -> usize {
        self.lists.insert_full(list).0
    }

    /// The leeways before a stage, from those after it.
    pub fn before(&mut self, stages: &[Stage], stage: usize, after: usize) -> usize {
        if let Some(&before) = self.known.get(&(stage, after)) {
            return before;
        }
        let mut before = vec![Self::NONE; stages[stage].sources];
        for (target, &leeway) in self.get(after).iter().enumerate().filter(|it| *it.1 >= 0) {
            for edge in stages[stage].edges_to(target) {
                let cost = if leeway == Self::UNLIMITED { 0 } else { edge.cost.into() };
                let most = &mut before[edge.source as usize];
                *most = (*most).max(leeway - cost);
            }
        }
        let before = self.add(before);
        self.known.insert((stage, after), before);
        before
    }

    /// Enough for either of two sweeps that have come the same way.
    pub fn either(&mut self, one: usize, other: usize) -> usize {
        let both = self.get(one).iter().zip(self.get(other));
        self.add(both.map(|(&one, &other)| one.max(other)).collect())
    }
}
