//! The claims that are not about one problem. Each makes finitely many checks, and where it speaks
//! of all sizes, a page in `models/` proves that those checks are enough.

pub(crate) mod all_sizes;
pub(crate) mod family;
pub(crate) mod greedy;
