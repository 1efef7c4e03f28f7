//! Two studies of a piece that walks on a numbered board.

pub(crate) mod reach;
pub mod rings;
mod study;
pub(crate) mod trapped;

pub(crate) use study::{Reach, best_turn};
