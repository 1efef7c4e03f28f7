//! The rule `term N`: the node of an atom is 1 when the atom has the counted truth value, else 0.

use crate::checker::declarations::{Parts, Terms};
use crate::checker::fault::{Fault, Result, require};
use crate::checker::rules::Supposed;

pub(super) fn justify(node: usize, supposed: &Supposed) -> Result<()> {
    let declared = &supposed.declarations.nodes[node];
    let terms = supposed.declarations.tallies[declared.tally].terms;
    let (Parts::Term(atom), Terms::Atoms { counted, .. }) = (declared.parts, terms) else {
        return Err(Fault::rejected(format_args!("node {} is not an atom's", node + 1)));
    };
    for truth in [false, true] {
        let value = i128::from(truth == counted);
        require!(
            supposed.is(atom, !truth) || !supposed.range(node).contains(value),
            "the atom of node {} can still be {truth}",
            node + 1
        );
    }
    Ok(())
}
