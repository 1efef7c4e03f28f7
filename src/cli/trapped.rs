//! `destrier trapped`: the greedy walk on a numbered board, and audits of claimed ones.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::figure::FigureFlags;
use super::paths::OutputFile;
use super::{Call, Exit, Output};
use crate::board::{Cell, Leaper};
use crate::engine::files;
use crate::render::Picture;
use crate::topics::walks::trapped::{Judgement, Numbering, Sequence, Walk};

/// Walk a leaper to the lowest unvisited label until it is trapped
#[derive(clap::Args)]
#[command(after_help = "Examples:
  destrier trapped --primes -o knight.png --b-file b316667.txt
  destrier trapped --traps 17 -o strides.gif --chart strides.svg
  destrier trapped --leaper 1,3 --check camel.txt")]
pub struct Args {
    /// The piece
    #[arg(long, value_name = "A,B", default_value = "1,2")]
    leaper: Leaper,
    /// How the board is numbered
    #[arg(long, value_enum, default_value_t)]
    numbering: Numbering,
    /// The first square: a label, or X,Y
    #[arg(long, value_name = "SQUARE", default_value = "1", allow_hyphen_values = true)]
    start: String,
    /// Step back from traps, and stop at the Nth; `all` goes on to the step limit
    #[arg(long, value_name = "N", default_value = "1")]
    traps: String,
    /// The step limit: the most moves to a new square
    #[arg(long, value_name = "N", default_value_t = Walk::DEFAULT_STEPS)]
    #[arg(visible_alias = "max-steps", alias = "step-limit", alias = "limit")]
    steps: u64,
    /// Write an OEIS b-file
    #[arg(long, value_name = "FILE", alias = "bfile")]
    b_file: Option<OutputFile>,
    /// What the b-file lists
    #[arg(long, value_enum, default_value_t, requires = "b_file")]
    sequence: Sequence,
    /// Draw the path, as .pdf, .tex, .svg, .png or an animated .gif; the colour changes at a trap
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    picture: Option<OutputFile>,
    /// Mark the prime labels in the picture
    #[arg(long, requires = "picture")]
    primes: bool,
    /// Draw a chart of the strides' lengths
    #[arg(long, value_name = "FILE")]
    chart: Option<OutputFile>,
    /// Save the walk as a certificate, for `destrier check`
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// Have the checker audit a b-file or a list of labels, instead of walking
    #[arg(long, value_name = "FILE", visible_alias = "audit")]
    #[arg(conflicts_with_all = ["steps", "b_file", "picture", "chart", "certificate"])]
    check: Option<PathBuf>,
    /// The labels of the checked file count from 0; --start and the verdict still count from 1
    #[arg(long, requires = "check", visible_alias = "zero-based")]
    from_zero: bool,
    #[command(flatten)]
    figure: FigureFlags,
}

impl Args {
    fn walk(&self) -> Result<Walk> {
        let Self { leaper, numbering, steps, .. } = *self;
        let traps = match self.traps.as_str() {
            "all" => None,
            text => Some(text.parse().ok().context("--traps takes a whole number, or `all`")?),
        };
        let walk = Walk { leaper, numbering, start: self.start_label()?, traps, steps };
        walk.validate()?;
        Ok(walk)
    }

    fn start_label(&self) -> Result<u64> {
        let text = self.start.trim();
        if let Ok(label) = text.parse::<i128>() {
            ensure!(label >= 1, "the start {label} is off the board, whose labels begin at 1");
            return Ok(label.try_into().unwrap_or(u64::MAX));
        }
        let Ok(cell) = text.parse::<Cell>() else {
            bail!("{text:?} is not a start; give a label such as 10, or a cell such as 2,-1");
        };
        let is_near = cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= 1 << 29;
        ensure!(is_near, "the start {text} is past the limit: its label is above 10^15");
        let label = self.numbering.label(cell);
        label.with_context(|| {
            format!("the start {text} is off the board: the quadrant has x, y ≥ 0")
        })
    }
}

pub fn run(args: &Args, &Call { output, budget, .. }: &Call) -> Result<Exit> {
    let walk = args.walk()?;
    let look =
        &args.figure.look(args.picture.as_deref().into_iter().chain(args.chart.as_deref()))?;
    ensure!(look.crop.is_none() || args.picture.is_some(), "--crop is for the path, not the chart");
    if let Some(path) = &args.check {
        let judgement = walk.audit(path, args.from_zero, budget)?;
        output.result(&judgement, || judgement.to_string())?;
        return Ok(if let Judgement::Right { .. } = judgement {
            Exit::Answered
        } else {
            Exit::False
        });
    }
    let summary = walk.summary(budget)?;
    // The summary comes first, so that an export that is refused does not take it away.
    report(output, &[&args.b_file, &args.picture, &args.chart], &summary, &summary.to_string())?;
    if let Some(path) = &args.b_file {
        files::write_whole(path, budget, |out| args.sequence.write_b_file(out, &summary, budget))?;
    }
    if let Some(path) = &args.certificate {
        summary.certify(Some(path), budget)?;
    }
    if let Some(path) = &args.picture {
        summary.picture(args.primes, budget)?.save(path, look, budget)?;
    }
    if let Some(path) = &args.chart {
        summary.stride_chart()?.save(path, look, budget)?;
    }
    Ok(if summary.is_answer() { Exit::Answered } else { Exit::Undecided })
}

/// Prints a result, unless one of the files written is standard output and must stay clean.
pub(super) fn report(
    output: Output,
    written: &[&Option<impl Deref<Target = Path>>],
    object: &impl Serialize,
    lines: &str,
) -> Result<()> {
    if written.iter().copied().flatten().any(|path| files::is_stdout(path)) {
        output.note(lines);
        return Ok(());
    }
    output.result(object, || lines.into())
}
