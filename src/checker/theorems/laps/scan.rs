//! Step 3, the scan of one corner: all that a 2-factor can do there within an allowance of slack.
//!
//! It goes down the left side of the quarter plane, round the corner and along the bottom side. It
//! starts with a **lead-in**, whose moves from above are free, so that it knows every state in which
//! the corner can be entered. The bottom side repeats, so its last layer leads back to its first.

use crate::checker::fault::Result;
use crate::checker::geometry::{Cell, Codes, Leaper};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::theorems::all_sizes::corners::least_charge;
use crate::checker::theorems::all_sizes::tables::Tables;
use crate::checker::theorems::laps::layer::{MOST_CELLS, Site};
use crate::checker::theorems::laps::stages::{Stage, drop_dead_ends, explore};
use crate::checker::watch::Watch;

/// A scan looks this far ahead, so a corner's layers start this far up the side from its square.
pub(super) const LOOK_AHEAD: isize = 2;
/// The rows of the lead-in. With fewer, more states that cannot occur are carried into the corner.
pub(super) const LEAD_IN: isize = 8;
/// At a lesser depth, turns cost little slack. This and the order of the cells affect only speed.
const OUTER: isize = 3;
const LEAD_IN_LAYER: usize = 5;

pub(super) struct Scan {
    /// The layers of the corner, and then one column of the side for each shift of the field.
    pub stages: Vec<Stage>,
    pub corner_layers: usize,
}

/// The cells of a scan that have a least depth or more, in layers.
struct Region<'a> {
    tables: &'a Tables,
    view: usize,
    least_depth: isize,
}

impl Region<'_> {
    /// The deep cells come first, since few of their choices last.
    fn lead_in(&self) -> Vec<Vec<Cell>> {
        let top = self.tables.size + LOOK_AHEAD;
        let row = |y| (self.least_depth..self.tables.depth).map(move |x| Cell(x, y));
        let mut cells: Vec<Cell> = (top..top + LEAD_IN).flat_map(row).collect();
        cells.sort_by_key(|&Cell(x, y)| (-x.max(OUTER), -y, -x));
        cells.chunks(LEAD_IN_LAYER).map(<[Cell]>::to_vec).collect()
    }

    /// Row by row down the left side, and then column by column along the bottom.
    fn corner(&self) -> Vec<Vec<Cell>> {
        let Tables { depth, size, .. } = *self.tables;
        let square = (0..size + LOOK_AHEAD).flat_map(|y| (0..size).map(move |x| Cell(x, y)));
        let is_scanned = |cell: &Cell| (self.least_depth..depth).contains(&cell.0.min(cell.1));
        let mut cells: Vec<Cell> = square.filter(is_scanned).collect();
        cells.sort_by_key(|&Cell(x, y)| (x - y - x.min(y), -x.min(y)));
        cells.chunks(MOST_CELLS).map(<[Cell]>::to_vec).collect()
    }

    fn side(&self, columns: isize) -> Vec<Vec<Cell>> {
        let Tables { depth, size, .. } = *self.tables;
        let column = |x| (self.least_depth..depth).rev().map(|y| Cell(x, y)).collect();
        (size..size + columns).map(column).collect()
    }

    fn sites(&self, cells: &[Cell]) -> Result<Vec<Site>> {
        let knight = Leaper::new(1, 2)?;
        let numbers: QuickMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let site = |&cell: &Cell| {
            let mut pairs = self.tables.charges(self.view, cell);
            let floor = least_charge(&pairs);
            for (_, charge) in &mut pairs {
                *charge -= floor;
            }
            pairs.sort_by_key(|&(_, slack)| slack);
            let neighbour = |code| numbers.get(&(cell + knight.step(code))).copied();
            Site { cell, pairs, neighbours: std::array::from_fn(neighbour) }
        };
        Ok(cells.iter().map(site).collect())
    }

    /// For each cell of the lead-in and the corner, the pairs that it can have, as far as these
    /// cells and a few columns of the side can tell.
    fn possible_pairs(&self, allowance: i64, watch: &Watch) -> Result<QuickMap<Cell, Vec<Codes>>> {
        let mut layers = [self.lead_in(), self.corner()].concat();
        let wanted = layers.len();
        layers.extend(self.side(LEAD_IN));
        let (sites, end) = (self.sites(&layers.concat())?, layers.len());
        // An empty layer that repeats ends the scan.
        layers.push(Vec::new());
        let mut stages = explore(&sites, layers, end, allowance, watch)?;
        drop_dead_ends(&mut stages, allowance);
        let mut possible = QuickMap::default();
        for Stage { cells, steps, .. } in &stages[..wanted] {
            for (index, &cell) in cells.iter().enumerate() {
                let mut pairs: Vec<Codes> = steps.iter().map(|step| step.pairs[index]).collect();
                pairs.sort_unstable();
                pairs.dedup();
                possible.insert(cell, pairs);
            }
        }
        Ok(possible)
    }
}

impl Scan {
    /// Scans the corner that sees this field.
    pub(super) fn new(tables: &Tables, view: usize, allowance: i64, watch: &Watch) -> Result<Self> {
        let (region, period) =
            (Region { tables, view, least_depth: 0 }, tables.fields.all[view].period());
        let (lead_in, corner) = (region.lead_in(), region.corner());
        let (entry, exit) = (lead_in.len(), lead_in.len() + corner.len());
        let mut layers = [lead_in, corner, region.side(period + LOOK_AHEAD)].concat();
        let mut sites = region.sites(&layers.concat())?;
        layers.truncate(exit + period.cast_unsigned());

        let possible = Region { least_depth: OUTER, ..region }.possible_pairs(allowance, watch)?;
        for Site { cell, pairs, .. } in &mut sites {
            pairs.retain(|(pair, _)| possible.get(cell).is_none_or(|it| it.contains(pair)));
        }
        let mut stages = explore(&sites, layers, exit, allowance, watch)?;
        drop_dead_ends(&mut stages[..=exit], allowance);
        // Only the states at the entry and along the side are compared with another scan's.
        stages[entry + 1..exit].iter_mut().for_each(|it| it.states = Vec::new());
        Ok(Self { stages: stages.split_off(entry), corner_layers: exit - entry })
    }

    /// The stage of a column of the side, from 0.
    pub(super) fn side_stage(&self, column: usize) -> usize {
        self.corner_layers + column % (self.stages.len() - self.corner_layers)
    }

    pub(super) fn next(&self, stage: usize) -> usize {
        if stage + 1 == self.stages.len() { self.corner_layers } else { stage + 1 }
    }
}
