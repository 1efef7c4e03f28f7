//! All the integration tests, as one program so that they link once.

mod audit;
mod bound;
mod bundle;
mod checker;
mod counting;
mod draw;
mod explore;
mod families;
mod figures;
#[cfg(feature = "solvers")]
mod interop;
mod layers;
mod library;
mod limits;
mod linking;
mod manual;
mod outputs;
mod promises;
mod reach;
#[cfg(feature = "solvers")]
mod rings;
#[cfg(feature = "solvers")]
mod solve;
mod support;
#[cfg(feature = "solvers")]
mod table;
mod tiles;
mod trapped;
