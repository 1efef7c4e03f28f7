//! Work that spans the subjects: instance files, recipes, cluster jobs, records and the explorer.

pub mod audit;
pub mod batch;
pub mod bundle;
pub mod cluster;
pub mod draw;
mod draw_heel;
pub mod explore;
pub mod improve;
pub mod instance;
pub mod outside;
pub mod records;
pub mod refutation;
pub mod table;
