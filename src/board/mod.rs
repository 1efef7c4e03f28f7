//! The geometry that everything else stands on: cells, leapers, boards, and sets of moves on them.
//! Nothing here reads a file or judges a tour.

mod band;
mod cell;
mod circuits;
mod cover;
mod crossings;
mod error;
mod grid;
mod leaper;
mod mask;
mod pattern;
mod symmetry;

pub(crate) use band::Bands;
pub use cell::Cell;
pub(crate) use circuits::{Labels, Pseudotour, squares};
pub use cover::{Cover, Shape};
pub(crate) use cover::{codes_in, parse_codes, spell_codes};
pub(crate) use crossings::Crossings;
pub use error::Error;
pub use grid::Board;
pub use leaper::Leaper;
pub(crate) use leaper::{Move, opposite};
pub(crate) use pattern::{Pattern, is_turn, parse_pair};
pub use symmetry::Rotation;
pub(crate) use symmetry::Symmetry;
