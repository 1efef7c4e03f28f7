//! `audit` and `convert`.

mod blocks;
mod claims;
mod convert;
mod faults;
mod files;
mod mixtures;
mod reading;
mod refusals;
mod walk;

use std::path::Path;

use destrier::Audit;

use crate::support::{Run, command};

/// A closed tour with 28 turns and 49 crossings.
const GRID: &str = "\
25 12  1 16 27 10
 2 21 26 11  6 17
13 24 15 30  9 28
20  3 22  7 18  5
23 14 19  4 29  8
";
const SQUARES: &str =
    "c5 a4 b2 d1 f2 e4 d2 f1 e3 f5 d4 b5 a3 b1 c3 d5 f4 e2 c1 a2 b4 c2 a1 b3 a5 c4 e5 f3 e1 d3";
const OPEN: &str = "25 10 5 14 23\n4 15 24 11 6\n9 18 13 22 1\n16 3 20 7 12\n19 8 17 2 21\n";
const CIRCUITS: &str = "a1 b3 d4 c2\nb1 a3 c4 d2\nc1 a2 b4 d3\nd1 b2 a4 c3\n";

/// Runs a command with this on its standard input.
fn piped(line: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(command(Path::new("."), line).write_stdin(input.as_ref()))
}

#[track_caller]
fn only(text: &str) -> Audit {
    let mut audits = destrier::audit(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(audits.len(), 1, "{text}");
    audits.remove(0)
}

/// Rewrites each number of a grid.
fn renumbered(grid: &str, new: impl Fn(i32) -> i32) -> String {
    let word = |word: &str| new(word.parse().unwrap()).to_string();
    let row = |row: &str| row.split_whitespace().map(word).collect::<Vec<_>>().join(" ");
    grid.lines().map(row).collect::<Vec<_>>().join("\n")
}
