//! Everything that a search needs and that knows no subject: the model and its translations, the
//! solvers, the generic search, the budget, the store of certificates, and reading and writing files.

pub mod budget;
pub mod encoding;
pub mod files;
pub mod lrat;
pub mod model;
mod options;
mod outcome;
pub mod search;
pub mod solvers;
pub mod store;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use options::{HeadStart, Options, Progress, Theorem};
pub use outcome::{Outcome, Status};

/// Locks a mutex even if another thread panicked with it, since that panic is reported anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
