//! The atoms, sites and counts of a cover, named as the certificate format names them.

use std::sync::Arc;

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use super::conditions::is_straight;
use super::{CoverEncoding, Objective, Tours};
use crate::board::{Cell, Crossings, Move, Shape, Symmetry, codes_in};
use crate::engine::budget::Budget;
use crate::engine::model::{Atom, Count, Model, Regions, Site, State};

/// As many as the checker reads.
const MAX_SITES: usize = 10_000_000;

fn name(step: Move) -> String {
    format!("{},{},{}", step.from.x, step.from.y, step.code)
}

impl CoverEncoding {
    /// Refuses a model with more crossings than the checker reads, before memory is spent on them.
    pub(super) fn expect_checkable(&self, budget: &Budget) -> Result<()> {
        let Tours { board, leaper, .. } = &self.tours;
        // Two moves that cross start within twice the reach of each other.
        let most_pairs = self.moves.len() * 32 * (leaper.reach() as usize).pow(2);
        if self.goal.is(Objective::Crossings) && most_pairs > MAX_SITES {
            let pairs = self.crossing_pairs().take(MAX_SITES).take_while(|_| !budget.is_spent());
            ensure!(
                pairs.count() + board.area() <= MAX_SITES,
                "the moves of the {board} board cross in more places than the limit of 10^7"
            );
        }
        Ok(())
    }

    /// The model is incomplete if the budget is spent first.
    pub(super) fn build(&self, straight_depth: Option<u32>, budget: &Budget) -> Model {
        let atoms = self.moves.iter().map(|&step| format!("move:{}", name(step))).collect();
        let mut model = Model { atoms, ..Model::default() };
        self.add_cells(&mut model, straight_depth);
        if self.tours.shape == Shape::Open {
            self.count_ends(&mut model);
        }
        if self.goal.is(Objective::Crossings) {
            self.add_crossings(&mut model, budget);
        }
        match self.tours.symmetry {
            Some(rotation) => self.add_orbits(&mut model, rotation.into()),
            None if self.goal.is(Objective::Turns) => model.regions = self.quadrants(),
            None => {}
        }
        model
    }

    /// Whether the restrictions let a cell have the moves with these codes.
    pub(super) fn allows(&self, cell: Cell, bits: u8, straight_depth: Option<u32>) -> bool {
        let board = &self.tours.board;
        self.conditions.allows(cell, bits)
            && (is_straight(bits) || straight_depth.is_none_or(|d| (board.depth(cell) as u32) < d))
    }

    fn add_cells(&self, model: &mut Model, straight_depth: Option<u32>) {
        let Tours { board, leaper, shape, .. } = &self.tours;
        let mut shared: FxHashSet<Arc<[State]>> = FxHashSet::default();
        for cell in board.cells() {
            let codes: Vec<u8> = board.neighbours(*leaper, cell).map(|(code, _)| code).collect();
            let mut scope: Vec<_> =
                codes.iter().map(|&code| self.atom(Move::new(*leaper, cell, code))).collect();
            if *shape == Shape::Open {
                scope.push(model.add_atom(format!("end:{},{}", cell.x, cell.y)));
            }
            // A state is any two atoms of the scope, since an end stands in for a move.
            let pairs = (0..scope.len()).flat_map(|a| (0..a).map(move |b| 1u16 << a | 1 << b));
            let state = |bits: u16| {
                let chosen = codes_in(bits as u8).filter_map(|at| codes.get(usize::from(at)));
                let moves = chosen.fold(0u8, |moves, code| moves | 1 << code);
                let is_turn = moves.count_ones() == 2 && !is_straight(moves);
                let cost = i32::from(is_turn && self.goal.is(Objective::Turns));
                self.allows(cell, moves, straight_depth).then_some(State { bits, cost })
            };
            let states: Arc<[State]> = pairs.filter_map(state).collect();
            let states = shared.get(&states).cloned().unwrap_or(states);
            shared.insert(Arc::clone(&states));
            model.sites.push(Site {
                name: format!("cell:{},{}", cell.x, cell.y),
                place: cell,
                scope,
                states,
            });
        }
    }

    fn count_ends(&self, model: &mut Model) {
        let ends = |keep: fn(Cell) -> bool| -> Vec<usize> {
            let numbered = (self.moves.len()..).zip(self.tours.board.cells());
            numbered.filter(|&(_, cell)| keep(cell)).map(|(atom, _)| atom).collect()
        };
        model.counts.push(Count { name: "ends".into(), atoms: ends(|_| true), number: 2 });
        // A SAT solver would not find this parity argument for itself.
        let (even, odd) = (ends(Cell::is_even), ends(|cell| !cell.is_even()));
        if self.tours.leaper.changes_colour() && even.len().abs_diff(odd.len()) <= 1 {
            let number = 1 + even.len() - odd.len();
            model.counts.push(Count { name: "ends:even".into(), atoms: even, number });
            model.counts.push(Count { name: "ends:odd".into(), atoms: odd, number: 2 - number });
        }
    }

    /// The atoms of every two moves that cross, the earlier first.
    pub(super) fn crossing_pairs(&self) -> impl Iterator<Item = (Atom, Atom)> {
        Crossings::among(self.tours.leaper, &self.moves).pairs()
    }

    fn add_crossings(&self, model: &mut Model, budget: &Budget) {
        let states = Site::product_states();
        for (atom, other) in self.crossing_pairs().take_while(|_| !budget.is_spent()) {
            let (step, crossed) = (self.moves[atom], self.moves[other]);
            let ends = [step.to, crossed.from, crossed.to];
            model.sites.push(Site {
                name: format!("product:{}:{}", name(step), name(crossed)),
                // The middle of the four ends, in quarter cells: only the order of places matters.
                place: ends.iter().fold(step.from, |sum, end| sum.shifted((end.x, end.y))),
                scope: vec![atom, other],
                states: Arc::clone(&states),
            });
        }
    }

    fn add_orbits(&self, model: &mut Model, symmetry: Symmetry) {
        let Tours { board, leaper, .. } = &self.tours;
        for (atom, &step) in self.moves.iter().enumerate() {
            let (cell, code) = (symmetry.cell(board, step.from), symmetry.code(*leaper, step.code));
            let image = self.atom(Move::new(*leaper, cell, code));
            if image != atom {
                model.sites.push(Site::equality(
                    format!("orbit:{}", name(step)),
                    step.from,
                    atom,
                    image,
                ));
            }
        }
    }

    /// The four quadrants, which leave out the middle line of an odd side.
    fn quadrants(&self) -> Regions {
        let board = &self.tours.board;
        let half =
            |at: i32, length: i32| (2 * at + 1 != length).then_some(usize::from(2 * at >= length));
        let quadrant =
            |cell: Cell| Some(half(cell.x, board.width())? + 2 * half(cell.y, board.height())?);
        let mut sites = vec![Vec::new(); 4];
        let mut samples = [None; 4];
        for (site, cell) in board.cells().enumerate() {
            if let Some(quadrant) = quadrant(cell) {
                sites[quadrant].push(site);
                samples[quadrant] = Some(cell);
            }
        }
        let image = |symmetry: Symmetry| {
            let images = samples.iter().map(|&sample| quadrant(symmetry.cell(board, sample?)));
            Some((symmetry.name(), images.collect::<Option<_>>()?))
        };
        // Saved cluster jobs hold the digest of a formula that orders no regions in these two cases.
        let is_ordered = self.tours.start.is_none() && self.tours.fixed.is_none();
        let symmetries = self.symmetries.iter().copied().skip(1).filter(|_| is_ordered);
        Regions { sites, images: symmetries.filter_map(image).collect() }
    }
}
