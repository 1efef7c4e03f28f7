//! The rule `sum N`: the node is the sum of its two parts.

use crate::checker::declarations::Parts;
use crate::checker::fault::{Fault, Result, require};
use crate::checker::rules::Supposed;

pub(super) fn justify(node: usize, supposed: &Supposed) -> Result<()> {
    let Parts::Sum(a, b) = supposed.declarations.nodes[node].parts else {
        return Err(Fault::rejected(format_args!("node {} is not a sum", node + 1)));
    };
    let (a, b, sum) = (supposed.range(a), supposed.range(b), supposed.range(node));
    require!(
        a.is_empty()
            || b.is_empty()
            || sum.is_empty()
            || a.least + b.least > sum.most
            || a.most + b.most < sum.least,
        "the parts of node {} can still add up to it",
        node + 1
    );
    Ok(())
}
