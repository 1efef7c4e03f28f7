//! Knight's tour research whose answers nobody has to take on trust.
//!
//! Solvers search, and an independent checker decides what is true. Describe an [`Instance`], solve
//! it, and read the [`Outcome`]; or [`check`] a certificate that somebody else made.
//!
//! ```
//! # #[cfg(feature = "solvers")] {
//! use destrier::{Board, Instance, Options, Status, Tours};
//!
//! let tours = Tours::on(Board::rectangle(5, 6)?);
//! let outcome = Instance::turns(tours).solve(&Options::default())?;
//! assert_eq!((outcome.status, outcome.value), (Status::Optimal, Some(28)));
//! assert!(outcome.certified);
//! assert_eq!(outcome.cover().unwrap().circuits()[0].len(), 30);
//! # }
//! # Ok::<(), destrier::Error>(())
//! ```
//!
//! | to | use | in `examples/` |
//! | --- | --- | --- |
//! | say which tours are meant | [`Tours`], on a [`Board`] | `own_question.rs` |
//! | solve or improve | [`Instance`] | `own_question.rs`, `improve.rs` |
//! | read, audit or draw a tour in any notation | [`Input`], or [`audit`] for a plain text | `audit.rs` |
//! | take the best known tour, and write it | [`best_tour`], [`Tour`] | `improve.rs` |
//! | count, list or draw at random | [`count`], [`list`], [`sample`] | `count.rs` |
//! | verify certificates | [`check`], [`check_within`] | `own_question.rs` |
//! | set limits, follow progress, or stop | [`Options`] | `improve.rs` |
//!
//! Results serialize as the command line's `--json` prints them, and errors have its messages.
//!
//! # In a process that goes on
//!
//! The library prints nothing and handles no signal: set [`Options::stop`] to stop a call. No thread
//! or process outlives its call. HiGHS and the painting of pictures cannot be interrupted, so they
//! run in a fork of the process, which can be killed. The memory limit counts the whole process.

mod api;
mod board;
mod checker;
mod cli;
mod engine;
mod notation;
mod render;
mod run;
mod topics;

pub use api::{
    Claims, Input, Style, Tour, best_tour, check_within, constructed_tour, count, list, sample,
};
pub use board::{Board, Cell, Cover, Error, Leaper, Rotation, Shape};
pub use checker::audit::Kind;
pub use checker::{Fault, Report, Statement, check};
#[doc(hidden)]
pub use cli::{Allocator as CommandLineAllocator, main as run_command_line};
pub use engine::budget::Limit;
pub use engine::files::Source;
pub use engine::solvers::Solver;
pub use engine::{Options, Progress, Status};
pub use notation::audit::{Audit, Mistake, Mistake as Problem};
pub use notation::{Form, Notation};
pub use render::Format;
pub use run::audit::audit;
pub use run::improve::Improved;
#[doc(hidden)]
pub use run::instance::AnyDetails;
pub use run::instance::{Instance, Outcome};
pub use topics::counting::{Count, Counting, Listed, Listing, Sample, Selection};
pub use topics::tours::{Objective, Tours};
