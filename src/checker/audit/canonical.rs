//! A grid's symmetries, and a hash that ignores how the board is held and where the walk starts.

use sha2::{Digest, Sha256};

use crate::checker::fault::Result;
use crate::checker::geometry::{Cell, Codes, Grid, Symmetry};
use crate::checker::quote::hexadecimal;
use crate::checker::watch::Watch;

/// The grid as seen after undoing a symmetry, read without being copied.
struct View<'a> {
    codes: &'a [Codes],
    size: Cell,
    /// The index of the view's (0, 0), and what a step in its x and in its y adds to that.
    origin: isize,
    strides: [isize; 2],
    renamed: [Codes; 256],
}

impl<'a> View<'a> {
    fn new(grid: &'a Grid, symmetry: Option<Symmetry>) -> Self {
        let board = grid.board;
        let source = |cell| symmetry.map_or(cell, |symmetry| symmetry.cell(board, cell));
        let offset = |Cell(x, y): Cell| y * board.width() + x;
        let origin = source(Cell(0, 0));
        let steps = [Cell(1, 0), Cell(0, 1)].map(|step| source(step) - origin);
        let mut renamed = [0; 256];
        // No cell of a grid has more than two moves.
        let pairs = (0..8).flat_map(|one| (0..=one).map(move |other| 1 << one | 1 << other));
        for codes in pairs.filter(|codes: &Codes| codes & !grid.leaper.codes() == 0) {
            let image = symmetry.map_or(codes, |symmetry| symmetry.codes(grid.leaper, codes));
            renamed[usize::from(image)] = codes;
        }
        let (width, height) = (board.width(), board.height());
        Self {
            codes: grid.codes(),
            size: if steps[0].0 == 0 { Cell(height, width) } else { Cell(width, height) },
            origin: offset(origin),
            strides: steps.map(offset),
            renamed,
        }
    }

    fn rows(&self) -> impl Iterator<Item = Vec<Codes>> {
        (0..self.size.1).map(move |y| {
            let start = self.origin + y * self.strides[1];
            let at = |x| self.codes[(start + x * self.strides[0]) as usize];
            (0..self.size.0).map(|x| self.renamed[usize::from(at(x))]).collect()
        })
    }

    fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.size.0.cmp(&other.size.0).then_with(|| self.rows().cmp(other.rows()))
    }
}

/// The hash is the SHA-256 of the line `WIDTH HEIGHT A B` and then the bytes of the least view:
/// the narrowest, and of those the first in the order of its bytes.
pub(super) fn symmetries_and_hash(
    grid: &Grid,
    watch: &Watch,
) -> Result<(Vec<&'static str>, String)> {
    let plain = View::new(grid, None);
    let mut symmetries = Vec::new();
    let mut least = View::new(grid, None);
    for symmetry in Symmetry::ALL {
        watch.ask()?;
        let view = View::new(grid, Some(symmetry));
        if view.compare(&plain).is_eq() {
            symmetries.push(symmetry.name);
        } else if view.compare(&least).is_lt() {
            least = view;
        }
    }
    let (Cell(width, height), (a, b)) = (least.size, grid.leaper.leap());
    let mut hash = Sha256::new_with_prefix(format!("{width} {height} {a} {b}\n"));
    for row in least.rows() {
        watch.spend(row.len())?;
        hash.update(row);
    }
    Ok((symmetries, hexadecimal(&hash.finalize())))
}
