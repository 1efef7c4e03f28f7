//! `destrier trapped`: the greedy walk on a numbered board, and audits of claimed ones.

use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::json;

use super::Call;
use super::output::{Exit, Output};
use crate::board::{Cell, Leaper};
use crate::checker::greedy;
use crate::engine::files;
use crate::render::{Format, Picture};
use crate::topics::walks::trapped::{self, Claim, Ending, Numbering, Sequence, Summary, Walk};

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
    b_file: Option<PathBuf>,
    /// What the b-file lists
    #[arg(long, value_enum, default_value_t, requires = "b_file")]
    sequence: Sequence,
    /// Draw the path, as .svg, .png or an animated .gif; each stride has its own colour
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Mark the prime labels in the picture
    #[arg(long, requires = "picture")]
    primes: bool,
    /// Draw a chart of the strides' lengths
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Save the walk as a certificate, for `destrier check`
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,
    /// Have the checker audit a b-file or a list of labels, instead of walking
    #[arg(long, value_name = "FILE", visible_alias = "audit")]
    #[arg(conflicts_with_all = ["steps", "b_file", "picture", "chart", "certificate"])]
    check: Option<PathBuf>,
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

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let walk = args.walk()?;
    if let Some(path) = &args.check {
        return check(&walk, path, call);
    }
    for path in [&args.picture, &args.chart].into_iter().flatten() {
        Format::of(path)?;
    }
    let summary = walk.summary()?;
    // The summary comes first, so that an export that is refused does not take it away.
    let written = [&args.b_file, &args.picture, &args.chart];
    report(output, &written, &summary, &lines(&walk, &summary)?)?;
    if let Some(path) = &args.b_file {
        files::write_whole(path, call.budget, |out| {
            args.sequence.write_b_file(out, &walk, &summary)
        })?;
    }
    if let Some(path) = &args.certificate {
        trapped::certify(&walk, &summary, Some(path))?;
    }
    if let Some(path) = &args.picture {
        trapped::picture(&walk, &summary, args.primes)?.save(path, call.budget)?;
    }
    if let Some(path) = &args.chart {
        trapped::stride_chart(&walk, &summary)?.save(path, call.budget)?;
    }
    Ok(if walk.is_answered_by(&summary) { Exit::Answered } else { Exit::Undecided })
}

fn lines(walk: &Walk, summary: &Summary) -> Result<String> {
    let Summary { visited, stopped_on, largest, least_missed, primes, .. } = summary;
    let mut text = format!("{walk}: ");
    match summary.squares.zip(summary.last) {
        Some((squares, last)) => writeln!(text, "trapped on {last} after {squares} squares")?,
        None => writeln!(
            text,
            "not trapped in {} steps; whether it ever is, is undecided",
            visited - 1
        )?,
    }
    if walk.traps != Some(1) && !summary.traps.is_empty() {
        writeln!(text, "traps ({}): {}", summary.traps.len(), abridged(&summary.traps, 50))?;
        writeln!(text, "strides: {}", abridged(&summary.strides, 50))?;
    }
    match summary.status {
        Ending::Trapped => {}
        Ending::StepLimit => {
            writeln!(
                text,
                "stopped on {stopped_on} at the step limit of {} (--steps)",
                walk.steps
            )?;
        }
        Ending::LabelLimit => {
            writeln!(text, "stopped on {stopped_on} at the label limit of 10^18")?;
        }
    }
    write!(
        text,
        "visited {visited}, prime {primes}, largest {largest}, least missed {least_missed}"
    )?;
    Ok(text)
}

fn check(walk: &Walk, path: &Path, call: &Call) -> Result<Exit> {
    let output = call.output;
    let claim = Claim::parse(&files::read_text(path, call.budget)?);
    let claim = claim.with_context(|| format!("cannot read {}", files::name(path)))?;
    let verdict = greedy::audit(walk.rule(), &claim.terms, &AtomicBool::new(false))?;
    let (position, line, expected, cause) = match (verdict, claim.misnumbered) {
        (Ok(statement), None) => {
            let (terms, text) = (claim.terms.len(), format!("verified: {}", statement.text));
            let object = json!({"verified": true, "terms": terms, "statements": [statement]});
            output.result(&object, || text)?;
            return Ok(Exit::Answered);
        }
        (Ok(_), Some((line, cause))) => (claim.terms.len(), line, None, cause),
        (Err(wrong), _) => {
            (wrong.position, claim.lines[wrong.position], wrong.expected, wrong.cause)
        }
    };
    let term = claim.first_index.unwrap_or(1) + position as u64;
    let found = claim.terms.get(position);
    let wrong =
        json!({"term": term, "line": line, "found": found, "expected": expected, "cause": cause});
    output.result(&json!({"verified": false, "first_wrong": wrong}), || {
        let hint = match (found, expected) {
            (Some(0), _) => "\nLabels count from 1.",
            (Some(_), None) => "\nIf the walk goes on past its traps, add --traps all.",
            (Some(_), _) if position < 2 => {
                "\nThe rule is set by --leaper, --numbering and --start."
            }
            _ => "",
        };
        format!("rejected: the first wrong term is term {term}, on line {line}: {cause}{hint}")
    })?;
    Ok(Exit::False)
}

/// Prints a result, unless one of the files written is standard output and must stay clean.
pub(super) fn report(
    output: Output,
    written: &[&Option<PathBuf>],
    object: &impl Serialize,
    lines: &str,
) -> Result<()> {
    if written.iter().any(|path| path.as_deref() == Some(Path::new("-"))) {
        output.note(lines);
        return Ok(());
    }
    output.result(object, || lines.into())
}

/// The first `most` numbers of a list.
pub(super) fn abridged(numbers: &[impl Display], most: usize) -> String {
    let mut words: Vec<String> = numbers.iter().take(most).map(ToString::to_string).collect();
    words.extend((numbers.len() > most).then(|| "... (--json lists all)".into()));
    words.join(" ")
}
