//! Each command at a limit: it ends soon, with exit code 3 and its best result.

mod families;
#[cfg(feature = "solvers")]
mod linking;
mod notation;
#[cfg(feature = "solvers")]
mod outside;
mod walks;
