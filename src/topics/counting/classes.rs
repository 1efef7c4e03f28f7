//! Tours up to symmetry. A **class** is a tour with all its images, and the image whose code bits
//! come first in dictionary order stands for it.

use crate::board::{Cover, Move, Symmetry};

pub fn image(cover: &Cover, symmetry: Symmetry) -> Cover {
    let (board, leaper) = (cover.board(), cover.leaper());
    let mut image = Cover::empty(board.clone(), leaper);
    for step in cover.moves() {
        let (cell, code) = (symmetry.cell(board, step.from), symmetry.code(leaper, step.code));
        image.toggle(Move::new(leaper, cell, code));
    }
    image
}

/// The tours of a class, each once, with the one that stands for it first.
pub fn members(cover: &Cover, group: &[Symmetry]) -> Vec<Cover> {
    let mut images: Vec<Cover> = group.iter().map(|&symmetry| image(cover, symmetry)).collect();
    images.sort_by(|one, other| one.all_bits().cmp(other.all_bits()));
    images.dedup();
    images
}

pub fn stands_for_class(cover: &Cover, group: &[Symmetry]) -> bool {
    group.iter().all(|&symmetry| cover.all_bits() <= image(cover, symmetry).all_bits())
}
