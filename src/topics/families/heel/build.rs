//! The atoms and sites of a heel, named as `docs/formats/heel.md` names them.

use std::collections::BTreeMap;

use super::{HeelEncoding, Joining, KNIGHT, UP};
use crate::board::{Cell, Crossings, Move, Pattern, codes_in, is_turn};
use crate::engine::model::{Model, Site, State};
use crate::topics::tours::Objective;

fn name(step: Move) -> String {
    format!("{},{},{}", step.from.x, step.from.y, step.code)
}

impl HeelEncoding {
    pub(super) fn build(&self, moves: &[Move]) -> Model {
        let atoms = moves.iter().map(|&step| format!("move:{}", name(step))).collect();
        let formation = (self.heels.joining == Joining::Boxed).then(Pattern::formation_heel);
        let mut sites: Vec<Site> =
            self.window.cells().map(|cell| self.cell_site(cell, formation.as_ref())).collect();
        if self.heels.objective == Objective::Crossings {
            // The strip, unrolled as far to each side as a move can reach.
            let columns = -2..self.window.width() + 2;
            let cells =
                columns.flat_map(|x| (0..self.window.height()).map(move |y| Cell::new(x, y)));
            let strip: Vec<Move> = cells
                .flat_map(|from| (0..4).map(move |code| Move::new(KNIGHT, from, code)))
                .collect();
            let crossings = Crossings::among(KNIGHT, &strip);
            for (atom, &step) in moves.iter().enumerate() {
                let crossed = crossings.of(step, 0..strip.len()).map(|place| strip[place]);
                sites.extend(self.product_sites(moves, atom, crossed));
            }
        }
        Model { atoms, sites, ..Model::default() }
    }

    fn cell_site(&self, cell: Cell, formation: Option<&Pattern>) -> Site {
        let (codes, scope): (Vec<u8>, Vec<_>) =
            (0..8).filter_map(|code| Some((code, self.atom(cell, code)?))).unzip();
        let state = |bits: u16| {
            let chosen = codes_in(bits as u8).map(|at| 1 << codes[usize::from(at)]);
            let word = chosen.fold(u8::from(self.is_top(cell)) << UP, |word, bit| word | bit);
            let keeps_walls = |formation: &Pattern| {
                let mut walls = codes
                    .iter()
                    .filter(|&&code| !self.window.contains(cell.shifted(KNIGHT.step(code))));
                walls.all(|code| (word ^ formation.at(cell)) >> code & 1 == 0)
            };
            let cost = i32::from(self.heels.objective == Objective::Turns && is_turn(word));
            (word.count_ones() == 2 && formation.is_none_or(keeps_walls))
                .then_some(State { bits, cost })
        };
        let states = (0..1 << codes.len()).filter_map(state).collect();
        Site { name: format!("cell:{},{}", cell.x, cell.y), place: cell, scope, states }
    }

    /// One site for each later move that this one crosses, at a cost of one per copy crossed.
    fn product_sites(
        &self,
        moves: &[Move],
        atom: usize,
        crossed: impl Iterator<Item = Move>,
    ) -> Vec<Site> {
        let step = moves[atom];
        let mut copies = BTreeMap::new();
        for other in crossed.filter_map(|it| self.atom(it.from, it.code)).filter(|&it| it > atom) {
            *copies.entry(other).or_insert(0) += 1;
        }
        let site = |(other, copies): (usize, i32)| Site {
            name: format!("product:{}:{}", name(step), name(moves[other])),
            place: step.from.shifted((step.to.x, step.to.y)),
            scope: vec![atom, other],
            states: Site::product_states()
                .iter()
                .map(|&state| State { cost: state.cost * copies, ..state })
                .collect(),
        };
        copies.into_iter().map(site).collect()
    }
}
