//! All the integration tests, as one program so that they link once.

mod bound;
mod checker;
#[cfg(feature = "solvers")]
mod solve;
mod support;
