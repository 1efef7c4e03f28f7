//! The library's public functions. Like a command, each one starts a budget and calls the typed
//! function that does the work. Whatever is public here is a promise, so there is little of it.

mod counting;
mod input;
mod question;
mod style;
mod tour;

use std::path::PathBuf;

pub use counting::{count, list, sample};
pub use input::{Claims, Input};
pub use style::Style;
pub use tour::{Tour, best_tour, constructed_tour};

use crate::board::Error;
use crate::checker::{self, Report};
use crate::engine::Options;
use crate::engine::budget::Limit;

/// As [`check`](crate::check), within the limits of the options. A check that a limit ends is not
/// `verified`, and has a fault that [`is_interrupted`](crate::Fault::is_interrupted).
///
/// # Errors
/// If no thread can be started.
pub fn check_within(paths: &[PathBuf], options: &Options) -> Result<Report, Error> {
    Ok(options.with_budget(|budget| Ok(checker::check_until(paths, &|| budget.is_spent())))?)
}

impl Error {
    /// The limit that ended the work before it had anything to show, if that is the cause.
    #[must_use]
    pub fn limit(&self) -> Option<Limit> {
        Limit::behind(&self.0)
    }
}
