//! Everything that the command `reach` can ask of one board, and its report, tables and picture.
//!
//! The parts are worked out in turn, the quickest first, so a limit leaves those that were done.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::boxes::Dimension;
use super::{AllPairs, Matrix, MoveGraph, check_moves, square};
use crate::engine::budget::{Budget, Limit};
use crate::engine::{Options, files};
use crate::render::{Look, Picture};
use crate::topics::walks::abridged;

const MAX_ROWS: u64 = 100_000_000;

pub(crate) struct Study<'a> {
    pub size: u64,
    pub moves: u64,
    /// Whether order k means 1 to k moves, rather than exactly k.
    pub within: bool,
    pub from: Option<i64>,
    pub to: Option<i64>,
    pub counts_pairs: bool,
    pub counts_boxes: bool,
    /// Where to write the sets and the distances as CSV, and which matrix to draw where.
    pub sets: Option<&'a Path>,
    pub distances: Option<&'a Path>,
    pub picture: Option<(Matrix, &'a Path)>,
    pub look: &'a Look,
}

#[derive(Default, Serialize)]
pub(crate) struct Reached {
    size: u64,
    moves: usize,
    within: bool,
    edges: Option<usize>,
    #[serde(flatten)]
    pairs: Option<AllPairs>,
    #[serde(flatten)]
    square: Option<FromSquare>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dimensions: Vec<Dimension>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
}

#[derive(Serialize)]
struct FromSquare {
    from: u32,
    sets: Vec<Vec<u32>>,
    distances: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Vec<u32>>,
}

impl Study<'_> {
    pub fn run(&self, options: &Options, budget: &Budget) -> Result<Reached> {
        let Self { size, within, .. } = *self;
        let mut reached =
            Reached { size, moves: check_moves(self.moves)?, within, ..Reached::default() };
        if budget.absorb(self.fill(&mut reached, options, budget))?.is_none() {
            reached.stopped = budget.reached();
        }
        Ok(reached)
    }

    fn fill(&self, reached: &mut Reached, options: &Options, budget: &Budget) -> Result<()> {
        let Reached { size, moves, within, .. } = *reached;
        if self.counts_pairs {
            AllPairs::check_size(size)?;
        }
        let from = self.from.map(|number| square(number, size, "start")).transpose()?;
        let to = self.to.map(|number| square(number, size, "goal")).transpose()?;
        if self.distances.is_some() && from.is_none() {
            check_rows(size * size)?;
        }
        let graph = &MoveGraph::new(size, budget)?;
        reached.edges = Some(graph.edge_count());
        if let Some(from) = from {
            let sets = graph.sets(from, within).take(moves).map(|set| budget.check().map(|()| set));
            let (sets, route) =
                (sets.collect::<Result<_, _>>()?, to.map(|to| graph.route(from, to)));
            reached.square =
                Some(FromSquare { from, sets, distances: graph.distances(from), route });
        }
        if self.counts_pairs {
            reached.pairs = Some(AllPairs::of(graph, moves, options, budget)?);
        }
        if self.counts_boxes {
            reached.dimensions = Matrix::dimensions(graph, moves, within, options, budget)?;
        }
        if self.sets.is_some() && from.is_none() {
            check_rows(reached.pair_counts().iter().sum())?;
        }
        self.write_tables(graph, from.map_or(1..=graph.size(), |from| from..=from), budget)?;
        if let Some((matrix, path)) = self.picture {
            matrix.picture(graph, moves, within, options, budget)?.save(path, self.look, budget)?;
        }
        Ok(())
    }

    fn write_tables(
        &self,
        graph: &MoveGraph,
        starts: RangeInclusive<u32>,
        budget: &Budget,
    ) -> Result<()> {
        if let Some(path) = self.sets {
            files::write_whole(path, budget, |out| {
                writeln!(out, "from,to,{}", if self.within { "within" } else { "moves" })?;
                for from in starts.clone() {
                    for (order, set) in (1..=self.moves).zip(graph.sets(from, self.within)) {
                        set.iter().try_for_each(|to| writeln!(out, "{from},{to},{order}"))?;
                    }
                }
                Ok(())
            })?;
        }
        let Some(path) = self.distances else { return Ok(()) };
        files::write_whole(path, budget, |out| {
            writeln!(out, "from,to,distance")?;
            for from in starts {
                for (to, distance) in (1_u32..).zip(graph.distances(from)) {
                    writeln!(out, "{from},{to},{distance}")?;
                }
            }
            Ok(())
        })
    }
}

fn check_rows(rows: u64) -> Result<()> {
    ensure!(rows <= MAX_ROWS, "{rows} rows of CSV are past the limit of 10^8; try --from S");
    Ok(())
}

impl Reached {
    fn pair_counts(&self) -> &[u64] {
        self.pairs
            .as_ref()
            .map_or(&[], |all| if self.within { &all.pairs_within } else { &all.pairs })
    }
}

impl fmt::Display for Reached {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, moves, .. } = *self;
        write!(out, "So-Soo-Yoo on 1 to {size}")?;
        self.edges.iter().try_for_each(|edges| write!(out, ": {edges} edges"))?;
        if let Some(all) = &self.pairs {
            let how = if self.within { "at most" } else { "exactly" };
            let counts = abridged(self.pair_counts(), moves);
            writeln!(out, ", diameter {}", all.diameter)?;
            write!(out, "ordered pairs joined by {how} k moves, k = 1 to {moves}: {counts}")?;
        }
        if let Some(FromSquare { from, sets, distances, route }) = &self.square {
            for (order, set) in (1..).zip(sets) {
                let orders = if self.within { "1.." } else { "" };
                let (count, members) = (set.len(), abridged(set, 200));
                write!(out, "\nR{orders}{order}({from}) has {count}: {members}")?;
            }
            let farthest = distances.iter().max().unwrap_or(&0);
            write!(out, "\ngreatest distance from {from}: {farthest}")?;
            if let Some(route) = route {
                let squares = abridged(route, route.len());
                write!(out, "\nshortest route, of length {}: {squares}", route.len() - 1)?;
            }
        }
        for Dimension { matrix, estimate, box_sides, .. } in &self.dimensions {
            write!(out, "\nbox-counting estimate, {matrix}: ")?;
            match estimate.zip(box_sides.last()) {
                Some((slope, side)) => write!(out, "{slope:.2} (boxes of side 1 to {side})")?,
                None => write!(out, "none; it needs a size of 8 or more")?,
            }
        }
        self.stopped.iter().try_for_each(|limit| {
            write!(out, "\n{limit}; figures and files that were unfinished are left out")
        })
    }
}
