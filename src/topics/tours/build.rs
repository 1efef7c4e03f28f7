//! The atoms, sites and counts of a cover, named as the certificate format names them.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use super::caps::{near_pairs, share};
use super::conditions::is_straight;
use super::{CoverEncoding, Objective, Tours};
use crate::board::{Cell, Crossings, Move, Shape, Symmetry, codes_in};
use crate::engine::budget::Budget;
use crate::engine::model::{Atom, Count, Model, Regions, Site, State};

/// As many as the checker reads.
const MAX_SITES: usize = 10_000_000;

pub(super) fn name(step: Move) -> String {
    format!("{},{},{}", step.from.x, step.from.y, step.code)
}

impl CoverEncoding {
    /// Refuses a model with more crossings than the checker reads, before memory is spent on them.
    pub(super) fn expect_checkable(&self, budget: &Budget) -> Result<()> {
        let Tours { board, leaper, .. } = &self.tours;
        let sums = self.conditions.caps.iter().map(|cap| &cap.sum).chain([&self.sum]);
        let copies = sums.filter(|sum| sum.per_crossing != 0).count();
        if copies * near_pairs(*leaper, &self.moves) > MAX_SITES {
            let pairs = self.crossing_pairs().take(MAX_SITES).take_while(|_| !budget.is_spent());
            ensure!(
                copies * pairs.count() + board.area() <= MAX_SITES,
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
        model.sites.extend(self.crossing_sites(&self.sum, budget));
        self.add_caps(&mut model, budget);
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

    /// From the bits of a state of a cell's site, to the code bits of its moves.
    pub(super) fn moves_in_state(&self, cell: Cell) -> impl Fn(u16) -> u8 {
        let neighbours = self.tours.board.neighbours(self.tours.leaper, cell);
        let codes: Vec<u8> = neighbours.map(|(code, _)| code).collect();
        move |bits| {
            let chosen = codes_in(bits as u8).filter_map(|at| codes.get(usize::from(at)));
            chosen.fold(0, |moves, code| moves | 1 << code)
        }
    }

    fn add_cells(&self, model: &mut Model, straight_depth: Option<u32>) {
        let Tours { board, leaper, shape, .. } = &self.tours;
        let mut shared = FxHashSet::default();
        for cell in board.cells() {
            let atom = |(code, _)| self.atom(Move::new(*leaper, cell, code));
            let mut scope: Vec<_> = board.neighbours(*leaper, cell).map(atom).collect();
            if *shape == Shape::Open {
                scope.push(model.add_atom(format!("end:{},{}", cell.x, cell.y)));
            }
            // A state is any two atoms of the scope, since an end stands in for a move.
            let pairs = (0..scope.len()).flat_map(|a| (0..a).map(move |b| 1u16 << a | 1 << b));
            let lone = (*shape == Shape::Open && board.cell_count() == 1).then_some(1);
            let (moves_of, floor) = (self.moves_in_state(cell), self.sum.floor_at(cell));
            let state = |bits: u16| {
                let moves = moves_of(bits);
                let cost = self.sum.at(cell, moves) - floor;
                self.allows(cell, moves, straight_depth).then_some(State { bits, cost })
            };
            let states = share(&mut shared, pairs.chain(lone).filter_map(state).collect());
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
        let number = self.tours.board.cell_count().min(2);
        model.counts.push(Count { name: "ends".into(), atoms: ends(|_| true), number });
        // A SAT solver would not find this parity argument for itself.
        let (even, odd) = (ends(Cell::is_even), ends(|cell| !cell.is_even()));
        if number == 2 && self.tours.leaper.changes_colour() && even.len().abs_diff(odd.len()) <= 1
        {
            let number = 1 + even.len() - odd.len();
            model.counts.push(Count { name: "ends:even".into(), atoms: even, number });
            model.counts.push(Count { name: "ends:odd".into(), atoms: odd, number: 2 - number });
        }
    }

    /// The atoms of every two moves that cross, the earlier first.
    pub(super) fn crossing_pairs(&self) -> impl Iterator<Item = (Atom, Atom)> {
        Crossings::among(self.tours.leaper, &self.moves).pairs()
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
        // The checker sees that a cap is symmetric only if it names no cell.
        let is_ordered = is_ordered && self.conditions.caps.iter().all(|cap| cap.sum.is_uniform());
        let symmetries = self.symmetries.iter().copied().skip(1).filter(|_| is_ordered);
        Regions { sites, images: symmetries.filter_map(image).collect() }
    }
}
