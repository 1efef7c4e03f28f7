//! Counts, lists and samples the tours of a board. See `models/counting.md`.
//!
//! `sweep` does the counting, and can turn a number into a tour. `count` adds symmetry and the
//! cross-checks. `selection` finds the tours that `list` and `sample` take: by a sweep, or on a wide
//! board by the solver of `unlisted`, which also proves a list complete.

mod classes;
mod count;
mod list;
mod sample;
mod selection;
mod sweep;
mod unlisted;

pub use count::{Count, Counting};
pub use list::{CERTIFICATE_FOLDER, Listed, Listing};
pub use sample::{Sample, sample};
pub use selection::Selection;

use crate::board::Cover;
use crate::topics::tours::{Objective, Tours};

/// The literature also counts directed tours, and tours up to symmetry, so every count says this.
pub const CONVENTION: &str = "a tour is a set of moves; direction and starting square do not count";

/// Takes the tours of a list or a sample, one at a time.
pub type Receiver<'a> = &'a mut dyn FnMut(&Cover) -> anyhow::Result<()>;

/// The same tours without their limit on a measure, then that measure, then the limit. With no
/// measure given, it is the first that has a limit.
fn without_limit(tours: &Tours, measure: Objective) -> (Tours, Objective, Option<i64>) {
    let mut others = tours.clone();
    let (measure, limit) = match (measure, tours.max_turns, tours.max_crossings) {
        (Objective::Turns, ..) | (Objective::None, Some(_), _) => {
            (Objective::Turns, others.max_turns.take())
        }
        (Objective::Crossings, ..) | (Objective::None, _, Some(_)) => {
            (Objective::Crossings, others.max_crossings.take())
        }
        (Objective::None, None, None) => (Objective::None, None),
    };
    (others, measure, limit.map(i64::from))
}
