//! Pseudotours, which are 2-factors with several circuits, and the ways to join those into one tour.
//!
//! A simple linking deletes one move from each circuit and inserts as many; those moves alternate
//! round its polygon. A [`Linking`] is the user's question, and [`solve`] answers it, through the
//! solver or a direct search. The [`catalogue`] lists the pseudotours with quaternary symmetry.

mod audit;
pub mod catalogue;
mod classes;
mod details;
pub mod encoding;
mod list;
mod polygon;
mod request;
mod search;
mod solve;

pub(crate) use audit::WrittenPolygon;
use classes::{Class, Classifier, Tally};
pub use details::LinkDetails;
pub(crate) use polygon::NamedPolygon;
use polygon::Polygon;
use request::Subproblem;
pub use request::{Exchange, Linking};
use search::{each_simple, first_simple};
pub use solve::solve;
