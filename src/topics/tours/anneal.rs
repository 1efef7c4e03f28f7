//! Simulated annealing for tours with few crossings, which a SAT solver finds only slowly.
//!
//! The state is a path through every cell. A step is Pósa's rotation: join an end to a cell inside
//! the path, and drop the move that leaves that cell towards the end.

use super::CoverEncoding;
use crate::board::{Cover, Move, Shape};
use crate::engine::budget::Budget;
use crate::engine::model::Atom;

/// Steps in one cooling, per squared cell count.
const COOLING_STEPS: usize = 500;
/// A step reverses part of the path, so this limits steps × cells.
const MAX_WORK: usize = 2_000_000_000;
const HOT: f64 = 0.9;
const COLD: f64 = 0.35;
/// What it is worth, in crossings, for the ends of the path to be a move apart.
const CLOSING_BONUS: i32 = 2;

struct Annealer {
    path: Vec<usize>,
    position: Vec<usize>,
    /// By cell: its neighbours, and the moves to them.
    neighbours: Vec<Vec<(usize, Atom)>>,
    /// By move: the moves that cross it.
    crossed: Vec<Vec<Atom>>,
    /// By move: how many moves of the path cross it.
    load: Vec<i32>,
    crossings: i32,
}

impl Annealer {
    fn between(&self, one: usize, other: usize) -> Option<Atom> {
        self.neighbours[one].iter().find(|&&(cell, _)| cell == other).map(|&(_, atom)| atom)
    }

    fn change(&mut self, atom: Atom, by: i32) {
        self.crossings += by * self.load[atom];
        for &other in &self.crossed[atom] {
            self.load[other] += by;
        }
    }

    /// Rotates at one end, if that adds fewer crossings than `tolerance`.
    fn try_step(&mut self, random: &mut fastrand::Rng, tolerance: f64, bonus: i32) -> Option<()> {
        let (last, at_front) = (self.path.len() - 1, random.bool());
        let (near, far) = if at_front { (0, last) } else { (last, 0) };
        let (end, other_end) = (self.path[near], self.path[far]);
        let (pivot, added) = *random.choice(&self.neighbours[end])?;
        let next = if at_front { self.position[pivot] - 1 } else { self.position[pivot] + 1 };
        let new_end = Some(self.path[next]).filter(|&cell| cell != end)?;
        // The two moves share the pivot, so they do not cross each other unless they overlap.
        let dropped = self.between(pivot, new_end)?;
        let closes = |end| bonus * i32::from(self.between(end, other_end).is_some());
        let rise = self.load[added] - self.load[dropped] + closes(end) - closes(new_end);
        if f64::from(rise) >= tolerance {
            return None;
        }
        self.change(dropped, -1);
        self.change(added, 1);
        let turned = near.min(next)..near.max(next) + 1;
        self.path[turned.clone()].reverse();
        for index in turned {
            self.position[self.path[index]] = index;
        }
        Some(())
    }
}

impl CoverEncoding {
    fn path_along(&self, tour: &Cover) -> Option<Annealer> {
        let (board, leaper) = (tour.board(), tour.leaper());
        let mut annealed = Annealer {
            path: tour.circuits().first()?.iter().map(|&cell| board.index(cell)).collect(),
            position: vec![0; board.area()],
            neighbours: vec![Vec::new(); board.area()],
            crossed: vec![Vec::new(); self.moves.len()],
            load: vec![0; self.moves.len()],
            crossings: 0,
        };
        for cell in board.cells() {
            let link = |(code, to)| (board.index(to), self.atom(Move::new(leaper, cell, code)));
            annealed.neighbours[board.index(cell)] =
                board.neighbours(leaper, cell).map(link).collect();
        }
        for (one, other) in self.crossing_pairs() {
            annealed.crossed[one].push(other);
            annealed.crossed[other].push(one);
        }
        for index in 1..annealed.path.len() {
            annealed.position[annealed.path[index]] = index;
            annealed.change(annealed.between(annealed.path[index - 1], annealed.path[index])?, 1);
        }
        Some(annealed)
    }

    /// A tour with no more crossings than the given one. The effort depends on the size alone.
    pub(super) fn anneal(&self, tour: &Cover, seed: u32, budget: &Budget) -> Option<Cover> {
        let mut annealed = self.path_along(tour)?;
        let (cells, is_closed) = (annealed.path.len(), self.tours.shape != Shape::Open);
        let bonus = if is_closed { CLOSING_BONUS } else { 0 };
        // Boards much below 8 x 8 are quicker to solve than to anneal at length.
        let steps = (cells.min(64).pow(7) / 300_000).min(MAX_WORK / cells).max(1);
        let cooling = (COOLING_STEPS * cells * cells).min(steps);
        let mut random = fastrand::Rng::with_seed(seed.into());
        let mut best = (i32::MAX, Vec::new());
        for step in 0..steps {
            let closing = annealed
                .between(annealed.path[0], annealed.path[cells - 1])
                .map(|atom| annealed.load[atom]);
            let closing = if is_closed { closing } else { Some(0) };
            if let Some(crossings) =
                closing.map(|more| annealed.crossings + more).filter(|&c| c < best.0)
            {
                best = (crossings, annealed.path.clone());
            }
            if step % 4096 == 0 && budget.is_spent() {
                break;
            }
            let temperature = HOT - (HOT - COLD) * (step % cooling) as f64 / cooling as f64;
            let tolerance = -temperature * random.f64().ln();
            annealed.try_step(&mut random, tolerance, bonus);
        }
        let path = best.1;
        let mut cover = Cover::empty(tour.board().clone(), tour.leaper());
        for (&one, &other) in
            path.iter().zip(path.iter().skip(1).chain(path.first().filter(|_| is_closed)))
        {
            cover.toggle(self.moves[annealed.between(one, other)?]);
        }
        Some(cover)
    }
}
