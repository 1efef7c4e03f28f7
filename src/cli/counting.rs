//! `destrier count`, `list` and `sample`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::solve::showing_progress;
use super::tour_flags::TourFlags;
use super::writing::WritingFlags;
use super::{Call, Exit, Output};
use crate::board::Shape;
use crate::engine::budget::{Budget, Limit};
use crate::engine::{Options, files};
use crate::notation::{LIST_FILE, Notation, Series, read_board};
use crate::topics::counting::{self, CERTIFICATE_FOLDER, Counting, Listing, Receiver, Selection};
use crate::topics::tours::{Objective, Tours};

#[derive(clap::Args)]
struct BoardFlags {
    /// A size, such as 6 or 6x8 (width by height), or a mask file (# a cell, . a hole)
    board: String,
    #[command(flatten)]
    tours: TourFlags,
}

#[derive(clap::Args)]
pub struct ThreadsFlag {
    /// How many threads work at once [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(clap::Args)]
struct SelectionFlags {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Only the tours that have the fewest of these
    #[arg(long, value_name = "MEASURE")]
    optimal: Option<Objective>,
    /// With --optimal: the most instead
    #[arg(long, requires = "optimal")]
    most: bool,
}

#[derive(clap::Args)]
pub struct CountArgs {
    #[command(flatten)]
    board: BoardFlags,
    /// Also count the tours with each number of these
    #[arg(long, value_name = "MEASURE")]
    by: Option<Objective>,
    #[command(flatten)]
    flags: CountFlags,
}

#[derive(clap::Args)]
pub struct CountFlags {
    /// Count up to the rotations and reflections that keep the board and the conditions
    #[arg(long)]
    distinct: bool,
    /// Test the count by sweeping the other way, and by counting the symmetric tours
    #[arg(long)]
    cross_check: bool,
    #[command(flatten)]
    pub threads: ThreadsFlag,
}

#[derive(clap::Args)]
pub struct ListArgs {
    #[command(flatten)]
    selection: SelectionFlags,
    /// List one tour of each class, under the symmetries that keep the board and the conditions
    #[arg(long)]
    distinct: bool,
    /// Stop after N tours
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// The notation to write [default: grid, or codes where a grid would not do]
    #[arg(long, value_name = "NOTATION")]
    to: Option<Notation>,
    /// Save the tours in this folder, with a certificate that none is missing if they are few
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Do not certify the list
    #[arg(long)]
    no_proof: bool,
}

#[derive(clap::Args)]
pub struct SampleArgs {
    #[command(flatten)]
    selection: SelectionFlags,
    /// How many tours to draw; each is drawn from them all, so one can come twice
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// One seed always gives the same tours
    #[arg(long, value_name = "N", default_value_t)]
    seed: u32,
    #[command(flatten)]
    writing: WritingFlags,
}

impl ThreadsFlag {
    pub fn options(&self, call: &Call) -> Options {
        let threads = self.threads.map_or(call.options.threads, usize::from);
        Options { threads, ..call.options.clone() }
    }
}

impl CountFlags {
    pub fn counting(&self, by: Option<Objective>) -> Counting {
        let Self { distinct, cross_check, .. } = *self;
        Counting { by: by.unwrap_or(Objective::None), distinct, cross_check }
    }
}

impl BoardFlags {
    fn tours(&self, call: &Call) -> Result<Tours> {
        self.tours.tours(read_board(&self.board, call.budget)?, call.budget)
    }
}

impl SelectionFlags {
    fn selection(&self, call: &Call) -> Result<Selection> {
        let optimal = self.optimal.unwrap_or(Objective::None);
        Ok(Selection { tours: self.board.tours(call)?, optimal, most: self.most })
    }
}

/// Says why the work ended early, if it did. `--quiet` hides progress, and this is not progress.
fn exit(stopped: Option<Limit>, reason: Option<&String>, output: Output) -> Exit {
    let Some(limit) = stopped else { return Exit::Answered };
    Output { quiet: false, ..output }.note(reason.unwrap_or(&limit.to_string()));
    Exit::Undecided
}

pub fn count(args: &CountArgs, call: &Call) -> Result<Exit> {
    let counting = args.flags.counting(args.by);
    let (tours, options) = ([args.board.tours(call)?], args.flags.threads.options(call));
    let count =
        &showing_progress(&options, call.output, |it| counting.run(&tours, it, call.budget))?[0];
    call.output.result(count, || count.to_string())?;
    Ok(exit(count.stopped, count.reason.as_ref(), call.output))
}

/// Writes the tours that `work` finds. On standard output `--json` makes one object of them and of
/// the result. A file keeps the tours that came before a limit.
fn write_tours<T: Serialize>(
    destination: &Path,
    notation: Notation,
    call: &Call,
    work: impl FnOnce(Receiver) -> Result<T>,
) -> Result<T> {
    let (is_stdout, mut result) = (files::is_stdout(destination), None);
    let fill = |out: &mut dyn Write| {
        let mut series = Series::new(notation, is_stdout && call.output.json, out);
        let found = result.insert(work(&mut |tour| series.add(tour)));
        series.end(found.as_ref().ok().context("the work failed")?)
    };
    let written = if is_stdout {
        files::write_stream(call.budget, fill)
    } else {
        let _disk = destination.parent().map(|folder| call.budget.meter_folder(folder));
        files::write_whole(destination, &Budget::unlimited(), fill)
    };
    // The work's own error says more than that the file was not written.
    let result = result.transpose()?;
    written.and_then(|()| result.context("nothing was written"))
}

/// The notation that was asked for, or else one that can hold these tours.
fn notation(
    asked: Option<Notation>,
    usual: Notation,
    shape: Shape,
    output: Output,
) -> Result<Notation> {
    let is_walk = |it| matches!(it, Notation::Grid | Notation::Tsplib);
    ensure!(
        shape != Shape::TwoFactor || !asked.is_some_and(is_walk),
        "that notation cannot hold the separate circuits of a 2-factor; use algebraic, codes or json"
    );
    let usual = if shape == Shape::TwoFactor && is_walk(usual) { Notation::Codes } else { usual };
    let notation = asked.unwrap_or(usual);
    if shape == Shape::Open && matches!(notation, Notation::Grid | Notation::Algebraic) {
        output.note(
            "note: a tour whose ends are a move apart looks closed; read these with --expect open",
        );
    }
    Ok(notation)
}

pub fn list(args: &ListArgs, call: &Call) -> Result<Exit> {
    let ListArgs { distinct, limit, to, .. } = *args;
    let listing = Listing { selection: args.selection.selection(call)?, distinct, limit };
    let (folder, shape) = (args.output.as_deref(), listing.selection.tours.shape);
    ensure!(folder.is_none_or(|it| !it.is_file() && !files::is_stdout(it)), "-o takes a folder");
    let usual = match folder {
        None if call.output.json => Notation::Json,
        // Codes show which tours are open, so that the folder can be read back with no flag.
        Some(_) if shape == Shape::Open => Notation::Codes,
        _ => Notation::Grid,
    };
    let options = Options {
        proof: !args.no_proof,
        output: folder.map(|it| it.join(CERTIFICATE_FOLDER)),
        ..args.selection.threads.options(call)
    };
    let destination = folder.map_or("-".into(), |it| it.join(LIST_FILE));
    let listed =
        write_tours(&destination, notation(to, usual, shape, call.output)?, call, |receive| {
            showing_progress(&options, call.output, |it| listing.run(it, call.budget, receive))
        })?;
    if folder.is_some() {
        call.output.result(&listed, || format!("{listed}wrote {}", destination.display()))?;
    } else if !call.output.json {
        call.output.note(listed.to_string().trim_end());
    }
    Ok(exit(listed.stopped, None, call.output))
}

pub fn sample(args: &SampleArgs, call: &Call) -> Result<Exit> {
    let (selection, writing) = (args.selection.selection(call)?, &args.writing);
    let options = Options { seed: args.seed, ..args.selection.threads.options(call) };
    let notation =
        notation(writing.to, writing.notation(call.output)?, selection.tours.shape, call.output)?;
    let sample = write_tours(&writing.destination, notation, call, |receive| {
        showing_progress(&options, call.output, |options| {
            counting::sample(&selection, args.count, options, call.budget, receive)
        })
    })?;
    if call.output.json && !files::is_stdout(&writing.destination) {
        call.output.result(&sample, String::new)?;
    }
    match sample.count.as_deref() {
        Some("0") => Output { quiet: false, ..call.output }.note("there is no such tour to draw"),
        Some(count) => call.output.note(&format!("drew {} uniformly from {count}", sample.sampled)),
        None => {}
    }
    Ok(exit(sample.stopped, None, call.output))
}
