//! The pieces from which tours of every size are built: patterns, sides, and a band that repeats.

mod band;
mod frame;
mod pattern;
mod sides;

pub use band::Band;
pub use frame::Frame;
pub use pattern::{Pattern, is_turn, parse_pair};
pub use sides::Sides;
