//! `destrier reach`: where a So-Soo-Yoo piece can get to.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget};
use serde::Serialize;

use super::Call;
use super::output::{Exit, Output};
use super::trapped::{abridged, report};
use crate::engine::files;
use crate::render::{Format, Picture};
use crate::topics::walks::reach::{self, Dimension, Matrix, MoveGraph, Survey};

const MAX_ROWS: u64 = 100_000_000;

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
    csv: Option<PathBuf>,
    /// Write the distances as CSV: from the square in --from, or else between all
    #[arg(long, value_name = "FILE")]
    distances: Option<PathBuf>,
    /// Draw a matrix, as .svg, .png or .gif
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    picture: Option<PathBuf>,
    /// The matrix to draw: composite, divisors, or an order such as 3
    #[arg(long, default_value = "composite", requires = "picture")]
    matrix: Matrix,
}

#[derive(Serialize)]
struct Findings {
    size: u32,
    moves: usize,
    within: bool,
    edges: usize,
    #[serde(flatten)]
    survey: Option<Survey>,
    #[serde(flatten)]
    square: Option<FromSquare>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dimensions: Vec<Dimension>,
}

#[derive(Serialize)]
struct FromSquare {
    from: u32,
    sets: Vec<Vec<u32>>,
    distances: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Vec<u32>>,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let &Args { size, within, .. } = args;
    let moves = reach::check_moves(args.moves)?;
    if !args.no_pairs {
        Survey::check_size(size)?;
    }
    args.picture.as_deref().map(Format::of).transpose()?;
    let from = args.from.map(|number| reach::square(number, size, "start")).transpose()?;
    let to = args.to.map(|number| reach::square(number, size, "goal")).transpose()?;
    if args.distances.is_some() && from.is_none() {
        check_rows(size * size)?;
    }

    let graph = MoveGraph::new(size)?;
    let findings = Findings {
        size: graph.size(),
        moves,
        within,
        edges: graph.edge_count(),
        survey: (!args.no_pairs).then(|| survey(&graph, moves, output)),
        square: from.map(|from| FromSquare {
            from,
            sets: graph.sets(from, within).take(moves).collect(),
            distances: graph.distances(from),
            route: to.map(|to| graph.route(from, to)),
        }),
        dimensions: if args.dimension {
            Matrix::dimensions(&graph, moves, within)
        } else {
            Vec::new()
        },
    };

    let starts = from.map_or(1..=graph.size(), |from| from..=from);
    if let Some(path) = &args.csv {
        if let (None, Some(survey)) = (from, &findings.survey) {
            check_rows(if within { &survey.pairs_within } else { &survey.pairs }.iter().sum())?;
        }
        let starts = starts.clone();
        files::write_whole(path, call.budget, |out| {
            reach::write_sets(out, &graph, starts, moves, within)
        })?;
    }
    if let Some(path) = &args.distances {
        files::write_whole(path, call.budget, |out| reach::write_distances(out, &graph, starts))?;
    }
    if let Some(path) = &args.picture {
        args.matrix.picture(&graph, moves, within).save(path, call.budget)?;
    }
    let written = [&args.csv, &args.distances, &args.picture];
    report(output, &written, &findings, &findings.lines()?)?;
    Ok(Exit::Answered)
}

fn check_rows(rows: u64) -> Result<()> {
    ensure!(rows <= MAX_ROWS, "{rows} rows of CSV are past the limit of 10^8; try --from S");
    Ok(())
}

fn survey(graph: &MoveGraph, moves: usize, output: Output) -> Survey {
    let bar = ProgressBar::hidden();
    // A smaller board is done before a bar could be read.
    if !output.quiet && graph.size() > 20_000 {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    let survey = Survey::of(graph, moves, |strips| {
        bar.set_length(strips as u64);
        bar.inc(1);
    });
    bar.finish_and_clear();
    survey
}

impl Findings {
    fn lines(&self) -> Result<String> {
        let Self { size, edges, moves, .. } = self;
        let mut text = format!("So-Soo-Yoo on 1 to {size}: {edges} edges");
        if let Some(survey) = &self.survey {
            let (how, pairs) = if self.within {
                ("at most", &survey.pairs_within)
            } else {
                ("exactly", &survey.pairs)
            };
            writeln!(text, ", diameter {}", survey.diameter)?;
            write!(text, "ordered pairs joined by {how} k moves, k = 1 to {moves}: ")?;
            text += &abridged(pairs, *moves);
        }
        if let Some(FromSquare { from, sets, distances, route }) = &self.square {
            for (order, set) in (1..).zip(sets) {
                let orders = if self.within { "1.." } else { "" };
                let (count, members) = (set.len(), abridged(set, 200));
                write!(text, "\nR{orders}{order}({from}) has {count}: {members}")?;
            }
            let farthest = distances.iter().max().unwrap_or(&0);
            write!(text, "\ngreatest distance from {from}: {farthest}")?;
            if let Some(route) = route {
                let squares = abridged(route, route.len());
                write!(text, "\nshortest route, of length {}: {squares}", route.len() - 1)?;
            }
        }
        for Dimension { matrix, estimate, box_sides, .. } in &self.dimensions {
            write!(text, "\nbox-counting estimate, {matrix}: ")?;
            match estimate.zip(box_sides.last()) {
                Some((slope, side)) => write!(text, "{slope:.2} (boxes of side 1 to {side})")?,
                None => text += "none; it needs a size of 8 or more",
            }
        }
        Ok(text)
    }
}
