//! The sites' clauses, the counters of their slack and of each cap, and the ordering of symmetric regions.

use std::collections::BTreeSet;

use anyhow::Result;

use super::implicates::{FORBIDDEN, Implicate, prime_implicates};
use super::{Formula, NodeKind, Rule, Tally, literal};
use crate::board::Cell;
use crate::engine::budget::Budget;
use crate::engine::model::{Model, Potential, Regions, Site, State};

/// A counter has about sites × allowance clauses. Past this no solver would get anywhere.
const MAX_COUNTER_SIZE: i64 = 10_000_000;

#[derive(Debug, thiserror::Error)]
#[error("a counter for this many sites and this much slack is past the limit of 10^7 clauses")]
pub struct TooLarge;

/// Where costs are large a counter skips most values, so the allowance is measured by the largest.
fn expect_countable(model: &Model, allowance: i64) -> Result<(), TooLarge> {
    let costs = model.sites.iter().flat_map(|site| site.states.iter()).map(|state| state.cost);
    let steps = allowance / i64::from(costs.max().unwrap_or(0).max(1));
    if steps.saturating_mul(model.sites.len() as i64) > MAX_COUNTER_SIZE {
        Err(TooLarge)
    } else {
        Ok(())
    }
}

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
                let node =
                    self.add_node(NodeKind::Term { tally: self.tallies.len() - 1, term: 0 }, []);
                self.add([], Rule::Budget(node));
                return Ok(());
            }
            Some(allowance) => {
                expect_countable(model, allowance)?;
                self.tallies.push(Tally::Slack);
            }
            None => {}
        }
        let leaves = self.add_leaves(model, potential, allowance, None, budget)?;
        if let Some(allowance) = allowance {
            self.total = self.add_counter(model, leaves, allowance);
        }
        Ok(())
    }

    pub(super) fn add_cap(
        &mut self,
        whole: &Model,
        cap: usize,
        potential: &Potential,
        budget: &Budget,
    ) -> Result<()> {
        let model = whole.of_cap(cap, !potential.prices.is_empty());
        let allowance = potential.allowance(&model, whole.caps[cap].most);
        let dearest =
            |site: &Site| site.states.iter().map(|it| i64::from(it.cost)).max().unwrap_or(0);
        if model.sites.iter().map(dearest).sum::<i64>() <= whole.caps[cap].most {
            // No solution can pass it.
            return Ok(());
        }
        self.tallies.push(Tally::Cap(cap));
        if allowance < 0 {
            self.add([], Rule::Overdrawn(self.tallies.len() - 1));
            return Ok(());
        }
        expect_countable(&model, allowance)?;
        let leaves = self.add_leaves(&model, potential, Some(allowance), Some(cap), budget)?;
        // With no bound on the cost, the first cap is what a split has to share out.
        self.total = self.total.or(self.add_counter(&model, leaves, allowance));
        Ok(())
    }

    /// Adds the clauses of each site, and returns its node in the newest tally if it has one.
    fn add_leaves(
        &mut self,
        model: &Model,
        potential: &Potential,
        allowance: Option<i64>,
        cap: Option<usize>,
        budget: &Budget,
    ) -> Result<Vec<Option<usize>>> {
        let mut known = std::mem::take(&mut self.implicates);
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
            leaves.push(self.add_site(model, index, cap, implicates));
        }
        self.implicates = known;
        Ok(leaves)
    }

    /// Returns the node of the site's slack, if it can have any.
    fn add_site(
        &mut self,
        model: &Model,
        site: usize,
        cap: Option<usize>,
        implicates: &[Implicate],
    ) -> Option<usize> {
        let levels = implicates.iter().map(|implicate| implicate.level);
        let values: BTreeSet<i64> = levels.filter(|&level| level != FORBIDDEN).collect();
        let leaf = (!values.is_empty()).then(|| {
            self.add_node(NodeKind::Term { tally: self.tallies.len() - 1, term: site }, values)
        });
        let Site { scope, states, .. } = &model.sites[site];
        // The first clauses about the model's sites already rule out whatever is no state.
        let is_first = cap.is_none() && self.tallies.len() <= 1;
        let is_new = |implicate: &&Implicate| {
            let fits = |state: &State| {
                implicate.supposed.iter().all(|&(at, value)| state.holds(at) == value)
            };
            is_first || states.iter().any(fits)
        };
        for implicate in implicates.iter().filter(is_new) {
            let reached = leaf.and_then(|leaf| self.nodes[leaf].at_least(implicate.level));
            let denied = implicate.supposed.iter().map(|&(at, value)| literal(scope[at], !value));
            self.add(
                denied.chain(reached),
                cap.map_or(Rule::Site(site), |cap| Rule::CapSite(cap, site)),
            );
        }
        leaf
    }

    /// Returns the node of all the slack, with the allowance.
    fn add_counter(
        &mut self,
        model: &Model,
        mut leaves: Vec<Option<usize>>,
        allowance: i64,
    ) -> Option<(usize, i64)> {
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
        if !regions.is_empty() && regions.len() == model.regions.sites.len() {
            self.order_regions(&model.regions, &regions);
        }
        let both: Vec<usize> =
            self.add_total(&regions, allowance).into_iter().chain(rest).collect();
        self.regions = regions;
        self.add_total(&both, allowance).map(|total| (total, allowance))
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
