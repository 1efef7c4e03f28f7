//! Improves a tour by solving small windows of it again, while the rest stays as it is.
//!
//! A window's model is a part of the whole model, so every condition holds by construction. `part`
//! cuts it out, `tour` shrinks the rest of the tour to a node for each stretch, and `solve` searches
//! it, unless the subject has a solver of its own. Threads may share one search: each works on a
//! window alone, and locks the tour only to read it and to change it.

mod part;
mod solve;
mod tour;

use std::collections::BTreeSet;
use std::sync::Mutex;

use anyhow::Result;
use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::board::Cell;
use crate::engine::budget::Budget;
use crate::engine::encoding::{Layout, WindowSolver};
use crate::engine::lock;
use crate::engine::model::{Atom, Model, Potential};
use part::Mention;
use tour::Tour;

/// The number of cells in a window follows what the solver can finish, from this start.
const FIRST_AREA: f64 = 36.0;
const LEAST_AREA: f64 = 16.0;
const MOST_AREA: f64 = 1000.0;
/// The cells in a window for a subject's own solver.
const OWN_AREA: f64 = 160.0;
/// The conflicts of each call of the solver, and how many times that they may become.
const FIRST_CONFLICTS: f64 = 250.0;
const MOST_EFFORT: f64 = 8.0;
/// The fruitless sweeps after which the search is taken to be in a local optimum.
const STALLED: f64 = 5.0;
const RISE_CHANCE: f64 = 0.3;
const MOST_RISE: i64 = 2;
/// How many sites are drawn in search of one with slack, to put a window on.
const DRAWS: usize = 2000;

pub struct Windows<'a> {
    model: &'a Model,
    layout: Layout,
    /// Says where the tour pays more than it must.
    guide: Potential,
    mentions: Vec<Vec<Mention>>,
    nodes: FxHashMap<Cell, usize>,
    /// By node: each link, and the node at its other end.
    links_at: Vec<Vec<(Atom, usize)>>,
    shared: Mutex<Shared>,
}

struct Shared {
    tour: Option<Tour>,
    /// The cost of the best tour so far. The one in hand may cost a little more.
    least_cost: Option<i64>,
    random: Rng,
    area: f64,
    /// The windows solved since the last gain.
    fruitless: usize,
}

impl<'a> Windows<'a> {
    pub fn new(model: &'a Model, layout: Layout, guide: Potential, seed: u32) -> Self {
        let mut links_at = vec![Vec::new(); layout.places.len()];
        for (atom, &[one, other]) in layout.links.iter().enumerate() {
            links_at[one].push((atom, other));
            links_at[other].push((atom, one));
        }
        let nodes = layout.places.iter().copied().zip(0..).collect();
        let random = Rng::with_seed(seed.into());
        let shared = Mutex::new(Shared {
            tour: None,
            least_cost: None,
            random,
            area: FIRST_AREA,
            fruitless: 0,
        });
        Self { model, layout, guide, mentions: part::mentions(model), nodes, links_at, shared }
    }

    /// Goes on from this solution, if it is better than the one in hand.
    pub fn adopt(&self, assignment: Vec<bool>) {
        let Some(tour) = self.tour(assignment) else { return };
        let mut shared = lock(&self.shared);
        if shared.least_cost.is_none_or(|least| tour.cost < least) {
            (shared.least_cost, shared.tour, shared.fruitless) = (Some(tour.cost), Some(tour), 0);
        }
    }

    /// Goes on from this solution, and forgets every other.
    pub fn restart(&self, assignment: Vec<bool>) {
        lock(&self.shared).least_cost = None;
        self.adopt(assignment);
    }

    pub fn least_cost(&self) -> Option<i64> {
        lock(&self.shared).least_cost
    }

    /// The solution in hand, if it costs less than this.
    pub fn cheaper_than(&self, cost: i64) -> Option<Vec<bool>> {
        let shared = lock(&self.shared);
        shared.tour.as_ref().filter(|tour| tour.cost < cost).map(|tour| tour.assignment.clone())
    }

    pub fn cells(&self) -> usize {
        self.links_at.len()
    }

    /// How many times over the windows since the last gain could have covered the board.
    pub fn fruitless_sweeps(&self) -> f64 {
        let shared = lock(&self.shared);
        shared.fruitless as f64 * (shared.area / self.cells() as f64).min(0.5)
    }

    /// Solves one window.
    pub fn step(&self, own: Option<&dyn WindowSolver>, budget: &Budget) -> Result<()> {
        let stall = self.fruitless_sweeps();
        let mut shared = lock(&self.shared);
        if own.is_some() {
            shared.area = OWN_AREA;
        }
        let (mut random, area) = (shared.random.fork(), shared.area);
        let Some((tour, least)) = shared.tour.as_ref().zip(shared.least_cost) else {
            return Ok(());
        };
        // Once the gains dry up, try harder, and now and then accept a step uphill.
        let mut rise = i64::from(
            stall > STALLED && random.f64() < RISE_CHANCE && tour.cost < least + MOST_RISE,
        );
        let conflicts = (FIRST_CONFLICTS * (1.0 + stall / STALLED).min(MOST_EFFORT)) as u32;
        let centre = own.and_then(|own| own.centre(&mut random));
        let free = self.choose(tour, area, centre, &mut random);
        let now: Vec<bool> = free.iter().map(|&atom| tour.assignment[atom]).collect();
        let (found, growth) = if let Some(own) = own {
            let assignment = tour.assignment.clone();
            drop(shared);
            let found;
            (found, rise) = own.solve(&assignment, &free, &mut random);
            (Some(found), 1.0)
        } else {
            let (part, graph) = (self.part(tour, &free), self.contract(tour, &free));
            drop(shared);
            let solved = solve::solve(part, &graph, &now, rise, conflicts, random.u32(..), budget)?;
            (solved.found, if solved.is_exhausted { 1.03 } else { 0.93 })
        };

        let shared = &mut *lock(&self.shared);
        shared.area = (shared.area * growth)
            .clamp(LEAST_AREA, MOST_AREA.min(2.0 * self.cells() as f64).max(LEAST_AREA));
        shared.fruitless += 1;

        if let Some((found, tour)) = found.zip(shared.tour.as_mut()) {
            let flips = (0..free.len()).filter(|&at| found[at] != now[at]);
            let flips: Vec<_> = flips.map(|at| (free[at], found[at])).collect();
            if self.change(tour, &flips, rise) && Some(tour.cost) < shared.least_cost {
                (shared.least_cost, shared.fruitless) = (Some(tour.cost), 0);
            }
        }
        Ok(())
    }

    fn part(&self, tour: &Tour, free: &[Atom]) -> Model {
        part::restrict(self.model, &self.mentions, free, &tour.assignment, &tour.room)
    }

    /// The atoms of a rectangle of about this area, shuffled so that the solver's choices vary.
    fn choose(&self, tour: &Tour, area: f64, centre: Option<Cell>, random: &mut Rng) -> Vec<Atom> {
        let centre = centre.unwrap_or_else(|| self.layout.places[self.costly_node(tour, random)]);
        let width = (area.sqrt() * (2.0 * random.f64() - 1.0).exp2()).round() as i32;
        let height = (area / f64::from(width)).round() as i32;
        let (left, bottom) = (centre.x - random.i32(0..width), centre.y - random.i32(0..height));
        // A window that would hang over a side of the board slides back onto it.
        let [left, bottom] =
            [(left, width, self.layout.size.0), (bottom, height, self.layout.size.1)]
                .map(|(start, length, side)| start.min(side - length).max(0));
        let cells = (bottom..bottom + height)
            .flat_map(|y| (left..left + width).map(move |x| Cell::new(x, y)));
        let inside: BTreeSet<usize> =
            cells.filter_map(|cell| self.nodes.get(&cell).copied()).collect();
        let links = inside.iter().flat_map(|&node| &self.links_at[node]);
        let links = links.filter(|link| inside.contains(&link.1)).map(|link| link.0);
        let mut free = self.with_companions(links.collect());
        random.shuffle(&mut free);
        free
    }

    /// A node beside a site that has slack, if one is soon found.
    fn costly_node(&self, tour: &Tour, random: &mut Rng) -> usize {
        let sites = &self.model.sites;
        let has_slack = |&site: &usize| {
            let state = sites[site].state(&tour.assignment);
            state.is_some_and(|it| {
                self.guide.charge(site, it)
                    > self.guide.floor(self.model, site) + self.guide.scale / 8
            })
        };
        let site =
            std::iter::repeat_with(|| random.usize(..sites.len())).take(DRAWS).find(has_slack);
        let link = site.and_then(|site| self.layout.links.get(*random.choice(&sites[site].scope)?));
        link.map_or_else(|| random.usize(..self.cells()), |link| link[0])
    }

    /// These links, with the atoms that must be free for them to change: those that a symmetry
    /// makes equal to them, and those of their sites that are not links, such as a cell's `end`.
    fn with_companions(&self, mut free: BTreeSet<Atom>) -> Vec<Atom> {
        let mut waiting: Vec<Atom> = free.iter().copied().collect();
        while let Some(atom) = waiting.pop() {
            for mention in &self.mentions[atom] {
                let Mention::Site(site) = *mention else { continue };
                let site = &self.model.sites[site as usize];
                let follows =
                    |&&other: &&Atom| site.is_equality() || other >= self.layout.links.len();
                waiting
                    .extend(site.scope.iter().filter(follows).filter(|&&other| free.insert(other)));
            }
        }
        free.into_iter().collect()
    }
}
