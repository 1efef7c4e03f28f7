//! All the integration tests, as one program so that they link once.

mod checker;
#[cfg(feature = "solvers")]
mod solve;
mod support;
