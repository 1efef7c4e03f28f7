//! `extend`, `tour` and `records`, and the searches that found their certificates.

mod extend;
mod folds;
#[cfg(feature = "solvers")]
mod heels;
mod records;
#[cfg(feature = "solvers")]
mod single_boards;
mod solve;

use serde_json::Value;

use crate::support::{Run, command, destrier, project};

fn in_project(line: &str) -> Run {
    destrier(&project(""), line)
}

/// Runs a line with this text on its standard input.
fn fed(text: &str, line: &str) -> Run {
    Run::of(command(&project(""), line).write_stdin(text))
}

/// The audit of the closed tour that `tour` writes for these arguments.
fn audited_tour(arguments: &str) -> Value {
    // Away from the checkout, as an installed program is.
    let tour = destrier(&std::env::temp_dir(), &format!("tour {arguments}")).exits(0);
    fed(&tour.stdout, "audit - --expect closed --json").exits(0).json()
}
