//! The rules by which a lower bound is proved, for any type of problem.
//!
//! Nothing here reads a file or words a statement. A **rival** is a solution that would make the
//! claimed bound false, and the rules show that there is none.

pub(crate) mod cases;
pub(crate) mod counts;
pub(crate) mod declarations;
pub(crate) mod hashing;
pub(crate) mod lrat;
pub(crate) mod potential;
pub(crate) mod rules;
pub(crate) mod structure;
pub(crate) mod supposed;
