//! The model of a linking, named as `docs/formats/link.md` names it, and a potential for it.

use std::sync::Arc;

use super::{LinkEncoding, Subproblem};
use crate::engine::encoding::Encoding;
use crate::engine::model::{Count, Model, Potential, Regions, Site, State};

impl LinkEncoding {
    pub(super) fn build(&self) -> Model {
        // The circuits need not have the board's symmetries.
        let mut model = Model { regions: Regions::default(), ..self.cover.model().clone() };
        self.add_circuits(&mut model);
        if let Subproblem::Deleting(count) = self.subproblem {
            let moves = self.circuits.iter().flatten().map(|&step| self.cover.atom(step));
            let number = self.linking.board.cell_count() - count;
            model.counts.push(Count { name: "kept".into(), atoms: moves.collect(), number });
        }
        if self.linking.polygon.is_some() {
            self.add_polygons(&mut model);
        }
        model
    }

    fn add_circuits(&self, model: &mut Model) {
        let cost = i32::from(self.subproblem == Subproblem::Fewest);
        // A move is kept, or is where its circuit is opened, or is a further deletion.
        let states =
            [State { bits: 0b01, cost: 0 }, State { bits: 0b10, cost }, State { bits: 0, cost }];
        let states: Arc<[State]> =
            states[..if self.subproblem == Subproblem::Simple { 2 } else { 3 }].into();
        for (moves, (start, _)) in self.circuits.iter().zip(self.pseudotour.starts()) {
            let mut atoms = Vec::new();
            for &step in moves {
                let used = self.cover.atom(step);
                let named = |sort| model.atoms[used].replacen("move", sort, 1);
                let (name, opened) = (named("deleted"), named("opened"));
                let opened = model.add_atom(opened);
                let (scope, states) = (vec![used, opened], Arc::clone(&states));
                model.sites.push(Site { name, place: step.from, scope, states });
                atoms.push(opened);
            }
            let name = format!("circuit:{},{}", start.x, start.y);
            model.counts.push(Count { name, atoms, number: self.opens_circuits().into() });
        }
    }

    fn add_polygons(&self, model: &mut Model) {
        let allowed = (0..32).filter(|bits| bits & 1 == 0 || *bits == 31);
        let states: Arc<[State]> = allowed.map(|bits| State { bits, cost: 0 }).collect();
        let mut atoms = Vec::new();
        for (name, polygon) in &self.placements {
            let chosen = model.add_atom(name.clone());
            // The states treat the four moves alike and carry no weights, so their order is free.
            let inserted = polygon.moves(self.linking.leaper).skip(1).step_by(2);
            let scope = [chosen].into_iter().chain(inserted.map(|step| self.cover.atom(step)));
            let (place, states) = (polygon.cells()[0], Arc::clone(&states));
            model.sites.push(Site { name: name.clone(), place, scope: scope.collect(), states });
            atoms.push(chosen);
        }
        model.counts.push(Count { name: "polygons".into(), atoms, number: 1 });
    }

    /// Weights under which whatever a linking leaves alone has no slack, so that the allowance depends
    /// on the number of deleted moves and not on the size of the board.
    ///
    /// Each turn or crossing of the circuits takes 1 from each of its moves. A move's own site gets
    /// that back, and the counts' prices say the most that deleting one move can save.
    pub(super) fn weigh(&self) -> Potential {
        let (model, plain) = (self.model(), self.cover.model());
        let given = self.cover.encode(self.pseudotour.cover());
        let mut savings = vec![0; given.len()];
        let mut weights: Vec<Vec<i64>> = Vec::new();
        for site in &plain.sites {
            let bits = site.scope.iter().rev().fold(0, |bits, &a| bits << 1 | u16::from(given[a]));
            let costs = site.states.iter().any(|state| state.bits == bits && state.cost > 0);
            let taken = site.scope.iter().map(|&atom| {
                let weight = i64::from(costs && given[atom]);
                savings[atom] += weight;
                -weight
            });
            weights.push(taken.collect());
        }
        let saving = |&step| savings[self.cover.atom(step)];
        let greatest = savings.iter().copied().max().unwrap_or(0);
        let kept_price =
            if matches!(self.subproblem, Subproblem::Deleting(_)) { -greatest } else { 0 };
        let mut prices = vec![0; plain.counts.len()];
        for moves in &self.circuits {
            let price = match self.subproblem {
                Subproblem::Simple => moves.iter().map(saving).max().unwrap_or(0),
                Subproblem::Fewest => -1,
                Subproblem::Any | Subproblem::Deleting(_) => 0,
            };
            weights.extend(moves.iter().map(|step| vec![saving(step) + kept_price, price]));
            prices.push(price);
        }
        prices.resize(model.counts.len(), kept_price);
        Potential { scale: 1, weights, prices, caps: Vec::new() }
    }
}
