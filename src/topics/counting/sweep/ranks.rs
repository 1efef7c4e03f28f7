//! Turns numbers into tours, so that a uniform number gives a uniform tour, and counting upwards
//! lists each tour once.
//!
//! The ways to reach a state are ranked by the state before it, and then by their rank there. So a
//! rank is traced back through the layers, last first. Layers that do not fit in memory are not
//! kept, but swept again from the nearest one that was.

use std::ops::Range;

use anyhow::{Context, Result};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::layer::{Layer, big};
use super::packed::Packed;
use super::step::Edge;
use super::{Limited, Sweep, Work, with_words};
use crate::board::{Cover, Move, codes_in};

/// The layers kept at one level of the tracing take at most this, unless there are only two.
const KEPT_BYTES: usize = 128 << 20;

/// A tour that is known from some cell of the order onwards.
struct Trace<const WORDS: usize> {
    profile: u32,
    key: Packed<WORDS>,
    /// Among the ways to reach that state.
    rank: BigUint,
    cover: Cover,
}

impl Sweep {
    /// For a sweep of one board: the tours that have these values of the measure, and these ranks
    /// among those with the same value. `blank` is the board with no moves.
    pub fn tours_at(
        &self,
        places: Vec<(i64, BigUint)>,
        blank: &Cover,
        work: &Work,
    ) -> Result<Vec<Cover>> {
        let Some(limit) = places.iter().map(|place| place.0).max() else { return Ok(Vec::new()) };
        let limited = self.limited(Some(limit), work.budget)?;
        work.on_threads(|| {
with_words!(|size| limited.fits(size), WORDS => limited.tours_at::<WORDS>(places, blank, work))
})
    }
}

impl Limited<'_> {
    fn tours_at<const WORDS: usize>(
        &self,
        places: Vec<(i64, BigUint)>,
        blank: &Cover,
        work: &Work,
    ) -> Result<Vec<Cover>> {
        let plan = &self.sweep.plans[0];
        let trace = |(value, rank): (i64, BigUint)| {
            let mut key = Packed::<WORDS>::ZERO;
            key.set(self.keys(WORDS).measure, (value - plan.least_measure) as u64);
            Trace { profile: 0, key, rank, cover: blank.clone() }
        };
        let mut traces: Vec<_> = places.into_iter().map(trace).collect();
        self.trace_back(Layer::first(), 0..plan.cells.len(), &mut traces, work)?;
        Ok(traces.into_iter().map(|trace| trace.cover).collect())
    }

    /// Takes the traces back through these turns, given the layer before the first.
    fn trace_back<const WORDS: usize>(
        &self,
        first: Layer<WORDS>,
        turns: Range<usize>,
        traces: &mut [Trace<WORDS>],
        work: &Work,
    ) -> Result<()> {
        if turns.len() == 1 {
            return self.step_back(&first, turns.start, traces, work);
        }
        let (mut kept, mut stride) = (vec![(turns.start, first)], 1);
        while let Some((at, layer)) = kept.last().filter(|(at, _)| at + stride < turns.end) {
            let mut next = self.advance(layer, 0, *at, work)?;
            for turn in at + 1..at + stride {
                next = self.advance(&next, 0, turn, work)?;
            }
            kept.push((at + stride, next));
            let bytes: usize = kept.iter().map(|(_, layer)| layer.bytes()).sum();
            if bytes > KEPT_BYTES && kept.len() > 2 && kept.len() % 2 == 1 {
                stride *= 2;
                kept.retain(|(at, _)| (at - turns.start).is_multiple_of(stride));
            }
        }
        let mut end = turns.end;
        while let Some((start, layer)) = kept.pop() {
            self.trace_back(layer, start..end, traces, work)?;
            end = start;
        }
        Ok(())
    }

    fn step_back<const WORDS: usize>(
        &self,
        before: &Layer<WORDS>,
        turn: usize,
        traces: &mut [Trace<WORDS>],
        work: &Work,
    ) -> Result<()> {
        let (passage, cell) = (self.passage(WORDS, 0, turn), self.sweep.plans[0].cells[turn]);
        let ways_into = |profile: u32, key: Packed<WORDS>| -> Vec<(Edge, Packed<WORDS>, BigUint)> {
            let mut ways = Vec::new();
            for &edge in passage.stage.edges_to(profile as usize) {
                let link = passage.keys.link(passage.step, edge, passage.leeways[profile as usize]);
                let leading = before.group(edge.source).filter(|it| link.apply(*it.0) == Some(key));
                ways.extend(leading.map(|(&earlier, count)| (edge, earlier, big(count))));
            }
            ways
        };
        let mut known = FxHashMap::default();
        for trace in traces {
            work.budget.check()?;
            let Trace { profile, key, rank, cover } = trace;
            let ways = known.entry((*profile, *key)).or_insert_with(|| ways_into(*profile, *key));
            let holds_rank = |(_, _, count): &&(_, _, BigUint)| {
                let holds = *rank < *count;
                if !holds {
                    *rank -= count;
                }
                holds
            };
            let (edge, earlier, _) =
                ways.iter().find(holds_rank).context("no tour has this rank")?;
            (*profile, *key) = (edge.source, *earlier);
            for code in codes_in(passage.step.choices[usize::from(edge.choice)].bits) {
                cover.toggle(Move::new(cover.leaper(), cell, code));
            }
        }
        Ok(())
    }
}
