//! The atoms and sites of a heel, named as `docs/formats/heel.md` names them.

use std::collections::BTreeMap;

use super::{HeelEncoding, Joining};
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
        let (leaper, cells) = (self.strip.leaper, self.strip.surroundings());
        let entries = cells.clone().filter(|&cell| self.strip.is_entry(cell));
        let lines: Vec<Move> =
            entries.map(|cell| Move::new(leaper, cell, self.strip.exit)).collect();
        let lines = Crossings::among(leaper, &lines);
        let mut sites: Vec<Site> = self
            .strip
            .window
            .cells()
            .map(|cell| self.cell_site(cell, formation.as_ref(), &lines))
            .collect();
        if self.heels.objective == Objective::Crossings {
            let codes = leaper.codes().filter(|&code| code < 4);
            let strip: Vec<Move> = cells
                .flat_map(|from| codes.clone().map(move |code| Move::new(leaper, from, code)))
                .collect();
            let crossings = Crossings::among(leaper, &strip);
            for (atom, &step) in moves.iter().enumerate() {
                let crossed = crossings.of(step, 0..strip.len()).map(|place| strip[place]);
                sites.extend(self.product_sites(moves, atom, crossed));
            }
        }
        Model { atoms, sites, ..Model::default() }
    }

    /// A cell pays for its turn, or for where the moves that start at it cross the incoming `lines`.
    fn cell_site(&self, cell: Cell, formation: Option<&Pattern>, lines: &Crossings) -> Site {
        let (codes, scope): (Vec<u8>, Vec<_>) =
            (0..8).filter_map(|code| Some((code, self.atom(cell, code)?))).unzip();
        let lines_crossed = [0, 1, 2, 3].map(|code| {
            lines.of(Move::new(self.strip.leaper, cell, code), 0..usize::MAX).count() as i32
        });
        let state = |bits: u16| {
            let chosen = codes_in(bits as u8).map(|at| 1 << codes[usize::from(at)]);
            let word = chosen.fold(self.strip.given(cell), |word, bit| word | bit);
            let keeps_walls = |formation: &Pattern| {
                let mut walls = codes.iter().filter(|&&code| {
                    !self.strip.window.contains(cell.shifted(self.strip.leaper.step(code)))
                });
                walls.all(|code| (word ^ formation.at(cell)) >> code & 1 == 0)
            };
            let cost = match self.heels.objective {
                Objective::Turns => is_turn(word).into(),
                _ => codes_in(word).filter_map(|code| lines_crossed.get(usize::from(code))).sum(),
            };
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
