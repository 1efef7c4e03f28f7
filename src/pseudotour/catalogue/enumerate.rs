//! The catalogue by backtracking.
//!
//! No symmetry in the group fixes a cell or a knight's move, so an entry is a Hamiltonian cycle in
//! the graph of orbits. The corner has two moves, so the cycle is a path from a1 by b3 that ends
//! in the orbit of c2. An orbit that is down to two neighbours off the path must be visited next.

use super::formula::code;
use super::{Entry, Formula, Group};
use crate::board::{Board, Cell, Leaper};

const STEPS_PER_PAUSE: u64 = 1 << 14;

/// A cell of the path, and the choices after it.
#[derive(Clone, Copy)]
struct Step {
    cell: u32,
    choices: [u32; 8],
    count: usize,
    tried: usize,
}

/// The entries of one catalogue, one at a time and in a fixed order.
pub(crate) struct Entries<'a> {
    board: &'a Board,
    group: Group,
    formula: Option<&'a Formula>,
    /// By cell: its orbit, and the cells one move away.
    orbit: Vec<usize>,
    moves: Vec<Vec<u32>>,
    /// By orbit: the other orbits one move away.
    adjacent: Vec<Vec<usize>>,
    /// By orbit: how many of those can still come before or after it.
    free: Vec<u8>,
    visited: Vec<bool>,
    last_orbit: usize,
    path: Vec<Step>,
    steps: u64,
}

impl<'a> Entries<'a> {
    /// All the entries, or those with one formula. Both must have admitted the board.
    pub fn new(board: &'a Board, group: Group, formula: Option<&'a Formula>) -> Self {
        let orbit: Vec<usize> = board.cells().map(|cell| group.orbit(board, cell)).collect();
        let reached =
            |cell| board.neighbours(Leaper::KNIGHT, cell).map(|(_, c)| board.index(c) as u32);
        let moves: Vec<Vec<u32>> = board.cells().map(|cell| reached(cell).collect()).collect();
        let mut adjacent = vec![Vec::new(); board.area() / 4];
        for (&own, targets) in orbit.iter().zip(&moves) {
            for other in targets.iter().map(|&target| orbit[target as usize]) {
                if other != own && !adjacent[own].contains(&other) {
                    adjacent[own].push(other);
                }
            }
        }
        let free = adjacent.iter().map(|others| others.len() as u8).collect();
        let visited = vec![false; adjacent.len()];
        let (path, corner) = (Vec::new(), adjacent[0].clone());
        let last_orbit = corner.get(1).copied().unwrap_or(0);
        let mut entries =
            Self { board, group, formula, orbit, moves, adjacent, free, visited, last_orbit, path, steps: 0 };
        if corner.len() == 2 {
            entries.visited[0] = true;
            entries.enter(board.index(Cell::new(1, 2)) as u32);
        }
        entries
    }

    /// Searches on to the next entry. `None` is the end, or a pause that comes every few
    /// milliseconds so that the caller can report progress or give up.
    pub fn advance(&mut self) -> Option<Entry<'a>> {
        loop {
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_PER_PAUSE) {
                return None;
            }
            let step = self.path.last_mut()?;
            if step.tried == step.count {
                self.leave();
                continue;
            }
            let cell = step.choices[step.tried];
            step.tried += 1;
            if self.orbit[cell as usize] != self.last_orbit {
                self.enter(cell);
            } else if let Some(entry) = self.finish(cell) {
                return Some(entry);
            }
        }
    }

    pub const fn is_finished(&self) -> bool {
        self.path.is_empty()
    }

    /// A rough share of the search that is done, taking all choices at a step to be equal work.
    pub fn share_done(&self) -> f64 {
        let steps = self.path.iter().rev().filter(|step| step.tried > 0);
        steps.fold(1.0, |within, step| ((step.tried - 1) as f64 + within) / step.count as f64)
    }

    fn enter(&mut self, cell: u32) {
        let own = self.orbit[cell as usize];
        self.visited[own] = true;
        let (mut stranded, mut forced) = (0, 0);
        for &other in &self.adjacent[own] {
            self.free[other] -= 1;
            if self.free[other] < 2 && !self.visited[other] {
                (stranded, forced) = (stranded + 1, other);
            }
        }
        let place = self.path.len() + 2;
        let is_last = place + 1 == self.adjacent.len();
        let mut step = Step { cell, choices: [0; 8], count: 0, tried: 0 };
        for &next in &self.moves[cell as usize] {
            let other = self.orbit[next as usize];
            if !self.visited[other]
                && (stranded == 0 || stranded == 1 && other == forced)
                && (other == self.last_orbit) == is_last
                && self.formula.is_none_or(|formula| self.fits(formula, place, next))
            {
                step.choices[step.count] = next;
                step.count += 1;
            }
        }
        // Warnsdorff's order changes no count, but reaches a large board's first entries sooner.
        step.choices[..step.count].sort_by_key(|&next| self.free[self.orbit[next as usize]]);
        self.path.push(step);
    }

    fn leave(&mut self) {
        if let Some(step) = self.path.pop() {
            let own = self.orbit[step.cell as usize];
            self.visited[own] = false;
            for &other in &self.adjacent[own] {
                self.free[other] += 1;
            }
        }
    }

    /// Whether the path so far, with `next` at this place, spells the formula from either end.
    fn fits(&self, formula: &Formula, place: usize, next: u32) -> bool {
        let cells = self.path.iter().map(|step| step.cell).zip(1..).chain([(next, place)]);
        let spelt = cells.map(|(cell, at)| (at, code(self.board, self.board.cell(cell as usize))));
        let codes = formula.codes();
        spelt.clone().all(|(at, code)| codes[at] == code)
            || spelt.clone().all(|(at, code)| codes[codes.len() - 1 - at] == code)
    }

    fn finish(&self, last: u32) -> Option<Entry<'a>> {
        let corner = self.moves[last as usize].iter().find(|&&c| self.orbit[c as usize] == 0)?;
        let cells = [0].into_iter().chain(self.path.iter().map(|s| s.cell)).chain([last, *corner]);
        let path = cells.map(|index| self.board.cell(index as usize)).collect();
        let entry = Entry { board: self.board, group: self.group, path };
        let is_wanted = self.formula.is_none_or(|formula| *formula == entry.formula());
        (entry.is_representative() && is_wanted).then_some(entry)
    }
}
