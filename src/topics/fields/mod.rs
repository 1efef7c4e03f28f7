//! The fewest turns on a large rectangle, field by field. See `models/search-by-field.md`.
//!
//! A tour with few turns follows one field in its interior, so only the ring of cells near the sides
//! is left to search, once for each field. `choices` and `ring` are that model, `cases` proves a lower
//! bound with it, and `search` finds the best tour and calls for the proof. `jobs` shares the cases
//! among machines.

mod cases;
mod choices;
mod jobs;
mod narrowing;
mod ring;
mod search;

pub use choices::{Choices, Interior};
pub use jobs::{FieldJobs, FieldSplit};
pub use search::ByField;
