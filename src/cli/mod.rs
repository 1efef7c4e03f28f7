//! The `destrier` program: one file per command.

mod audit;
mod check;
mod convert;
mod export_lean;
mod output;
mod reading;
mod run;
mod solve;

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
enum Command {
    /// Solve a problem, and have the checker verify the answer
    #[command(after_help = "Example:\n  destrier solve turns 12 -o out/12")]
    Solve(solve::Args),
    /// Solve instance files, or rebuild refutations from recipes
    #[command(after_help = "Example:\n  destrier run instances/turns/8.json -o out")]
    Run(run::Args),
    /// Verify certificates, with no solver
    #[command(after_help = "Example:\n  destrier check out/12")]
    Check(check::Args),
    /// Say whether a file holds a tour, count its turns and crossings, and locate its mistakes
    #[command(after_help = "Example:\n  destrier audit tour.csv --expect closed --turns 45")]
    Audit(audit::Args),
    /// Write a tour in another notation
    #[command(after_help = "Example:\n  destrier convert tour.json --to grid")]
    Convert(convert::Args),
    /// Write the weights of bounds for every size as Lean definitions
    #[command(after_help = "Example:\n  destrier export-lean proofs/bounds/8n-24 -o Weights.lean")]
    ExportLean(export_lean::Args),
}

fn dispatch(Arguments { command, output }: Arguments) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(args, output),
        Command::Run(args) => run::run(&args, output),
        Command::Check(args) => check::run(&args, output),
        Command::Audit(args) => audit::run(&args, output),
        Command::Convert(args) => convert::run(&args, output),
        Command::ExportLean(args) => export_lean::run(&args),
    }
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
