//! The ring of a board as a graph: four scans, each joined to the next. A rival is a **lap** of it,
//! a walk once round whose steps' slacks add up to no more than the allowance.

use crate::checker::fault::Result;
use crate::checker::geometry::Cell;
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::theorems::laps::layer::State;
use crate::checker::theorems::laps::scan::Scan;
use crate::checker::theorems::laps::stages::{FAR, Step};
use crate::checker::watch::Watch;

/// A stage of one of the four scans, which are numbered anticlockwise from the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    pub corner: usize,
    pub stage: usize,
}

/// A step between two nodes of the ring.
#[derive(Clone, Copy)]
pub(super) struct Arc<'a> {
    pub place: Place,
    /// Where it starts and where it ends, anticlockwise.
    pub nodes: [usize; 2],
    pub step: &'a Step,
}

pub(super) struct Graph<'a> {
    pub scans: [&'a Scan; 4],
    pub allowance: i64,
    /// By place. Only those of some lap are sure to be kept.
    pub arcs: Vec<Arc<'a>>,
    nodes: usize,
}

impl<'a> Graph<'a> {
    /// `columns` is the number of layers of a side, of which only the residue matters.
    pub(super) fn new(
        scans: [&'a Scan; 4],
        columns: usize,
        allowance: i64,
        watch: &Watch,
    ) -> Result<Self> {
        // For each corner and stage, the nodes that its states have been given so far.
        let mut numbers = scans.map(|scan| vec![Vec::new(); scan.stages.len()]);
        let mut nodes = 0;
        let mut number = |(place, state): (Place, usize)| {
            let known: &mut Vec<Option<usize>> = &mut numbers[place.corner][place.stage];
            known.resize(known.len().max(state + 1), None);
            *known[state].get_or_insert_with(|| {
                nodes += 1;
                nodes - 1
            })
        };
        let mut arcs = Vec::new();
        for (corner, scan) in scans.iter().enumerate() {
            // A corner is entered in a state in which the side before it can end.
            let before = (corner + 3) % 4;
            let side_end = Place { corner: before, stage: scans[before].side_stage(columns) };
            let ends = scans[before].stages[side_end.stage].states.iter();
            let ends: QuickMap<&State, usize> = ends.zip(0..).collect();
            for (stage, steps) in scan.stages.iter().map(|it| &it.steps).enumerate() {
                let (place, next) =
                    (Place { corner, stage }, Place { corner, stage: scan.next(stage) });
                watch.spend(steps.len())?;
                for step in steps {
                    let from = match stage {
                        0 => ends.get(&scan.stages[0].states[step.from]).map(|&it| (side_end, it)),
                        _ => Some((place, step.from)),
                    };
                    let Some(from) = from else { continue };
                    arcs.push(Arc { place, nodes: [from, (next, step.to)].map(&mut number), step });
                }
            }
        }
        let mut graph = Self { scans, allowance, arcs, nodes };
        for corner in 0..4 {
            let [since, until] = graph.distances(graph.middle(corner), watch)?;
            let is_in_lap =
                |arc: &Arc| since[arc.nodes[0]] + arc.step.slack + until[arc.nodes[1]] <= allowance;
            graph.arcs.retain(is_in_lap);
        }
        Ok(graph)
    }

    pub(super) fn arcs_at(&self, place: Place) -> &[Arc<'a>] {
        let rest = &self.arcs[self.arcs.partition_point(|arc| arc.place < place)..];
        &rest[..rest.partition_point(|arc| arc.place == place)]
    }

    /// The stage that holds the corner cell. Every lap passes it once.
    pub(super) fn middle(&self, corner: usize) -> Place {
        let stages = self.scans[corner].stages.iter();
        Place { corner, stage: stages.take_while(|it| !it.cells.contains(&Cell(0, 0))).count() }
    }

    /// For each node, the least slack since the cut before `place`, and the least until that cut.
    pub(super) fn distances(&self, place: Place, watch: &Watch) -> Result<[Vec<i64>; 2]> {
        let mut distances = [vec![FAR; self.nodes], vec![FAR; self.nodes]];
        for (near, distances) in distances.iter_mut().enumerate() {
            self.arcs_at(place).iter().for_each(|arc| distances[arc.nodes[0]] = 0);
            let mut has_changed = true;
            while std::mem::take(&mut has_changed) {
                watch.spend(self.arcs.len())?;
                let relax = |arc: &Arc| {
                    let distance = distances[arc.nodes[near]] + arc.step.slack;
                    if distance <= self.allowance && distance < distances[arc.nodes[1 - near]] {
                        distances[arc.nodes[1 - near]] = distance;
                        has_changed = true;
                    }
                };
                if near == 0 {
                    self.arcs.iter().for_each(relax);
                } else {
                    self.arcs.iter().rev().for_each(relax);
                }
            }
        }
        Ok(distances)
    }

    /// The least depth from which every lap follows the field. `direction` gives the field's
    /// direction at a cell, as seen from a corner.
    pub(super) fn quiet_depth(&self, direction: impl Fn(usize, Cell) -> u8) -> isize {
        let strays = self.arcs.iter().flat_map(|Arc { place, step, .. }| {
            let cells = self.scans[place.corner].stages[place.stage].cells.iter().zip(step.pairs);
            cells.filter(|&(&cell, pair)| pair != 0x11 << direction(place.corner, cell))
        });
        strays.map(|(cell, _)| cell.0.min(cell.1) + 1).fold(2, isize::max)
    }
}
