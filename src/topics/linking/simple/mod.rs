//! Simple linkings: one move deleted from each circuit, and as many inserted, to leave one tour.

mod claim;
mod classes;
mod polygon;
mod search;

pub(crate) use claim::Claim;
pub(crate) use classes::{Class, Classifier, Tally};
pub(crate) use polygon::{Figure, Polygon};
pub(crate) use search::{each_simple, first_simple};
