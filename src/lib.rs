//! Knight's tour research whose answers nobody has to take on trust.

mod board;
mod checker;
mod cli;
mod draw;
mod error;
mod files;
mod pseudotour;

pub use board::{Board, Cell, Cover, Leaper, Rotation, Shape};
pub use checker::{Fault, Report, Statement, check};
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::Error;
