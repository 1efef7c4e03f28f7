//! Tours without a solver: find a 2-factor, then join its circuits.
//!
//! Both steps take time close to linear in the cells. The search may give up, so `None` never
//! means that there is no tour, and a `Some` is for the checker to confirm.

mod chains;
mod factor;
mod shuffle;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use crate::board::{Board, Cell, Cover, Leaper, Shape};

/// A small board is cheap to start again, and can be stuck where no local change helps.
const ATTEMPTS_ON_SMALL_BOARDS: usize = 4;
const SMALL_BOARD: usize = 2500;

/// Looks for a tour or a 2-factor. `start` is an end of an open tour, and is otherwise ignored.
/// It gives up once `stop` says so.
pub(crate) fn find_until(
    board: &Board,
    leaper: Leaper,
    shape: Shape,
    start: Option<Cell>,
    seed: u64,
    stop: &dyn Fn() -> bool,
) -> Option<Cover> {
    let start = start.filter(|_| shape == Shape::Open);
    let mut dice = Rng::with_seed(seed);
    let attempts = if board.cell_count() <= SMALL_BOARD { ATTEMPTS_ON_SMALL_BOARDS } else { 1 };
    for _ in 0..attempts {
        let factor = factor::find(board, leaper, shape == Shape::Open, start, &mut dice, stop)?;
        if shape == Shape::TwoFactor {
            return Some(factor);
        }
        if let Some(tour) = join(factor, start, &mut dice, stop) {
            return Some(tour);
        }
    }
    None
}

/// Joins the circuits of a 2-factor into one tour. It exchanges few moves, but not the fewest.
pub(crate) fn link(factor: &Cover, shape: Shape, stop: &dyn Fn() -> bool) -> Option<Cover> {
    let mut cover = factor.clone();
    if shape == Shape::Open {
        cover.toggle(factor.moves().next()?);
    }
    join(cover, None, &mut Rng::with_seed(0), stop)
}

fn join(
    mut cover: Cover,
    start: Option<Cell>,
    dice: &mut Rng,
    stop: &dyn Fn() -> bool,
) -> Option<Cover> {
    // Each sweep finds only what the one before made possible, so a third would find almost nothing.
    if cover.join_by_rhombi(2, stop, |_, _, _| true) == 1 {
        return Some(cover);
    }
    shuffle::merge(cover, start, dice, stop)
}

fn pick<T>(dice: &mut Rng, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
    let count = choices.clone().count();
    choices.nth(dice.usize(..count.max(1)))
}
