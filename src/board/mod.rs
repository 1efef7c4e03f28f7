//! Cells, leapers, boards and the moves chosen on them.

mod cell;
mod cover;
mod grid;
mod leaper;
mod mask;
mod symmetry;

pub use cell::Cell;
pub use cover::{Cover, Shape};
pub(crate) use cover::{codes_in, parse_codes};
pub use grid::Board;
pub use leaper::Leaper;
pub(crate) use leaper::{Move, opposite};
pub use symmetry::Rotation;
pub(crate) use symmetry::Symmetry;
