//! `destrier draw`: a picture of a tour as the checker sees it, faults and all.

use std::path::PathBuf;

use anyhow::Result;

use super::Call;
use super::figure::FigureFlags;
use super::output::Exit;
use super::paths::OutputFile;
use super::reading::ReadingFlags;
use crate::engine::files::is_stdout;
use crate::run::draw::{Circuits, Style, draw};

/// Draw a tour as PDF, TeX, SVG or PNG, or animate it as a GIF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  destrier draw tour.txt -o tour.svg --turns --crossings
  destrier draw tour.txt -o corner.pdf --crop top-left:16 --black-and-white --bare
  destrier draw out/12 -o walk.gif")]
#[allow(clippy::struct_excessive_bools)] // Each is a flag.
pub struct Args {
    /// A tour in any notation, a certificate folder (a heel's too), or - for standard input
    file: PathBuf,
    /// The picture: .pdf, .tex, .svg, .png or .gif, or - for SVG on standard output
    #[arg(short, long = "output", value_name = "FILE")]
    out: OutputFile,
    /// Mark each turn
    #[arg(long)]
    turns: bool,
    /// Mark each crossing
    #[arg(long)]
    crossings: bool,
    /// Shade the cells at which the tour loses turns against the lower bound
    #[arg(long)]
    slack: bool,
    /// Number the visits [default: up to 12 x 12, unless there are marks or several cycles]
    #[arg(long, overrides_with = "no_numbers")]
    numbers: bool,
    /// Leave the visits unnumbered
    #[arg(long)]
    no_numbers: bool,
    /// Show the moves that were deleted from these circuits, and those inserted [default: for a
    /// certificate of `solve link`, its own]
    #[arg(long, value_name = "FILE")]
    circuits: Option<PathBuf>,
    /// Draw a linking as a plain tour
    #[arg(long, conflicts_with = "circuits")]
    no_circuits: bool,
    /// Which tour of the file to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    tour: usize,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    figure: FigureFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let look = args.figure.look([&*args.out])?;
    let hints = args.reading.hints(call.budget)?;
    let circuits = match &args.circuits {
        Some(file) => Circuits::read(file, &hints, call.budget)?,
        None if args.no_circuits => Circuits::Hidden,
        None => Circuits::OfCertificate,
    };
    let style = Style {
        tour: args.tour,
        numbers: (args.numbers || args.no_numbers).then_some(args.numbers),
        marks_turns: args.turns,
        marks_crossings: args.crossings,
        shades_slack: args.slack,
        circuits,
        look,
    };
    let drawing = draw(&args.file, &hints, &style, &args.out, call.budget)?;
    if let count @ 2.. = drawing.tours_in_file {
        call.output.note(&format!("note: this is tour {} of {count}; --tour chooses", args.tour));
    }
    if is_stdout(&args.out) {
        call.output.note(&drawing.to_string());
    } else {
        call.output.result(&drawing, || drawing.to_string())?;
    }
    Ok(Exit::Answered)
}
