//! What was proved, in the checker's own words. No text of a certificate gets into a statement.

mod catalogue;
mod sentence;
mod statement;

pub(crate) use crate::checker::wording::catalogue::Catalogue;
pub(crate) use crate::checker::wording::sentence::{Known, OwnCost, Wording, fingerprint};
pub(crate) use crate::checker::wording::statement::expect_consistent;
pub use crate::checker::wording::statement::{Statement, combine};
