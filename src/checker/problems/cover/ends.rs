//! What an open tour adds: an atom for each cell, which says that it is an end, and counts of these.

use crate::checker::fault::Result;
use crate::checker::geometry::Cell;
use crate::checker::kernel::structure::{Atom, Structure};
use crate::checker::problems::cover::definition::Cover;
use crate::checker::watch::Watch;

/// Returns the atom of each cell in order.
pub(super) fn add(cover: &Cover, structure: &mut Structure, watch: &Watch) -> Result<Vec<Atom>> {
    let (mut all, mut even, mut odd) = (Vec::new(), Vec::new(), Vec::new());
    for Cell(x, y) in cover.board.cells() {
        watch.spend(1)?;
        let end = structure.add_atom(format!("end:{x},{y}"))?;
        all.push(end);
        if (x + y) % 2 == 0 { &mut even } else { &mut odd }.push(end);
    }
    structure.add_count("ends".to_owned(), all.clone(), if cover.is_lone() { 1 } else { 2 })?;
    if cover.is_lone() {
        return Ok(all);
    }
    // If every move changes colour, a path's ends have whichever colour it has more of.
    let (a, b) = cover.leaper.leap();
    let even_ends = u32::try_from(1 + even.len().cast_signed() - odd.len().cast_signed());
    if let (1, Ok(even_ends @ 0..=2)) = ((a + b) % 2, even_ends) {
        structure.add_count("ends:even".to_owned(), even, even_ends)?;
        structure.add_count("ends:odd".to_owned(), odd, 2 - even_ends)?;
    }
    Ok(all)
}
