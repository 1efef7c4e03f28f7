//! The rule `cut X,Y ...`: a tour is connected, so it leaves every proper, non-empty set of cells.

use std::collections::HashSet;

use crate::checker::fault::{Result, require};
use crate::checker::geometry::Cell;
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::cover::definition::{Cover, Shape};
use crate::checker::problems::cover::sites::Moves;

pub(crate) fn justify(
    cover: &Cover,
    moves: &Moves,
    cells: &[Cell],
    supposed: &Supposed,
) -> Result<()> {
    let board = &cover.board;
    require!(cover.shape != Shape::TwoFactor, "a 2-factor need not be connected");
    let mut inside = HashSet::new();
    for &cell in cells {
        require!(board.contains(cell), "square {cell} is not on the board");
        require!(inside.insert(cell), "square {cell} is repeated");
    }
    require!(!cells.is_empty(), "the set of cells is empty");
    require!(cells.len() < board.cell_count(), "the set of cells is the whole board");
    for &cell in cells {
        for (code, end) in board.moves(&cover.leaper, cell) {
            let atom = moves.atoms[board.index(cell)][code];
            require!(
                atom.is_some_and(|atom| supposed.is(atom, false)) || inside.contains(&end),
                "the clause omits the move from square {cell} to {end}, which leaves the set"
            );
        }
    }
    Ok(())
}
