//! The pseudotours with quaternary symmetry, after Vandermonde, de Hijo, Marlow and Jelliss.
//!
//! An entry is a 2-factor that a group of four symmetries leaves unchanged and whose circuits it
//! permutes transitively. Entries that a symmetry of the board maps to each other count once.

mod diagrams;
mod entry;
mod enumerate;
mod filter;
mod formula;
mod group;
mod listing;
mod named;
mod page;
mod prospects;
mod selection;
#[cfg(all(test, feature = "solvers"))]
mod tests;
mod totals;

pub(crate) use diagrams::Diagrams;
pub(crate) use entry::{Contact, Entry};
pub(crate) use enumerate::Entries;
pub(crate) use filter::Filter;
pub(crate) use formula::Formula;
pub(crate) use group::Group;
pub(crate) use listing::Listing;
pub(crate) use named::Name;
pub(crate) use page::Page;
pub(crate) use selection::{End, Selection};
pub(crate) use totals::Totals;
