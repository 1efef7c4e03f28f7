//! What the restriction `symmetry` adds: a move is used exactly when its image under the rotation is.

use crate::checker::fault::{Result, require};
use crate::checker::geometry::{Codes, Grid, Symmetry, each_code};
use crate::checker::kernel::structure::{State, Structure};
use crate::checker::problems::cover::definition::Cover;
use crate::checker::problems::cover::sites::{Moves, move_name};
use crate::checker::watch::Watch;

pub(super) fn expect_unchanged(grid: &Grid, rotation: Symmetry, watch: &Watch) -> Result<()> {
    let images: Vec<Codes> = (0..=255).map(|it| rotation.codes(grid.leaper, it)).collect();
    for cell in grid.board.cells() {
        watch.spend(1)?;
        let image = rotation.cell(grid.board, cell);
        require!(
            grid.at(image) == images[usize::from(grid.at(cell))],
            "the {} does not map the moves of square {cell} to those of {image}",
            rotation.name
        );
    }
    Ok(())
}

/// Adds the site `orbit:M` for each move that is not its own image.
pub(super) fn add(
    cover: &Cover,
    rotation: Symmetry,
    moves: &Moves,
    structure: &mut Structure,
    watch: &Watch,
) -> Result<()> {
    let states = [0b00, 0b11].map(|truths| State { truths, cost: 0 });
    for (atom, &(cell, code)) in moves.by_atom.iter().enumerate() {
        watch.spend(1)?;
        let at_image = moves.atoms[cover.board.index(rotation.cell(&cover.board, cell))];
        let image = each_code(rotation.codes(&cover.leaper, 1 << code)).find_map(|it| at_image[it]);
        if let Some(image) = image.filter(|&image| image != atom) {
            structure.add_site(
                format!("orbit:{}", move_name(cell, code)),
                &[atom, image],
                &states,
            )?;
        }
    }
    Ok(())
}
