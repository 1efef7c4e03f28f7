//! The `destrier` program: one file per command.

mod output;

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;

use output::{Exit, Output};

/// Knight's tours with proofs: solve, audit, draw, and check certificates.
#[derive(Parser)]
#[command(name = "destrier", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Subcommand)]
enum Command {}

fn dispatch(Arguments { command, output }: Arguments) -> Result<Exit> {
    match command {}
}

/// Runs the command line and returns the exit code.
#[must_use]
pub fn main() -> u8 {
    let exit = dispatch(Arguments::parse()).unwrap_or_else(|error| {
        let reader_left = error.chain().any(|cause| {
            cause.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        });
        if !reader_left {
            let _ = writeln!(io::stderr(), "error: {error:#}");
        }
        Exit::BadInput
    });
    exit as u8
}
