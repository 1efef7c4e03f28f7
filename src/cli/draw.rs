//! `destrier draw`: a picture of a tour as the checker sees it, faults and all.

use std::path::PathBuf;

use anyhow::Result;

use super::Call;
use super::output::Exit;
use super::paths::OutputFile;
use super::reading::ReadingFlags;
use crate::engine::files::is_stdout;
use crate::run::draw::{Style, draw};

/// Draw a tour as SVG or PNG, or animate it as a GIF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  destrier draw tour.txt -o tour.svg --turns --crossings
  destrier draw out/12 -o walk.gif")]
#[allow(clippy::struct_excessive_bools)] // Each is a flag.
pub struct Args {
    /// A tour in any notation, a certificate folder, or - for standard input
    file: PathBuf,
    /// The picture: .svg, .png or .gif, or - for SVG on standard output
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
    /// Number the visits [default: up to 12 x 12, unless there are several cycles]
    #[arg(long, overrides_with = "no_numbers")]
    numbers: bool,
    /// Leave the visits unnumbered
    #[arg(long)]
    no_numbers: bool,
    /// The title; "" for none [default: the file's]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the line that says what the checker found
    #[arg(long)]
    no_caption: bool,
    /// Which tour of the file to draw
    #[arg(long, value_name = "N", default_value_t = 1)]
    tour: usize,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let style = Style {
        tour: args.tour,
        title: args.title.clone(),
        has_caption: !args.no_caption,
        numbers: (args.numbers || args.no_numbers).then_some(args.numbers),
        marks_turns: args.turns,
        marks_crossings: args.crossings,
        shades_slack: args.slack,
    };
    let hints = args.reading.hints(call.budget)?;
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
