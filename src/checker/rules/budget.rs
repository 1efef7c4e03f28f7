//! The rule `budget N`: in a rival, every node lies between 0 and its tally's budget.

use crate::checker::fault::{Result, require};
use crate::checker::rules::Supposed;

pub(super) fn justify(node: usize, supposed: &Supposed) -> Result<()> {
    let range = supposed.range(node);
    require!(
        range.is_empty(),
        "node {} can still be {}, which is within its budget",
        node + 1,
        range.least
    );
    Ok(())
}
