//! Pseudotours: 2-factors with several circuits, and the ways to join those into one tour.

pub mod catalogue;
pub mod encoding;
pub mod list;
pub mod simple;
pub mod steps;
