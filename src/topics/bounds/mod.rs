//! Lower bounds on turns for every board size: `models/bounds.md`.
//!
//! A potential puts a weight on each end of a move, the two being opposite, so that the weights of a
//! tour cancel. A cell's floor is the least that its turn and its two weights can add up to, and no
//! tour has fewer turns than the floors' total. Linear programs find the weights.

mod cases;
mod claim;
mod field;
mod field_program;
mod laps;
mod lean;
mod program;
mod search;
mod slack;
mod tables;

pub use claim::{AllSizes, AllSizesClaim, CornerPotential};
pub use field::Field;
pub use laps::{FormulaClaim, Progression, WantedFormula};
pub use lean::export_lean;
pub use search::{BoundDetails, WantedBound};
pub use slack::Slack;
pub use tables::FieldTables;
