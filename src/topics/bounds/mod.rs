//! Lower bounds on turns for every board size: `models/bounds.md`.

mod cases;
mod field;
mod field_program;
mod lean;
mod potential;
mod program;
mod search;
mod slack;

pub use lean::lean_module;
pub use potential::Bound;
pub use search::Goal;
pub use slack::Slack;
