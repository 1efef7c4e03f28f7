//! The sites `product:M:M`, by which two moves cost something when both are used.
//!
//! A long leaper has many more crossing pairs than moves, so these sites are not listed. One is
//! made when a certificate names it. Its cheapest state costs 0, as the kernel requires.

use crate::checker::kernel::structure::{Atom, Site, SiteId, State, Structure};

/// Gives a site to each two moves, the earlier first, that cross at least once.
pub(super) fn add(
    structure: &mut Structure,
    crossings: impl Fn(Atom, Atom) -> i32 + Sync + 'static,
) {
    structure.unlisted = Some(Box::new(move |structure, name| {
        let (first, second) = name.strip_prefix("product:")?.split_once(':')?;
        let atom = |name| structure.atom_named(&format!("move:{name}")).ok();
        let (first, second) = (atom(first)?, atom(second)?);
        let cost = crossings(first, second);
        let state = |truths| State { truths, cost: if truths == 0b11 { cost } else { 0 } };
        (first < second && cost > 0).then(|| Site {
            id: SiteId::Unlisted(first, second),
            scope: vec![first, second].into(),
            states: (0b00..=0b11).map(state).collect(),
        })
    }));
}
