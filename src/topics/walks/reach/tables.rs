//! Sets and distances as CSV, for one start or for all.

use std::io::Write;

use anyhow::Result;

use super::MoveGraph;

/// A row for each square in each set Rk of each start.
pub(crate) fn write_sets(
    out: &mut dyn Write,
    graph: &MoveGraph,
    starts: impl Iterator<Item = u32>,
    moves: usize,
    within: bool,
) -> Result<()> {
    writeln!(out, "from,to,{}", if within { "within" } else { "moves" })?;
    for from in starts {
        for (order, set) in (1..=moves).zip(graph.sets(from, within)) {
            set.iter().try_for_each(|to| writeln!(out, "{from},{to},{order}"))?;
        }
    }
    Ok(())
}

pub(crate) fn write_distances(
    out: &mut dyn Write,
    graph: &MoveGraph,
    starts: impl Iterator<Item = u32>,
) -> Result<()> {
    writeln!(out, "from,to,distance")?;
    for from in starts {
        for (to, distance) in (1_u32..).zip(graph.distances(from)) {
            writeln!(out, "{from},{to},{distance}")?;
        }
    }
    Ok(())
}
