//! The rule `count NAME`: every solution makes exactly the count's number of its atoms true.

use crate::checker::fault::{Result, require};
use crate::checker::rules::Supposed;

pub(super) fn justify(name: &str, supposed: &Supposed) -> Result<()> {
    let structure = supposed.declarations.structure;
    let count = &structure.counts()[structure.count_named(name)?];
    let number = count.number as usize;
    let how_many = |truth| count.atoms.iter().filter(|&&it| supposed.is(it, truth)).count();
    require!(
        how_many(true) > number || count.atoms.len() - how_many(false) < number,
        "`{name}` can still have exactly {number} true atoms"
    );
    Ok(())
}
