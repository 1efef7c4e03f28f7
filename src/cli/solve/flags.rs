//! The flags that every search takes, and its progress display.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cli::Output;
use crate::engine::search::{Options, Outcome};
use crate::engine::solvers::Solver;
use crate::run::instance::Instance;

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
    /// Stop after this long, with the best result so far
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    time_limit: Option<Duration>,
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
    /// Save the certificate in this folder, building on one that is already there
    #[arg(long, short, global = true, value_name = "DIR", help_heading = "Search")]
    output: Option<PathBuf>,
}

pub fn seconds(text: &str) -> Result<Duration> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.context("give a number of seconds, 0 or more")
}

/// The default options, set to stop at Ctrl-C.
pub fn interruptible() -> Result<Options> {
    let options = Options::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&options.stop))?;
    }
    Ok(options)
}

impl SearchFlags {
    /// The options, set to stop at Ctrl-C.
    pub fn options(&self) -> Result<Options> {
        let defaults = interruptible()?;
        let command = self.solver_command.clone().map(|text| Solver::Command(text.leak()));
        Ok(Options {
            solver: command.unwrap_or(self.solver),
            time_limit: self.time_limit,
            threads: self.threads.map_or(defaults.threads, usize::from),
            seed: self.seed,
            proof: !self.no_proof,
            output: self.output.clone(),
            ..defaults
        })
    }
}

pub fn solve_showing_progress(
    instance: &Instance,
    options: &Options,
    output: Output,
) -> Result<Outcome> {
    showing_progress(options, output, |options| Ok(instance.solve(options)?))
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
