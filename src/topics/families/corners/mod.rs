//! Finishing given sides to a tour, by searching only the four corner squares.

pub mod search;
mod spec;

pub use spec::{Corners, DEFAULT_CORNER, square_tours};
