//! The trapped knight (OEIS A316667): a leaper that always moves to the lowest unvisited label.
//! Going on past a trap is depth-first search.

mod audit;
mod labels;
mod numbering;
mod picture;
mod primes;
mod save;
mod summary;
mod walk;

pub(crate) use audit::Judgement;
pub(crate) use numbering::Numbering;
pub(crate) use save::Sequence;
pub(crate) use summary::{Record, Summary};
pub(crate) use walk::{Ending, Walk};
