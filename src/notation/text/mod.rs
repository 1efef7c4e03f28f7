//! From text as people save it to tables of values, with the prose around them set aside. Nothing
//! here knows a notation, or decides what is a tour.

mod facts;
mod lexer;
mod runs;
mod scan;
mod table;

pub use lexer::{Lexer, Token};
pub use runs::{MAX_DEPTH, describe_slips, excerpt};
pub use scan::{Prose, Role, Scan, Snag, scan};
pub use table::{BLANK, Gap, HOLE, Heading, Lines, PADDED, Table, file_of, plain};
