//! The part of a model that a few free atoms span, while all the others keep their values.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::engine::model::{Atom, Cap, Constraint, Count, Model, Site, State};

/// Something in a model that speaks of an atom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    Site(u32),
    /// A cap, and one of its sites.
    Cap(u32, u32),
    Count(u32),
    Constraint(u32),
}

/// By atom, all that speaks of it.
pub fn mentions(model: &Model) -> Vec<Vec<Mention>> {
    let mut all = vec![Vec::new(); model.atoms.len()];
    let mut note = |atoms: &[Atom], mention| atoms.iter().for_each(|&atom| all[atom].push(mention));
    (0..).zip(&model.sites).for_each(|(at, site)| note(&site.scope, Mention::Site(at)));
    (0..).zip(&model.counts).for_each(|(at, count)| note(&count.atoms, Mention::Count(at)));
    for (number, cap) in (0..).zip(&model.caps) {
        (0..).zip(&cap.sites).for_each(|(at, site)| note(&site.scope, Mention::Cap(number, at)));
    }
    for (at, constraint) in (0..).zip(&model.constraints) {
        constraint.literals.iter().for_each(|&(atom, _)| note(&[atom], Mention::Constraint(at)));
    }
    all
}

/// The model whose atom i is `free[i]`. Its costs differ from the whole's by a constant. `room` is
/// how far the assignment lies below each cap.
pub fn restrict(
    model: &Model,
    mentions: &[Vec<Mention>],
    free: &[Atom],
    assignment: &[bool],
    room: &[i64],
) -> Model {
    let local: FxHashMap<Atom, Atom> = free.iter().copied().zip(0..).collect();
    let mut part = Model { atoms: vec![String::new(); free.len()], ..Model::default() };
    let empty = |&most| Cap { name: String::new(), sites: Vec::new(), most };
    part.caps = room.iter().map(empty).collect();
    for mention in free.iter().flat_map(|&atom| &mentions[atom]).collect::<BTreeSet<_>>() {
        match *mention {
            Mention::Site(at) => {
                part.sites.push(narrow(&model.sites[at as usize], &local, assignment));
            }
            Mention::Cap(cap, at) => {
                let (site, cap) =
                    (&model.caps[cap as usize].sites[at as usize], &mut part.caps[cap as usize]);
                cap.most += site.state(assignment).map_or(0, |state| i64::from(state.cost));
                cap.sites.push(narrow(site, &local, assignment));
            }
            Mention::Count(_) => {
                let atoms: Vec<Atom> =
                    (0..free.len()).filter(|&at| mentions[free[at]].contains(mention)).collect();
                let number = atoms.iter().filter(|&&at| assignment[free[at]]).count();
                part.counts.push(Count { name: String::new(), atoms, number });
            }
            Mention::Constraint(at) => {
                let literals = model.constraints[at as usize].literals.iter();
                if literals
                    .clone()
                    .all(|&(atom, value)| local.contains_key(&atom) || assignment[atom] != value)
                {
                    let literals =
                        literals.filter_map(|(atom, value)| Some((*local.get(atom)?, *value)));
                    part.constraints
                        .push(Constraint { literals: literals.collect(), rule: String::new() });
                }
            }
        }
    }
    part.caps.retain(|cap| !cap.sites.is_empty());
    fold_single_atoms(&mut part);
    part
}

/// A site over its free atoms alone, with the states that agree with the others.
fn narrow(site: &Site, local: &FxHashMap<Atom, Atom>, assignment: &[bool]) -> Site {
    let (kept, fixed): (Vec<usize>, Vec<usize>) =
        (0..site.scope.len()).partition(|&at| local.contains_key(&site.scope[at]));
    let agrees =
        |state: &&State| fixed.iter().all(|&at| state.holds(at) == assignment[site.scope[at]]);
    let states = site.states.iter().filter(agrees).map(|state| state.on(&kept)).collect();
    let scope = kept.iter().map(|&at| local[&site.scope[at]]).collect();
    Site { name: String::new(), place: site.place, scope, states }
}

/// Adds each site of one atom into another site that holds it, so that the counter has fewer terms.
fn fold_single_atoms(part: &mut Model) {
    let (single, mut sites): (Vec<Site>, Vec<Site>) =
        std::mem::take(&mut part.sites).into_iter().partition(|site| site.scope.len() == 1);
    let mut hosts = FxHashMap::default();
    for (index, site) in sites.iter().enumerate().rev() {
        hosts.extend(site.scope.iter().enumerate().map(|(at, &atom)| (atom, (index, at))));
    }
    for site in single {
        let &mut (host, at) = hosts.entry(site.scope[0]).or_insert((sites.len(), 0));
        let Some(host) = sites.get_mut(host) else {
            sites.push(site);
            continue;
        };
        let with_both = |state: &State| {
            let own = site.states.iter().find(|own| own.holds(0) == state.holds(at))?;
            Some(State { cost: state.cost.saturating_add(own.cost), ..*state })
        };
        host.states = host.states.iter().filter_map(with_both).collect();
    }
    part.sites = sites;
}
