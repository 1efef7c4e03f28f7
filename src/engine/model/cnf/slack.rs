//! The sites' clauses, the counter of their slack, and the ordering of symmetric regions.

use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::implicates::{FORBIDDEN, Implicate, prime_implicates};
use super::{Formula, NodeKind, Rule, Tally, literal};
use crate::board::Cell;
use crate::engine::budget::Budget;
use crate::engine::model::{Model, Potential, Regions};

/// A counter has about sites × allowance clauses. Past this no solver would get anywhere.
const MAX_COUNTER_SIZE: i64 = 10_000_000;

#[derive(Debug, thiserror::Error)]
#[error("a counter for this many sites and this much slack is past the limit of 10^7 clauses")]
pub struct TooLarge;

impl Formula {
    pub(super) fn add_sites(
        &mut self,
        model: &Model,
        potential: &Potential,
        at_most: Option<i64>,
        budget: &Budget,
    ) -> Result<()> {
        let allowance = at_most.map(|cost| potential.allowance(model, cost));
        match allowance {
            Some(..0) => {
                // The potential alone rules out this cost: no counter can have any value.
                self.tallies.push(Tally::Slack);
                let node = self.add_node(NodeKind::Term { tally: 0, term: 0 }, []);
                self.add([], Rule::Budget(node));
                return Ok(());
            }
            Some(allowance) if allowance * model.sites.len() as i64 > MAX_COUNTER_SIZE => {
                return Err(TooLarge.into());
            }
            Some(_) => self.tallies.push(Tally::Slack),
            None => {}
        }
        let mut known = FxHashMap::default();
        let mut leaves = Vec::new();
        for (index, site) in model.sites.iter().enumerate() {
            budget.check()?;
            let states = site.states.iter().zip(potential.slacks(model, index));
            let levels: Vec<(u16, i64)> = states
                .map(|(state, slack)| (state.bits, if allowance.is_some() { slack } else { 0 }))
                .filter(|&(_, level)| level <= allowance.unwrap_or(0))
                .collect();
            let implicates = known
                .entry((site.scope.len(), levels))
                .or_insert_with_key(|(atoms, levels)| prime_implicates(*atoms, levels));
            leaves.push(self.add_site(model, index, implicates));
        }
        if let Some(allowance) = allowance {
            self.add_counter(model, leaves, allowance);
        }
        Ok(())
    }

    /// Returns the node of the site's slack, if it can have any.
    fn add_site(&mut self, model: &Model, site: usize, implicates: &[Implicate]) -> Option<usize> {
        let levels = implicates.iter().map(|implicate| implicate.level);
        let values: BTreeSet<i64> = levels.filter(|&level| level != FORBIDDEN).collect();
        let kind = NodeKind::Term { tally: 0, term: site };
        let leaf = (!values.is_empty()).then(|| self.add_node(kind, values));
        let scope = &model.sites[site].scope;
        for implicate in implicates {
            let reached = leaf.and_then(|leaf| self.nodes[leaf].at_least(implicate.level));
            let denied = implicate.supposed.iter().map(|&(at, value)| literal(scope[at], !value));
            self.add(denied.chain(reached), Rule::Site(site));
        }
        leaf
    }

    fn add_counter(&mut self, model: &Model, mut leaves: Vec<Option<usize>>, allowance: i64) {
        let everywhere: Vec<usize> = (0..model.sites.len()).collect();
        // Each leaf is taken by the first part that holds it, so the last part is what is left.
        let mut parts = Vec::new();
        for sites in model.regions.sites.iter().chain([&everywhere]) {
            let placed = |&site: &usize| Some((model.sites[site].place, leaves[site].take()?));
            let mut placed: Vec<(Cell, usize)> = sites.iter().filter_map(placed).collect();
            parts.push(self.add_by_halving(&mut placed, allowance));
        }
        let rest = parts.pop().flatten();
        let regions: Vec<usize> = parts.into_iter().flatten().collect();
        if regions.len() == model.regions.sites.len() {
            self.order_regions(&model.regions, &regions);
        }
        let both: Vec<usize> =
            self.add_total(&regions, allowance).into_iter().chain(rest).collect();
        self.total = self.add_total(&both, allowance).map(|total| (total, allowance));
    }

    /// Halves the longer side again and again, so that each counter is about a compact patch and
    /// what the solver learns about it is worth keeping.
    fn add_by_halving(&mut self, placed: &mut [(Cell, usize)], allowance: i64) -> Option<usize> {
        if placed.len() < 2 {
            return placed.first().map(|&(_, leaf)| leaf);
        }
        let extent = |along: fn(&(Cell, usize)) -> i32| {
            Some(placed.iter().map(along).max()? - placed.iter().map(along).min()?)
        };
        if extent(|(place, _)| place.x) >= extent(|(place, _)| place.y) {
            placed.sort_by_key(|(place, _)| (place.x, place.y));
        } else {
            placed.sort_by_key(|(place, _)| (place.y, place.x));
        }
        let (left, right) = placed.split_at_mut(placed.len() / 2);
        let (left, right) =
            (self.add_by_halving(left, allowance)?, self.add_by_halving(right, allowance)?);
        Some(self.add_sum(left, right, allowance))
    }

    /// Without loss of generality, no symmetry makes the first region that it moves cheaper.
    fn order_regions(&mut self, regions: &Regions, nodes: &[usize]) {
        self.order = nodes.to_vec();
        for (symmetry, (_, images)) in regions.images.iter().enumerate() {
            let Some(moved) = (0..nodes.len()).find(|&region| images[region] != region) else {
                continue;
            };
            for (value, reached) in self.nodes[nodes[moved]].levels.clone() {
                if let Some(image_reached) = self.nodes[nodes[images[moved]]].at_least(value) {
                    self.add([-reached, image_reached], Rule::Symmetry(symmetry));
                }
            }
        }
    }
}
