//! Cells, leapers, boards and the moves chosen on them.

mod band;
mod cell;
mod circuits;
mod cover;
mod error;
mod grid;
mod leaper;
mod mask;
mod pattern;
mod symmetry;

pub(crate) use band::Band;
pub use cell::Cell;
pub(crate) use circuits::{Labels, Pseudotour, squares};
pub use cover::{Cover, Shape};
pub(crate) use cover::{codes_in, parse_codes};
pub use error::Error;
pub use grid::Board;
pub use leaper::Leaper;
pub(crate) use leaper::{Move, opposite};
pub(crate) use pattern::{Pattern, is_turn, parse_pair};
pub use symmetry::Rotation;
pub(crate) use symmetry::Symmetry;
