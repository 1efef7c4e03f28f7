//! From text as people save it to tables of values, with the prose around them set aside.

mod lexer;
mod runs;
mod scan;
mod table;

pub use runs::{MAX_DEPTH, excerpt};
pub use scan::{Prose, scan, why_no_tour};
pub use table::{BLANK, HOLE, Lines, PADDED, Table, plain};
