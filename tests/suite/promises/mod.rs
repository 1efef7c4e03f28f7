//! The two promises: a program written against a release keeps working, and every file that a
//! release saved still opens. `tests/samples/released/README.md` describes the recordings.

mod library;
#[cfg(feature = "solvers")]
mod replay;
#[cfg(feature = "solvers")]
mod rule;
