//! The catalogue by backtracking.
//!
//! No symmetry in the group fixes a cell or a knight's move, so an entry is a Hamiltonian cycle in
//! the graph of orbits. The corner has two moves, so the cycle is a path from a1 by b3 that ends
//! in the orbit of c2. An orbit that is down to two neighbours off the path must be visited next.

use super::prospects::{Outlook, Prospects};
use super::{Entry, Filter, Group};
use crate::board::{Board, Cell, Leaper};

const STEPS_PER_PAUSE: u64 = 1 << 14;

/// The choices after a cell of the path.
#[derive(Clone, Copy)]
struct Step {
    orbit: usize,
    outlook: Outlook,
    choices: [u32; 8],
    count: usize,
    tried: usize,
}

/// The entries of one catalogue, one at a time and in a fixed order.
pub(crate) struct Entries<'a> {
    board: &'a Board,
    group: Group,
    prospects: Prospects<'a>,
    /// By cell: its orbit, and the cells one move away.
    orbit: Vec<usize>,
    moves: Vec<Vec<u32>>,
    /// By orbit: the other orbits one move away.
    adjacent: Vec<Vec<usize>>,
    /// By orbit: how many of those can still come before or after it.
    free: Vec<u8>,
    visited: Vec<bool>,
    last_orbit: usize,
    path: Vec<Cell>,
    /// One for each cell of the path after a1.
    stack: Vec<Step>,
    steps: u64,
}

impl<'a> Entries<'a> {
    /// The entries of a board that the group admits, less many that the filter would not pass.
    pub fn new(board: &'a Board, group: Group, filter: &'a Filter) -> Self {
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
        let mut entries = Self {
            board,
            group,
            prospects: Prospects::new(board, group, filter),
            orbit,
            moves,
            free: adjacent.iter().map(|others| others.len() as u8).collect(),
            visited: vec![false; adjacent.len()],
            last_orbit: adjacent[0].get(1).copied().unwrap_or(0),
            adjacent,
            path: vec![Cell::new(0, 0)],
            stack: Vec::new(),
            steps: 0,
        };
        entries.visited[0] = true;
        let outlook = entries.prospects.extend(&entries.path, Outlook::default());
        if let Some(outlook) = outlook.filter(|_| entries.adjacent[0].len() == 2) {
            entries.enter(board.index(Cell::new(1, 2)) as u32, outlook);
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
            let step = self.stack.last_mut()?;
            if step.tried == step.count {
                self.leave();
                continue;
            }
            let (cell, outlook) = (step.choices[step.tried], step.outlook);
            step.tried += 1;
            if self.orbit[cell as usize] != self.last_orbit {
                self.enter(cell, outlook);
            } else if let Some(entry) = self.finish(cell) {
                return Some(entry);
            }
        }
    }

    pub const fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    /// A rough share of the search that is done, taking all choices at a step to be equal work.
    pub fn share_done(&self) -> f64 {
        let steps = self.stack.iter().rev().filter(|step| step.tried > 0);
        steps.fold(1.0, |within, step| ((step.tried - 1) as f64 + within) / step.count as f64)
    }

    fn enter(&mut self, cell: u32, outlook: Outlook) {
        self.path.push(self.board.cell(cell as usize));
        let Some(outlook) = self.prospects.extend(&self.path, outlook) else {
            self.path.pop();
            return;
        };
        let own = self.orbit[cell as usize];
        self.visited[own] = true;
        let (mut stranded, mut forced) = (0, 0);
        for &other in &self.adjacent[own] {
            self.free[other] -= 1;
            if self.free[other] < 2 && !self.visited[other] {
                (stranded, forced) = (stranded + 1, other);
            }
        }
        let is_last = self.path.len() + 1 == self.adjacent.len();
        let mut step = Step { orbit: own, outlook, choices: [0; 8], count: 0, tried: 0 };
        for &next in &self.moves[cell as usize] {
            let other = self.orbit[next as usize];
            if !self.visited[other]
                && (stranded == 0 || stranded == 1 && other == forced)
                && (other == self.last_orbit) == is_last
            {
                step.choices[step.count] = next;
                step.count += 1;
            }
        }
        // Warnsdorff's order changes no count, but reaches a large board's first entries sooner.
        step.choices[..step.count].sort_by_key(|&next| self.free[self.orbit[next as usize]]);
        self.stack.push(step);
    }

    fn leave(&mut self) {
        if let Some(Step { orbit: own, .. }) = self.stack.pop() {
            self.path.pop();
            self.visited[own] = false;
            for &other in &self.adjacent[own] {
                self.free[other] += 1;
            }
        }
    }

    fn finish(&self, last: u32) -> Option<Entry<'a>> {
        let corner = self.moves[last as usize].iter().find(|&&c| self.orbit[c as usize] == 0)?;
        let end = [last, *corner].map(|index| self.board.cell(index as usize));
        let path = [&self.path[..], &end].concat();
        Some(Entry { board: self.board, group: self.group, path }).filter(Entry::is_representative)
    }
}
