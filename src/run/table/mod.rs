//! One question about many boards. `boards` reads their ranges, `sweep` solves a board to a core,
//! `jobs` makes each board a cluster's job instead, and `layout` writes the rows that come of it.

mod boards;
mod counts;
mod jobs;
mod layout;
mod row;
mod sweep;

pub use boards::{NamedBoard, read_boards};
pub use counts::count;
pub use jobs::{is_table_file, merge, split, work};
pub use layout::{Format, Layout, Table};
pub use row::Row;
pub use sweep::Sweep;
