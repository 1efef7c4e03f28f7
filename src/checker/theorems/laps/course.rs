//! The course of the two walkers on a model board: the order in which they visit its layers, and
//! the three bands that larger boards repeat. This is the geometry of steps 5 and 6.

use std::collections::HashSet;
use std::ops::Range;

use crate::checker::fault::{Fault, Result, limit};
use crate::checker::geometry::{Cell, Leaper};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::theorems::laps::graph::{Graph, Place};
use crate::checker::theorems::laps::layer::Pairs;
use crate::checker::theorems::laps::paths::{End, LIMIT, Sighting};

/// The direction (2, -1) of the chords that are followed.
pub(super) const FOLLOWED: usize = 2;

/// One layer of the board.
pub(super) struct Visit {
    /// 0 for the walker on the bottom and the right, and 1 for the other.
    pub walker: usize,
    pub place: Place,
    is_side: bool,
    /// In the board's coordinates.
    cells: Vec<Cell>,
    /// For each of them in the ring, its place in the layer and its moves by the scan's codes.
    moves: Vec<(usize, [Sighting; 8])>,
}

impl Visit {
    pub(super) fn sightings(&self, pairs: &Pairs) -> Vec<[Sighting; 2]> {
        let used = |(index, moves): &(usize, [Sighting; 8])| {
            let pair = pairs[*index];
            [pair.trailing_zeros(), pair.ilog2()].map(|code| moves[code as usize])
        };
        self.moves.iter().map(used).collect()
    }
}

pub(super) struct Band {
    pub visits: Range<usize>,
    /// For each end that waits before the band, its copy that waits after it.
    pub onward: QuickMap<End, End>,
}

impl Band {
    pub(super) fn back(&self) -> QuickMap<End, End> {
        self.onward.iter().map(|(&end, &copy)| (copy, end)).collect()
    }
}

pub(super) struct Course {
    /// The walkers start together at the cut before this stage, and meet at the cut before that.
    pub start: Place,
    pub goal: Place,
    side: isize,
    /// Cells of this depth or more follow the field.
    depth: isize,
    knight: Leaper,
    pub visits: Vec<Visit>,
    pub bands: Vec<Band>,
}

const fn level(Cell(x, y): Cell) -> isize {
    x + 2 * y
}

impl Course {
    /// Each side has `columns` layers, and bands of this `width` in all, which may be 0.
    pub(super) fn new(
        graph: &Graph,
        side: isize,
        columns: isize,
        depth: isize,
        width: isize,
        follows_paths: bool,
    ) -> Result<Self> {
        limit("cells along a model board's side", side.cast_unsigned(), LIMIT.cast_unsigned() / 4)?;
        let knight = Leaper::new(1, 2)?;
        let (start, goal) = (graph.middle(0), graph.middle(2));
        let mut course = Self { start, goal, side, depth, knight, visits: vec![], bands: vec![] };
        course.order_visits(graph, columns.cast_unsigned());
        if follows_paths {
            course.list_moves();
        }
        // For each walker, the corner that its side starts from, and how far the band takes it.
        // Both shifts add `width` to the level.
        let (along, up) = (Cell(width, 0), Cell(0, width / 2));
        let bands = [[(0, along), (3, up)], [(1, up), (3, up)], [(1, up), (2, along)]];
        for band in bands.into_iter().filter(|_| width > 0) {
            course.add_band(band)?;
        }
        Ok(course)
    }

    /// The same visits, from the goal to the start.
    pub(super) fn reversed(mut self) -> Self {
        let length = self.visits.len();
        self.visits.reverse();
        for Visit { moves, .. } in &mut self.visits {
            moves.reverse();
            let sightings = moves.iter_mut().flat_map(|(_, sightings)| sightings).flatten();
            sightings.for_each(|(_, is_new)| *is_new = !*is_new);
        }
        let reversed = |band: &Band| Band {
            visits: length - band.visits.end..length - band.visits.start,
            onward: band.back(),
        };
        let bands = self.bands.iter().rev().map(reversed).collect();
        Self { start: self.goal, goal: self.start, bands, ..self }
    }

    /// The end by which a walker enters an arc: 0 if it goes anticlockwise, and otherwise 1.
    pub(super) fn near_end(&self, walker: usize) -> usize {
        if self.start.corner == 0 { walker } else { 1 - walker }
    }

    fn is_in_ring(&self, Cell(x, y): Cell) -> bool {
        x.min(y).min(self.side - 1 - x.max(y)) < self.depth
    }

    /// Any interleaving of the two walks is sound. This one takes the two ends of a chord at about
    /// the same time, so that few paths wait.
    fn order_visits(&mut self, graph: &Graph, columns: usize) {
        let mut lap = Vec::new();
        for (corner, scan) in graph.scans.iter().enumerate() {
            let turned = |cell| (0..corner).fold(cell, |Cell(x, y), _| Cell(self.side - 1 - y, x));
            let column = |it| (scan.side_stage(it), it + scan.corner_layers - scan.side_stage(it));
            let stages = (0..scan.corner_layers).map(|stage| (stage, 0));
            for (stage, shift) in stages.chain((0..columns).map(column)) {
                let cells = scan.stages[stage].cells.iter();
                lap.push(Visit {
                    walker: 0,
                    place: Place { corner, stage },
                    is_side: stage >= scan.corner_layers,
                    cells: cells.map(|&it| turned(it + Cell(shift.cast_signed(), 0))).collect(),
                    moves: Vec::new(),
                });
            }
        }
        lap.rotate_left(self.start.stage);
        let half = lap.iter().take_while(|it| it.place != self.goal).count();
        let back = lap.split_off(half).into_iter().rev().map(|it| Visit { walker: 1, ..it });
        let mut timed = Vec::new();
        for walk in [lap, back.collect()] {
            let mut time = 0;
            for visit in walk {
                let cells = visit.cells.iter().filter(|&&cell| self.is_in_ring(cell));
                let (sum, count) =
                    cells.fold((0, 0), |(sum, count), &it| (sum + level(it), count + 1));
                time = time.max(sum / count.max(1));
                timed.push((time, visit));
            }
        }
        timed.sort_by_key(|&(time, _)| time);
        self.visits = timed.into_iter().map(|(_, visit)| visit).collect();
    }

    /// The name of a move from a cell of the ring, if it is followed.
    fn end(&self, cell: Cell, code: usize) -> Option<End> {
        let other = cell + self.knight.step(code);
        if self.is_in_ring(other) {
            let is_on_board = other.0.min(other.1) >= 0 && other.0.max(other.1) < self.side;
            is_on_board.then(|| End::of_move(if code < 4 { cell } else { other }, code % 4))
        } else {
            (code % 4 == FOLLOWED).then(|| End::of_chord(level(cell)))
        }
    }

    fn list_moves(&mut self) {
        let mut seen = HashSet::new();
        let mut visits = std::mem::take(&mut self.visits);
        for Visit { place, cells, moves, .. } in &mut visits {
            for (index, &cell) in cells.iter().enumerate().filter(|it| self.is_in_ring(*it.1)) {
                let sighting = |code: usize| {
                    // Each quarter-turn takes code c to code c - 2.
                    let end = self.end(cell, (code + 6 * place.corner) % 8)?;
                    Some((end, seen.insert(end)))
                };
                moves.push((index, std::array::from_fn(sighting)));
            }
        }
        self.visits = visits;
    }

    /// The ends that are seen once before a visit and once from it on, each with the walker, the
    /// cell and the code of the second time. A move from one walker to the other is left out.
    fn waiting(&self, time: usize) -> QuickMap<End, (usize, Cell, usize)> {
        let sightings = |visit: &Visit| {
            let (walker, cells) = (visit.walker, visit.cells.iter().copied());
            let cells = cells.filter(|&cell| self.is_in_ring(cell));
            let moves = cells.flat_map(|cell| (0..8).map(move |code| (cell, code)));
            let named = |(cell, code)| Some((self.end(cell, code)?, (walker, cell, code)));
            moves.filter_map(named).collect::<Vec<_>>()
        };
        let earlier: QuickMap<End, _> = self.visits[..time].iter().flat_map(sightings).collect();
        let is_waiting = |(end, (walker, ..)): &(End, (usize, Cell, usize))| {
            earlier.get(end).is_some_and(|first| end.is_chord() || first.0 == *walker)
        };
        self.visits[time..].iter().flat_map(sightings).filter(is_waiting).collect()
    }

    /// Finds a run of visits, after the last band, that takes each walker so far along its side.
    fn add_band(&mut self, band: [(usize, Cell); 2]) -> Result<()> {
        let lengths = band.map(|(_, Cell(x, y))| (x + y).cast_unsigned());
        let is_band = |visits: &[Visit]| {
            let count =
                |corner| visits.iter().filter(|it| it.is_side && it.place.corner == corner).count();
            band.map(|(corner, _)| count(corner)) == lengths
        };
        let first = self.bands.last().map_or(0, |it| it.visits.end);
        let runs = (first..self.visits.len()).map(|start| start..start + lengths[0] + lengths[1]);
        let runs: Vec<_> =
            runs.filter(|it| self.visits.get(it.clone()).is_some_and(is_band)).collect();
        let no_room = || Fault::rejected("a model board has no room for its bands");
        let visits = runs.get(runs.len() / 2).ok_or_else(no_room)?.clone();
        let after = self.waiting(visits.end);
        let copies =
            self.waiting(visits.start).into_iter().filter_map(|(end, (walker, cell, code))| {
                let cell = cell + band[walker].1;
                let copy = self.end(cell, code)?;
                (after.get(&copy) == Some(&(walker, cell, code))).then_some((end, copy))
            });
        let onward = copies.collect();
        self.bands.push(Band { visits, onward });
        Ok(())
    }
}
