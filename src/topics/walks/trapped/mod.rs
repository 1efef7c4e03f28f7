//! The trapped knight (OEIS A316667): a leaper that always moves to the lowest unvisited label.
//! Going on past a trap is depth-first search.

mod claim;
mod export;
mod labels;
mod numbering;
mod picture;
mod primes;
mod walk;

pub(crate) use claim::Claim;
pub(crate) use export::{Sequence, certify};
pub(crate) use numbering::Numbering;
pub(crate) use picture::{picture, stride_chart};
pub(crate) use walk::{Ending, Summary, Walk};
