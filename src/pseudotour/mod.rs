//! Pseudotours: 2-factors with several circuits, and the ways to join those into one tour.

pub(crate) mod catalogue;
mod circuits;
pub(crate) mod linking;
pub(crate) mod tour;

pub(crate) use circuits::{Pseudotour, squares};
