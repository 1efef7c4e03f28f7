//! Tours for every size. A heel gives the sides of a board, corners finish them to a tour, and a
//! family repeats bands of that tour, its base. `models/families.md` has the mathematics.
//!
//! `sides`, `frame`, `corners` and `shifts` lead from a heel to a tour. `spec`, `encoding` and
//! `search` look for a base, as `ring` and `by_field` do on large boards, with cuts from `cycles`.
//! `extend` judges a base that is given, and `claim` saves the result.

mod by_field;
mod claim;
mod corners;
mod cycles;
mod encoding;
mod extend;
mod frame;
pub mod heel;
mod ring;
mod search;
mod shifts;
mod sides;
mod spec;

use std::fmt;

pub use claim::{BETTER_WAS_KEPT, BaseClaim, Cheapest, Family};
pub use corners::{CornerDetails, Corners, DEFAULT_CORNER};
pub use extend::{Extent, extend};
pub use search::FamilyDetails;
pub use sides::Sides;
pub use spec::Families;

/// One line of a result, unless it has no value.
pub fn line(out: &mut fmt::Formatter, name: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{name}: {value}"))
}
