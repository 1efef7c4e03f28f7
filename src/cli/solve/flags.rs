//! The flags that every search takes, and its progress display.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::{Call, Output};
use crate::engine::Options;
use crate::engine::solvers::Solver;

/// Away from a terminal, progress lines come no more often than this.
const LINE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct SearchFlags {
    /// The solver that searches
    #[arg(long, global = true, value_enum, default_value_t, help_heading = "Search")]
    solver: Solver,
    /// Search with this SAT solver instead: a shell command, given a DIMACS file last or at {}
    #[arg(long, global = true, value_name = "CMD", conflicts_with = "solver")]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new(), help_heading = "Search")]
    solver_command: Option<String>,
    /// How many solvers work at once [default: one per core]
    #[arg(long, global = true, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// With one thread and one seed, a run repeats exactly
    #[arg(long, global = true, value_name = "N", default_value_t, help_heading = "Search")]
    seed: u32,
    /// Take the solver's word that nothing is better
    #[arg(long, global = true, help_heading = "Search")]
    no_proof: bool,
    /// Use no built-in record: no known tour, bound or recipe
    #[arg(long, global = true, help_heading = "Search")]
    from_scratch: bool,
    /// Save the certificate in this folder, building on one that is already there
    #[arg(long, short, global = true, value_name = "DIR", help_heading = "Search")]
    output: Option<PathBuf>,
}

impl SearchFlags {
    /// The call's options, with these flags.
    pub fn options(&self, call: &Call) -> Options {
        let defaults = call.options.clone();
        let command = self.solver_command.clone().map(|text| Solver::Command(text.leak()));
        Options {
            solver: command.unwrap_or(self.solver),

            threads: self.threads.map_or(defaults.threads, usize::from),
            seed: self.seed,
            proof: !self.no_proof,
            from_scratch: self.from_scratch,
            output: self.output.clone(),
            ..defaults
        }
    }
}

pub fn showing_progress<T>(
    options: &Options,
    output: Output,
    work: impl FnOnce(&Options) -> Result<T>,
) -> Result<T> {
    let mut options = options.clone();
    let mut bar = ProgressBar::hidden();
    if !output.quiet && std::io::stderr().is_terminal() {
        bar = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}")?);
        bar.enable_steady_tick(Duration::from_millis(120));
        let bar = bar.clone();
        options.progress = Arc::new(move |progress| bar.set_message(progress.to_string()));
    } else {
        let started = Instant::now();
        let last_line = Mutex::new(started);
        options.progress = Arc::new(move |progress| {
            if let Ok(mut last) = last_line.lock()
                && last.elapsed() >= LINE_INTERVAL
            {
                *last = Instant::now();
                output.note(&format!("{:.1} s: {progress}", started.elapsed().as_secs_f64()));
            }
        });
    }
    let outcome = work(&options);
    bar.finish_and_clear();
    outcome
}
