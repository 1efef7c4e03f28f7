//! The sites `product:M:M`, by which two moves cost something when both are used.
//!
//! A long leaper has many more crossing pairs than moves, so these sites are not listed. One is
//! made when a certificate names it. The caller accounts for any whose cheapest state is below 0.

use crate::checker::kernel::structure::{Atom, Site, SiteId, State, Structure};

/// Gives a site to each two moves, the earlier first, that cross at least once.
pub(super) fn add(
    structure: &mut Structure,
    crossings: impl Fn(Atom, Atom) -> i32 + Sync + 'static,
) {
    add_weighted(structure, 1, Vec::new(), crossings);
}

/// Each crossing adds `weight` to the cost. It adds to each cap too, at the site `CAP/product:M:M`.
pub(super) fn add_weighted(
    structure: &mut Structure,
    weight: i32,
    by_cap: Vec<i32>,
    crossings: impl Fn(Atom, Atom) -> i32 + Sync + 'static,
) {
    structure.unlisted = Some(Box::new(move |structure, name| {
        let (cap, name) = match name.split_once('/') {
            Some((cap, name)) => (Some(structure.cap_named(cap).ok()?), name),
            None => (None, name),
        };
        let (first, second) = name.strip_prefix("product:")?.split_once(':')?;
        let atom = |name| structure.atom_named(&format!("move:{name}")).ok();
        let (first, second) = (atom(first)?, atom(second)?);
        let cost = crossings(first, second) * cap.map_or(weight, |cap| by_cap[cap]);
        let state = |truths| State { truths, cost: if truths == 0b11 { cost } else { 0 } };
        (first < second && cost != 0).then(|| Site {
            id: SiteId::Unlisted(first, second),
            cap,
            scope: vec![first, second].into(),
            states: (0b00..=0b11).map(state).collect(),
        })
    }));
}
