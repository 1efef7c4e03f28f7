//! `destrier reach`: where a So-Soo-Yoo piece can get to.

use anyhow::Result;

use super::figure::FigureFlags;
use super::paths::OutputFile;
use super::solve::showing_progress;
use super::trapped::report;
use super::{Call, Exit};
use crate::topics::walks::reach::{self, Matrix, Study};

/// Find where a So-Soo-Yoo piece can get to, moving from s by a divisor of s
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  destrier reach --size 199 --moves 6 -o composite.png
  destrier reach --from 6 --to 199
  destrier reach --size 4096 --dimension"
)]
pub struct Args {
    /// The board is the numbers 1 to N
    #[arg(long, value_name = "N", default_value_t = reach::GAME_SIZE)]
    size: u64,
    /// Study the orders 1 to K
    #[arg(long, value_name = "K", default_value_t = reach::GAME_MOVES)]
    moves: u64,
    /// Take 1 to k moves for order k, instead of exactly k
    #[arg(long)]
    within: bool,
    /// Also list the sets and distances of this square
    #[arg(long, value_name = "S")]
    from: Option<i64>,
    /// Also find a shortest route to this square
    #[arg(long, value_name = "T", requires = "from")]
    to: Option<i64>,
    /// Skip the figures about all pairs, which are slow on a large board
    #[arg(long, requires = "from", conflicts_with_all = ["dimension", "picture"])]
    no_pairs: bool,
    /// Estimate each matrix's box-counting dimension
    #[arg(long)]
    dimension: bool,
    /// Write the sets as CSV: of the square in --from, or else of all
    #[arg(long, value_name = "FILE")]
    csv: Option<OutputFile>,
    /// Write the distances as CSV: from the square in --from, or else between all
    #[arg(long, value_name = "FILE")]
    distances: Option<OutputFile>,
    /// Draw a matrix, as .pdf, .tex, .svg, .png or .gif
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    picture: Option<OutputFile>,
    /// The matrix to draw: composite, divisors, or an order such as 3
    #[arg(long, default_value = "composite", requires = "picture")]
    matrix: Matrix,
    #[command(flatten)]
    figure: FigureFlags,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let Args { size, moves, within, from, to, .. } = *args;
    let look = &args.figure.look(args.picture.as_deref())?;
    let (counts_pairs, counts_boxes) = (!args.no_pairs, args.dimension);
    let (sets, distances) = (args.csv.as_deref(), args.distances.as_deref());
    let picture = args.picture.as_deref().map(|path| (args.matrix, path));
    let study = Study {
        size,
        moves,
        within,
        from,
        to,
        counts_pairs,
        counts_boxes,
        sets,
        distances,
        picture,
        look,
    };
    let reached = showing_progress(call.options, call.output, |it| study.run(it, call.budget))?;
    report(
        call.output,
        &[&args.csv, &args.distances, &args.picture],
        &reached,
        &reached.to_string(),
    )?;
    Ok(if reached.stopped.is_some() { Exit::Undecided } else { Exit::Answered })
}
