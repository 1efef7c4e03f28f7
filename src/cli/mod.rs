//! The `destrier` program: one file per command.

mod audit;
mod bundle;
mod check;
mod choices;
mod cluster;
mod convert;
mod counting;
mod draw;
mod explore;
mod export;
mod export_lean;
mod extend;
mod figure;
mod groups;
mod improve;
mod limits;
mod manual;
mod out_of_memory;
mod output;
mod paths;
mod proof;
mod pseudotours;
mod reach;
mod reading;
mod records;
mod run;
mod solve;
mod table;
mod tour;
mod tour_flags;
mod trapped;
mod writing;

use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::engine::Options;
use crate::engine::budget::{Budget, Limit};
use limits::LimitFlags;
pub use out_of_memory::Allocator;
use output::{Exit, Output};

/// Knight's tours with proofs: solve, audit, draw, and check certificates.
#[derive(Parser)]
#[command(name = "destrier", version, max_term_width = 100)]
#[command(
    after_help = "Examples:\n  destrier solve turns 12 -o out/12\n  destrier audit tour.csv\n\n`destrier COMMAND --help` lists a command's flags."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve a problem, and have the checker verify the answer
    #[command(after_help = "Example:\n  destrier solve turns 12 -o out/12")]
    Solve(solve::Args),
    /// Give your tour fewer turns or crossings, or a lower cost
    #[command(
        after_help = "Example:\n  destrier improve my-tour.txt --objective turns --time-limit 60 -o out"
    )]
    Improve(improve::Args),
    /// Ask one question of many boards, and tabulate the answers
    #[command(after_help = "Example:\n  destrier table turns 3x10..30 --step 2 --format csv")]
    Table(table::Args),
    /// Count the tours of a board exactly: in all, by turns or crossings, or up to symmetry
    #[command(after_help = "Example:\n  destrier count 6 --by turns --distinct")]
    Count(counting::CountArgs),
    /// List every tour of a board, or the best ones, and certify that none is missing
    #[command(after_help = "Example:\n  destrier list 8 --optimal turns --distinct -o out/best-8")]
    List(counting::ListArgs),
    /// Pick tours at random, each exactly as likely as any other
    #[command(after_help = "Example:\n  destrier sample 6x10 --count 5 --seed 1")]
    Sample(counting::SampleArgs),
    /// Count, list or draw the sets of circuits with fourfold symmetry
    #[command(after_help = "Example:\n  destrier pseudotours 8 --symmetry oblique --table --link")]
    Pseudotours(pseudotours::Args),
    /// Solve saved questions, or rebuild a proof from its recipe
    #[command(after_help = "Example:\n  destrier run instances/turns/8.json -o out")]
    Run(run::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(destrier completions bash)")]
    Completions(manual::CompletionsArgs),
    /// Write the man pages
    #[command(after_help = "Example:\n  destrier man -o ~/.local/share/man/man1")]
    Man(manual::ManArgs),
    /// Print the licences of the code and the font by others that this program holds
    #[command(after_help = "Example:\n  destrier notices | less")]
    Notices,
    /// Write a saved question as a model for another solver
    #[command(after_help = "Example:\n  destrier export 6.json --format mps -o 6.mps")]
    Export(export::ExportArgs),
    /// Read another solver's answer to an export, and verify it
    #[command(after_help = "Example:\n  destrier decode 6.json 6.sol -o out/6")]
    Decode(export::DecodeArgs),
    /// Write a certificate's refutation as plain DIMACS and LRAT, for another checker
    #[command(after_help = "Example:\n  destrier export-proof out/12 --cnf 12.cnf --lrat 12.lrat")]
    ExportProof(proof::ExportArgs),
    /// Replace the proof in a certificate's refutation with another solver's
    #[command(after_help = "Example:\n  destrier import-proof out/12 theirs.lrat")]
    ImportProof(proof::ImportArgs),
    /// Split a proof or a table into jobs for GNU parallel or Slurm
    #[command(after_help = "Example:\n  destrier split 20.json --jobs 64 -o jobs")]
    Split(cluster::SplitArgs),
    /// Solve one job; safe to kill, repeat, or run twice at once
    #[command(after_help = "Example:\n  destrier work jobs/job-0007.json")]
    Work(cluster::WorkArgs),
    /// Make a certificate or a table from the jobs' results, or say which are missing
    #[command(after_help = "Example:\n  destrier merge jobs -o out/20")]
    Merge(cluster::MergeArgs),
    /// Verify certificates, with no solver
    #[command(after_help = "Example:\n  destrier check out/12")]
    Check(check::Args),
    Bundle(bundle::Args),
    /// Say whether a file holds a tour, count its turns, and locate any mistakes
    #[command(after_help = "Example:\n  destrier audit tour.csv --expect closed --turns 45")]
    Audit(audit::Args),
    /// Write a tour in another notation
    #[command(after_help = "Example:\n  destrier convert tour.json --to grid")]
    Convert(convert::Args),
    /// Write one offline page that shows the results and your own tours
    #[command(after_help = "Example:\n  destrier explore my-tour.txt -o explorer.html")]
    Explore(explore::Args),
    /// Write the weights of bounds for every size as Lean definitions
    #[command(after_help = "Example:\n  destrier export-lean proofs/bounds/8n-24 -o Weights.lean")]
    ExportLean(export_lean::Args),
    Draw(draw::Args),
    Trapped(trapped::Args),
    Reach(reach::Args),
    /// Print the fewest known turns or crossings, and the lower bounds
    #[command(after_help = "Examples:\n  destrier records\n  destrier records 100")]
    Records(records::Args),
    /// Write the best known closed tour of a square board, with no search
    #[command(
        after_help = "Examples:\n  destrier tour 100\n  destrier tour 48 --construction lanes --to codes"
    )]
    Tour(tour::Args),
    /// Decide whether repeating some rows and columns of a tour gives ever larger ones
    #[command(
        after_help = "Example:\n  destrier extend proofs/families/two-directions/20 --band 6 --period 8"
    )]
    Extend(extend::Args),
}

/// What a command is run with.
pub struct Call<'a> {
    pub output: Output,
    /// The defaults, with the user's limits.
    pub options: &'a Options,
    pub budget: &'a Budget,
}

fn start() -> Result<Exit> {
    let matches = groups::with_grouped_help(Arguments::command()).get_matches();
    let Arguments { command, output, limits } = Arguments::from_arg_matches(&matches)?;
    paths::expect_apart(&matches)?;
    let options = limits.options()?;
    // These apply the time limit to a part of their work: each instance or board, or one search.
    let is_timed_whole =
        !matches!(command, Command::Run(_) | Command::Table(_) | Command::Split(_));
    let time_limit = options.time_limit.filter(|_| is_timed_whole);
    Options { time_limit, ..options.clone() }
        .with_budget(|budget| dispatch(command, &Call { output, options: &options, budget }))
}

fn dispatch(command: Command, call: &Call) -> Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(args, call),
        Command::Improve(args) => improve::run(args, call),
        Command::Count(args) => counting::count(&args, call),
        Command::List(args) => counting::list(&args, call),
        Command::Sample(args) => counting::sample(&args, call),
        Command::Pseudotours(args) => pseudotours::run(&args, call),
        Command::Table(args) => table::run(&args, call),
        Command::Run(args) => run::run(&args, call),
        Command::Completions(args) => manual::completions(&args, call),
        Command::Man(args) => manual::man(&args, call),
        Command::Notices => manual::notices(call),
        Command::Export(args) => export::export(&args, call),
        Command::Decode(args) => export::decode(&args, call),
        Command::ExportProof(args) => proof::export(&args, call),
        Command::ImportProof(args) => proof::import(&args, call),
        Command::Split(args) => cluster::split(&args, call),
        Command::Work(args) => cluster::work(&args, call),
        Command::Merge(args) => cluster::merge(&args, call),
        Command::Check(args) => check::run(&args, call),
        Command::Bundle(args) => bundle::run(&args, call),
        Command::Audit(args) => audit::run(&args, call),
        Command::Convert(args) => convert::run(&args, call),
        Command::Explore(args) => explore::run(&args, call),
        Command::ExportLean(args) => export_lean::run(&args, call),
        Command::Draw(args) => draw::run(&args, call),
        Command::Trapped(args) => trapped::run(&args, call),
        Command::Reach(args) => reach::run(&args, call),
        Command::Records(args) => records::run(&args, call),
        Command::Tour(args) => tour::run(&args, call),
        Command::Extend(args) => extend::run(&args, call),
    }
}

/// Runs the command line and returns the exit code.
#[must_use]
pub fn main() -> u8 {
    out_of_memory::cover_solvers();
    let exit = start().unwrap_or_else(|error| {
        let reader_left = error.chain().any(|cause| {
            cause.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        });
        if !reader_left {
            let _ = writeln!(io::stderr(), "error: {error:#}");
        }
        if Limit::behind(&error).is_some() { Exit::Undecided } else { Exit::BadInput }
    });
    exit as u8
}
