//! So-Soo-Yoo, after Dearien and Chappell: on the numbers 1 to n, a move leads from s to s + d or
//! s - d for a divisor d of s.

mod boxes;
mod graph;
mod matrix;
mod pairs;
mod strip;
mod study;

use anyhow::{Result, ensure};

pub(crate) use graph::{MoveGraph, square};
pub(crate) use matrix::Matrix;
pub(crate) use pairs::{AllPairs, Reach};
pub(crate) use study::Study;

/// The board of the game, and the moves of its longest turn.
pub(crate) const GAME_SIZE: u64 = 199;
pub(crate) const GAME_MOVES: u64 = 6;
const MAX_MOVES: u64 = 100;

pub(super) fn check_moves(moves: u64) -> Result<usize> {
    ensure!(moves >= 1, "the number of moves must be at least 1");
    ensure!(moves <= MAX_MOVES, "{moves} moves are past the limit of {MAX_MOVES}");
    Ok(moves as usize)
}
