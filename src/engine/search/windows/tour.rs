//! The solution that the windows work on, with the order in which it visits the nodes. That order
//! tells how the tour outside a window joins the window's nodes, without walking it.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::Windows;
use crate::engine::model::{Atom, Cap, Constraint};

pub struct Tour {
    pub assignment: Vec<bool>,
    pub cost: i64,
    /// How far it lies below each cap.
    pub room: Vec<i64>,
    /// By node; empty if the links need not be connected.
    visits: Vec<u32>,
    is_cycle: bool,
}

/// A window's graph, in which each stretch of the tour that stays fixed is one node.
#[derive(Default)]
pub struct Contracted {
    nodes: usize,
    /// An atom of the window, and the nodes that it joins.
    links: Vec<(Atom, [usize; 2])>,
}

impl Tour {
    fn flip(&mut self, atoms: &[Atom]) {
        for &atom in atoms {
            self.assignment[atom] ^= true;
        }
    }
}

impl Windows<'_> {
    /// `None` if the assignment is no solution.
    pub(super) fn tour(&self, assignment: Vec<bool>) -> Option<Tour> {
        let cost = self.model.cost(&assignment)?;
        let room = |cap: &Cap| {
            let costs = cap.sites.iter().filter_map(|site| site.state(&assignment));
            cap.most - costs.map(|state| i64::from(state.cost)).sum::<i64>()
        };
        let room = self.model.caps.iter().map(room).collect();
        let (visits, is_cycle) = self.walk(&assignment)?;
        Some(Tour { assignment, cost, room, visits, is_cycle })
    }

    /// When each node is visited, and whether the tour closes; `None` if it misses a node.
    fn walk(&self, assignment: &[bool]) -> Option<(Vec<u32>, bool)> {
        if !self.layout.is_connected {
            return Some((Vec::new(), false));
        }
        let used = |node: usize| self.links_at[node].iter().filter(|link| assignment[link.0]);
        let mut visits = vec![u32::MAX; self.links_at.len()];
        let end = (0..visits.len()).find(|&node| used(node).count() < 2);
        let mut next = Some(end.unwrap_or(0));
        for visit in 0..visits.len() as u32 {
            visits[next?] = visit;
            next = used(next?).map(|link| link.1).find(|&node| visits[node] == u32::MAX);
        }
        Some((visits, end.is_none()))
    }

    /// Flips these atoms if that gives a solution that costs at most `rise` more. The change was
    /// found for a tour that another thread may since have altered, so nothing is taken on trust.
    pub(super) fn change(&self, tour: &mut Tour, flips: &[(Atom, bool)], rise: i64) -> bool {
        if flips.iter().any(|&(atom, value)| tour.assignment[atom] == value) {
            return false;
        }
        let atoms: Vec<Atom> = flips.iter().map(|flip| flip.0).collect();
        let part = self.part(tour, &atoms);
        let [before, after] = [true, false]
            .map(|is_old| flips.iter().map(|flip| flip.1 != is_old).collect::<Vec<_>>());
        let is_met = |constraint: &Constraint| {
            constraint.literals.iter().any(|&(atom, value)| after[atom] == value)
        };
        let change =
            part.cost(&after).zip(part.cost(&before)).map(|(after, before)| after - before);
        let Some(change) = change.filter(|&it| it <= rise && part.constraints.iter().all(is_met))
        else {
            return false;
        };
        let room = self.room_after(tour, &atoms);
        tour.flip(&atoms);
        let Some(order) = self.walk(&tour.assignment) else {
            tour.flip(&atoms);
            return false;
        };
        (tour.visits, tour.is_cycle) = order;
        (tour.cost, tour.room) = (tour.cost + change, room);
        true
    }

    /// The room below each cap once these atoms are flipped. The tour is left as it was.
    fn room_after(&self, tour: &mut Tour, atoms: &[Atom]) -> Vec<i64> {
        let mentions: BTreeSet<_> = atoms.iter().flat_map(|&atom| &self.mentions[atom]).collect();
        let mut room = tour.room.clone();
        for sign in [1, -1] {
            for mention in &mentions {
                if let super::Mention::Cap(cap, at) = **mention {
                    let state =
                        self.model.caps[cap as usize].sites[at as usize].state(&tour.assignment);
                    room[cap as usize] += sign * state.map_or(0, |state| i64::from(state.cost));
                }
            }
            tour.flip(atoms);
        }
        room
    }

    pub(super) fn contract(&self, tour: &Tour, free: &[Atom]) -> Contracted {
        if tour.visits.is_empty() {
            return Contracted::default();
        }
        let ends = |atom: Atom| Some(self.layout.links.get(atom)?.map(|node| tour.visits[node]));
        let mut visits: Vec<u32> = free.iter().filter_map(|&atom| ends(atom)).flatten().collect();
        visits.sort_unstable();
        visits.dedup();
        let used =
            free.iter().filter(|&&atom| tour.assignment[atom]).filter_map(|&atom| ends(atom));
        let loose: FxHashSet<[u32; 2]> = used.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        // A new stretch begins wherever the tour arrives by a free link.
        let mut stretches = vec![0; visits.len()];
        for at in 1..visits.len() {
            stretches[at] =
                stretches[at - 1] + usize::from(loose.contains(&[visits[at - 1], visits[at]]));
        }
        let last = stretches.last().copied().unwrap_or(0);
        let wraps = tour.is_cycle && !loose.contains(&[tour.visits.len() as u32 - 1, 0]);
        let nodes = if wraps { last.max(1) } else { last + 1 };
        let node = |visit: u32| stretches[visits.partition_point(|&it| it < visit)] % nodes;
        let links =
            free.iter().enumerate().filter_map(|(at, &atom)| Some((at, ends(atom)?.map(node))));
        Contracted { nodes, links: links.collect() }
    }
}

impl Contracted {
    /// For each piece of an assignment that is not connected, the links that leave it.
    pub fn cuts(&self, assignment: &[bool]) -> Vec<Vec<Atom>> {
        let mut pieces = UnionFind::new(self.nodes);
        for &(_, [one, other]) in self.links.iter().filter(|link| assignment[link.0]) {
            pieces.union(one, other);
        }
        let mut cuts = vec![Vec::new(); self.nodes];
        for &(atom, ends) in &self.links {
            let [one, other] = ends.map(|node| pieces.find_mut(node));
            if one != other {
                cuts[one].push(atom);
                cuts[other].push(atom);
            }
        }
        cuts.retain(|cut| !cut.is_empty());
        cuts
    }
}
