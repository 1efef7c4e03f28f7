//! A sum of terms as sites: the goal's crossings, and the whole of each cap.
//!
//! Every site's costs are raised by all that could lower them, so that none is negative.

use std::sync::Arc;

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use super::build::name;
use super::conditions::Sum;
use super::{CoverEncoding, Tours};
use crate::board::{Crossings, Leaper, Move};
use crate::engine::budget::Budget;
use crate::engine::model::{Cap, Model, Site, State};

/// Crossings that lower a sum are all counted before the search starts, which must not take long.
const MAX_NEAR_PAIRS: usize = 50_000_000;

/// What a sum would be if all that lowers it happened, and nothing else.
pub(super) fn floor(sum: &Sum, tours: &Tours, moves: &[Move]) -> Result<i64> {
    let mut floor = tours.board.cells().map(|cell| i64::from(sum.floor_at(cell))).sum();
    if sum.per_crossing < 0 {
        ensure!(
            near_pairs(tours.leaper, moves) <= MAX_NEAR_PAIRS,
            "this board has too many moves close together to seek the most crossings"
        );
        let pairs = Crossings::among(tours.leaper, moves).pairs().count();
        floor += i64::from(sum.per_crossing) * pairs as i64;
    }
    Ok(floor)
}

/// No more pairs than this can cross, since two that do start within twice the reach of each other.
pub(super) fn near_pairs(leaper: Leaper, moves: &[Move]) -> usize {
    moves.len() * moves.len().min(32 * (leaper.reach() as usize).pow(2))
}

impl CoverEncoding {
    /// The model must have the sites of its cells, first and in order.
    pub(super) fn add_caps(&self, model: &mut Model, budget: &Budget) {
        let (board, leaper) = (&self.tours.board, self.tours.leaper);
        let cell_sites = &model.sites[..board.cell_count()];
        let mut shared = FxHashSet::default();
        for cap in self.conditions.caps.iter().take_while(|_| !budget.is_spent()) {
            let (mut sites, mut most) = (Vec::new(), cap.most);
            for cell in cap.sum.cells(board) {
                let own = &cell_sites
                    [cell_sites.partition_point(|it| board.index(it.place) < board.index(cell))];
                let moves_of = self.moves_in_state(cell);
                let weight = |state: &State| cap.sum.of_cell(cell, moves_of(state.bits));
                let least = own.states.iter().map(weight).min().unwrap_or(0).min(0);
                let states =
                    own.states.iter().map(|state| State { cost: weight(state) - least, ..*state });
                sites.push(Site { states: share(&mut shared, states.collect()), ..own.clone() });
                most -= i64::from(least);
            }
            for (step, weight) in cap.sum.moves(leaper) {
                let states = share(&mut shared, paying_when_all_hold(1, weight));
                let (name, scope) = (format!("move:{}", name(step)), vec![self.atom(step)]);
                sites.push(Site { name, place: step.from, scope, states });
                most -= i64::from(weight.min(0));
            }
            let crossings = self.crossing_sites(&cap.sum, budget);
            most -= i64::from(cap.sum.per_crossing.min(0)) * crossings.len() as i64;
            sites.extend(crossings);
            for site in &mut sites {
                site.name = format!("{}/{}", cap.name, site.name);
            }
            model.caps.push(Cap { name: cap.name.clone(), sites, most });
        }
    }

    /// A site for every two moves that cross, if the sum counts crossings.
    pub(super) fn crossing_sites(&self, sum: &Sum, budget: &Budget) -> Vec<Site> {
        if sum.per_crossing == 0 {
            return Vec::new();
        }
        let states = paying_when_all_hold(2, sum.per_crossing);
        let site = |(atom, other): (usize, usize)| {
            let (step, crossed) = (self.moves[atom], self.moves[other]);
            let ends = [step.to, crossed.from, crossed.to];
            Site {
                name: format!("product:{}:{}", name(step), name(crossed)),
                // The middle of the four ends, in quarter cells: only the order of places matters.
                place: ends.iter().fold(step.from, |sum, end| sum.shifted((end.x, end.y))),
                scope: vec![atom, other],
                states: Arc::clone(&states),
            }
        };
        self.crossing_pairs().take_while(|_| !budget.is_spent()).map(site).collect()
    }
}

/// The states of this many free atoms, which cost `weight` more when all are true.
fn paying_when_all_hold(atoms: u32, weight: i32) -> Arc<[State]> {
    let all = (1 << atoms) - 1;
    let cost = |bits| if bits == all { weight } else { 0 } - weight.min(0);
    (0..=all).map(|bits| State { bits, cost: cost(bits) }).collect()
}

/// Many sites have the same states, and keep one copy of them.
pub(super) fn share(shared: &mut FxHashSet<Arc<[State]>>, states: Arc<[State]>) -> Arc<[State]> {
    let states = shared.get(&states).cloned().unwrap_or(states);
    shared.insert(Arc::clone(&states));
    states
}
