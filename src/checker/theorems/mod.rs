//! The claims that rest on an argument of their own. Each makes finitely many checks, and where
//! more is needed, a page in `models/` proves that those checks are enough.

pub(crate) mod all_sizes;
pub(crate) mod by_field;
pub(crate) mod family;
pub(crate) mod greedy;
pub(crate) mod laps;
pub(crate) mod least_turns;
pub(crate) mod tiles;
