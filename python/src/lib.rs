//! The module `destrier._native`: the library's public API, with Python's types and its lock released.
//!
//! The package around it turns arrays, graphs and rules into text, and makes classes of the
//! results, which cross as the JSON and the lines that the command line prints.

#![allow(clippy::needless_pass_by_value, reason = "PyO3 and `map_err` hand over owned values")]

mod call;
mod counting;
mod keywords;
mod question;
mod tour;

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

create_exception!(
    destrier,
    Error,
    PyValueError,
    "Input that cannot be used, or a file that cannot be written. It has the command line's message."
);
create_exception!(destrier, Stopped, Error, "A limit came before there was anything to show.");

/// A result as `--json` prints it, and as plain lines.
type Shown = (String, String);

fn shown(result: &impl Serialize, lines: &impl ToString) -> PyResult<Shown> {
    Ok((serde_json::to_string(result).map_err(refusal)?, lines.to_string().trim_end().into()))
}

fn exception(error: destrier::Error) -> PyErr {
    if error.limit().is_some() { Stopped::new_err(error.to_string()) } else { refusal(error) }
}

fn refusal(message: impl ToString) -> PyErr {
    Error::new_err(message.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::counting::{count, list_tours, sample};
    #[pymodule_export]
    use super::question::{Board, Instance, check, coordinates, leaper, square};
    #[pymodule_export]
    use super::tour::{Input, Tour, best_tour};
    #[pymodule_export]
    use super::{Error, Stopped};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
