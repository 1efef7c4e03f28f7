//! `count`, `list`, `sample` and `table count`.

#[cfg(feature = "solvers")]
mod certified;
mod counts;
#[cfg(feature = "solvers")]
pub mod enumeration;
mod tours;
