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

mod board;
mod checker;
mod cli;
mod engine;
mod notation;
mod render;
mod run;
mod topics;

pub use board::{Board, Cell, Cover, Error, Leaper, Rotation, Shape};
pub use checker::audit::Kind;
pub use checker::{Fault, Report, Statement, check};
#[doc(hidden)]
pub use cli::{Allocator as CommandLineAllocator, main as run_command_line};
pub use engine::budget::Limit;
pub use engine::solvers::Solver;
pub use engine::{Options, Status};
pub use notation::audit::{Audit, Mistake, Mistake as Problem};
pub use run::audit::audit;
#[doc(hidden)]
pub use run::instance::AnyDetails;
pub use run::instance::{Instance, Outcome};
pub use topics::tours::Tours;
