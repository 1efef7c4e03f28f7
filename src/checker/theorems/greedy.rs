//! The claim `greedy-walk`: these are the first terms of a leaper's walk on a numbered board, on
//! which it always moves to the lowest unvisited label, and steps back where there is none.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::syntax::json::{self, Object};
use crate::checker::watch::{Stop, Watch};
use crate::checker::wording::Statement;

const MOST_TERMS: usize = 100_000_001;
/// With these limits no coordinate passes 2^38, so no label overflows.
const GREATEST_START: u64 = 10_u64.pow(15);
const LONGEST_LEAP: u32 = 1000;

type Point = (i64, i64);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Numbering {
    Spiral,
    Quadrant,
}

impl Numbering {
    fn label(self, (x, y): Point) -> Option<i128> {
        let (x, y) = (i128::from(x), i128::from(y));
        let ring = x.abs().max(y.abs());
        // The spiral's ring ends at (ring, -ring). Count back from there, side by side.
        let end = (2 * ring + 1) * (2 * ring + 1);
        Some(match self {
            Self::Spiral if y == -ring => end - (ring - x),
            Self::Spiral if x == -ring => end - 2 * ring - (y + ring),
            Self::Spiral if y == ring => end - 4 * ring - (x + ring),
            Self::Spiral => end - 6 * ring - (ring - y),
            Self::Quadrant if x < 0 || y < 0 => return None,
            Self::Quadrant => (x + y + 1) * (x + y + 2) / 2 - x,
        })
    }

    /// Tries the few points that could have this label.
    fn point(self, label: u64) -> Option<Point> {
        let number = i64::try_from(label).ok()?;
        let ring = ((number - 1).isqrt() + 1) / 2;
        let back = (2 * ring + 1) * (2 * ring + 1) - number;
        let on_diagonal = |diagonal: i64| {
            let x = (diagonal + 1) * (diagonal + 2) / 2 - number;
            (x, diagonal - x)
        };
        let candidates = [
            (ring - back, -ring),
            (-ring, back - 3 * ring),
            (back - 5 * ring, ring),
            (ring, 7 * ring - back),
            on_diagonal((2 * number).isqrt() - 1),
            on_diagonal((2 * number).isqrt()),
        ];
        candidates.into_iter().find(|&point| self.label(point) == Some(label.into()))
    }
}

/// The piece, the board and the start, which together decide the walk.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Walker {
    pub leaper: [u32; 2],
    pub numbering: Numbering,
    pub start: u64,
    /// The walk ends at this trap, from 1. With none it never ends.
    pub traps: Option<u64>,
}

/// The first term that is not where the walker goes.
pub(crate) struct WrongTerm {
    /// From 0.
    pub position: usize,
    /// What it should be; none if the walk has ended before it.
    pub expected: Option<i128>,
    pub cause: String,
}

struct Replay {
    walker: Walker,
    leaps: Vec<Point>,
    /// The way from the start to the piece.
    path: Vec<Point>,
    /// The visited labels: a table for the low ones, which are nearly all, and a set for the rest.
    low_labels: Vec<bool>,
    high_labels: HashSet<i128>,
    traps: u64,
}

impl Replay {
    fn is_visited(&self, label: i128) -> bool {
        let low = usize::try_from(label).ok().and_then(|index| self.low_labels.get(index));
        low.copied().unwrap_or_else(|| self.high_labels.contains(&label))
    }

    fn visit(&mut self, label: i128, point: Point) {
        match usize::try_from(label).ok().and_then(|index| self.low_labels.get_mut(index)) {
            Some(visited) => *visited = true,
            None => _ = self.high_labels.insert(label),
        }
        self.path.push(point);
    }

    fn lowest_move(&self) -> Option<(i128, Point)> {
        let &(x, y) = self.path.last()?;
        let points = self.leaps.iter().map(|&(dx, dy)| (x + dx, y + dy));
        let labelled =
            points.filter_map(|point| Some((self.walker.numbering.label(point)?, point)));
        labelled.filter(|&(label, _)| !self.is_visited(label)).min()
    }

    /// The next new square, after any steps back.
    fn next(&mut self) -> Option<(i128, Point)> {
        loop {
            if let Some(lowest) = self.lowest_move() {
                return Some(lowest);
            }
            self.traps += 1;
            if Some(self.traps) == self.walker.traps {
                return None;
            }
            self.path.pop()?;
        }
    }

    fn explain(&self, term: u64, expected: Option<i128>) -> String {
        let here = self.path.last().and_then(|&point| self.walker.numbering.label(point));
        match (here, expected) {
            (None, _) => format!("{term} should be {}, the start", self.walker.start),
            (Some(here), None) => {
                format!("{term} comes after the end: the piece is trapped on {here}")
            }
            (Some(here), Some(expected)) => {
                let again = if self.is_visited(term.into()) { ", visited before," } else { "" };
                let reason = format!("the lowest unvisited label a move from {here}");
                format!("{term}{again} should be {expected}, {reason}")
            }
        }
    }
}

/// Replays the walk beside the terms. The outer error is for input that cannot be judged.
pub(crate) fn audit_until(
    walker: Walker,
    terms: &[u64],
    stop: Stop,
) -> Result<Result<Statement, WrongTerm>> {
    let watch = Watch::new(stop);
    let [a, b] = walker.leaper;
    require!(a <= b && (1..=LONGEST_LEAP).contains(&b), "{a},{b} is not a leaper");
    require!((1..=GREATEST_START).contains(&walker.start), "the start must be from 1 to 10^15");
    require!(walker.traps != Some(0), "`traps` must be at least 1");
    require!(!terms.is_empty(), "there are no terms");
    limit("terms", terms.len(), MOST_TERMS)?;
    let start = walker.numbering.point(walker.start);
    let start = start.ok_or_else(|| Fault::rejected("the start is not on the board"))?;

    let (a, b) = (i64::from(a), i64::from(b));
    let leaps = [(a, b), (b, a)].map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]).concat();
    let low_labels = vec![false; 8 * terms.len()];
    let high_labels = HashSet::new();
    let mut replay = Replay { walker, leaps, path: Vec::new(), low_labels, high_labels, traps: 0 };
    for (position, &term) in terms.iter().enumerate() {
        watch.spend(1)?;
        match if position == 0 { Some((walker.start.into(), start)) } else { replay.next() } {
            Some((label, point)) if label == term.into() => replay.visit(label, point),
            next => {
                let expected = next.map(|(label, _)| label);
                let cause = replay.explain(term, expected);
                return Ok(Err(WrongTerm { position, expected, cause }));
            }
        }
    }
    Ok(Ok(statement(&replay, terms)))
}

fn statement(replay: &Replay, terms: &[u64]) -> Statement {
    let Walker { leaper: [a, b], numbering, start, .. } = replay.walker;
    let board = match numbering {
        Numbering::Spiral => "the plane numbered in a square spiral",
        Numbering::Quadrant => "the quadrant numbered along its antidiagonals",
    };
    let (count, last) = (terms.len(), terms[terms.len() - 1]);
    let past = match replay.traps {
        0 => String::new(),
        1 => ", stepping back from 1 trap".into(),
        traps => format!(", stepping back from {traps} traps"),
    };
    let state = if replay.lowest_move().is_none() { "trapped" } else { "not trapped" };
    let text = format!(
        "On {board}, the ({a},{b})-leaper that starts on {start} and always moves to the lowest \
         unvisited label visits the given terms in order{past}; square {count} is {last}, where it \
         is {state}."
    );
    Statement::worded(text, json!(replay.walker), false)
}

pub(crate) fn verify(claim: &Value, watch: &Watch) -> Result<Statement> {
    let claim = Object::new(claim, &["kind", "leaper", "numbering", "start", "traps", "terms"])?;
    let walker = Walker {
        leaper: claim.get("leaper")?,
        numbering: claim.read("numbering", json::choice)?,
        start: claim.get("start")?,
        traps: claim.optional("traps")?,
    };
    audit_until(walker, &claim.get::<Vec<u64>>("terms")?, watch.stop)?.map_err(|wrong| {
        Fault::rejected(wrong.cause).at(format_args!("term {}", wrong.position + 1))
    })
}
