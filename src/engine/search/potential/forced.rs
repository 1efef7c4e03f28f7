//! The atoms that single sites force, one after another, and weights that let a potential ignore
//! every state that this rules out. So the fixed parts of a board need no search and no slack.

use std::collections::VecDeque;

use crate::engine::model::{Atom, Model, Potential, State};

/// Weights grow along a chain of forced atoms. Stopping them here only costs sharpness.
const MAX_PENALTY: i64 = 1 << 17;

/// A site, and a position in its scope.
pub type Holder = (usize, usize);

pub struct Forced {
    /// By atom, where it is held.
    pub holders: Vec<Vec<Holder>>,
    pub values: Vec<Option<bool>>,
    /// Each forced atom in turn, with the site that forced it.
    steps: Vec<(Atom, Holder)>,
}

impl Forced {
    /// No atom is forced yet.
    pub fn none(model: &Model) -> Self {
        let mut holders = vec![Vec::new(); model.atoms.len()];
        for (index, site) in model.sites.iter().enumerate() {
            for (position, &atom) in site.scope.iter().enumerate() {
                holders[atom].push((index, position));
            }
        }
        Self { holders, values: vec![None; model.atoms.len()], steps: Vec::new() }
    }

    pub fn propagated(model: &Model) -> Self {
        let mut forced = Self::none(model);
        // Breadth first, which keeps the chains short.
        let mut waiting: VecDeque<usize> = (0..model.sites.len()).collect();
        while let Some(site) = waiting.pop_front() {
            let bits = forced.live(model, site).map(|state| (state.bits, state.bits));
            let Some((always, ever)) = bits.reduce(|a, b| (a.0 & b.0, a.1 | b.1)) else { continue };
            for (position, &atom) in model.sites[site].scope.iter().enumerate() {
                if (always ^ ever) >> position & 1 == 0 && forced.values[atom].is_none() {
                    forced.values[atom] = Some(always >> position & 1 == 1);
                    forced.steps.push((atom, (site, position)));
                    waiting.extend(forced.holders[atom].iter().map(|&(other, _)| other));
                }
            }
        }
        forced
    }

    /// The states of a site that agree with the forced atoms.
    pub fn live<'a>(&self, model: &'a Model, site: usize) -> impl Iterator<Item = State> + use<'a> {
        let (mut known, mut truths) = (0, 0);
        for (position, &atom) in model.sites[site].scope.iter().enumerate() {
            known |= u16::from(self.values[atom].is_some()) << position;
            truths |= u16::from(self.values[atom] == Some(true)) << position;
        }
        model.sites[site].states.iter().copied().filter(move |state| state.bits & known == truths)
    }

    /// Raises each state that is ruled out to `margin` above the floor of its site's live states,
    /// and leaves the slack of those as it is.
    ///
    /// A forced atom's wrong value is charged where it rules out states, and refunded at the site
    /// that forced it. Only states that earlier atoms ruled out get the refund, so going backwards
    /// mends those in their turn.
    pub fn penalise(&self, model: &Model, potential: &mut Potential, margin: i64) {
        let mut turn = vec![usize::MAX; model.atoms.len()];
        for (number, &(atom, _)) in self.steps.iter().enumerate() {
            turn[atom] = number;
        }
        for &(atom, (source, source_position)) in self.steps.iter().rev() {
            let value = self.values[atom] == Some(true);
            for &(site, position) in self.holders[atom].iter().filter(|it| it.0 != source) {
                let scope = &model.sites[site].scope;
                let first_broken = |state: State| {
                    let is_broken =
                        |&(at, &it): &(usize, &Atom)| self.values[it] == Some(!state.holds(at));
                    scope.iter().enumerate().filter(is_broken).map(|(_, &it)| turn[it]).min()
                };
                let charge = |state| potential.charge(site, state);
                let states = model.sites[site].states.iter().copied();
                let ruled_out =
                    states.filter(|&it| first_broken(it) == Some(turn[atom])).map(charge).min();
                let Some((floor, least)) = self.live(model, site).map(charge).min().zip(ruled_out)
                else {
                    continue;
                };
                let penalty = (floor + margin - least).clamp(0, MAX_PENALTY * potential.scale);
                let weight = if value { -penalty } else { penalty };
                potential.weights[site][position] += weight;
                potential.weights[source][source_position] -= weight;
            }
        }
    }
}
