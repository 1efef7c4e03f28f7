//! The catalogue by backtracking.
//!
//! No symmetry in the group fixes a cell or a knight's move, so an entry is a Hamiltonian cycle in
//! the graph of orbits. The corner has two moves, so the cycle is a path from a1 by b3 that ends
//! in the orbit of c2. An orbit that is down to two neighbours off the path must be visited next.

use std::collections::VecDeque;

use super::prospects::{Outlook, Prospects};
use super::{Entry, Filter, Group};
use crate::board::{Board, Cell, Leaper};

const STEPS_PER_PAUSE: u64 = 1 << 14;
/// Up to here the search is soon over, whatever its order.
const SMALL_AREA: usize = 64;
const MAX_WAITING_CELLS: usize = 200_000;

/// The choices after a cell of the path.
#[derive(Clone, Copy)]
struct Fork {
    orbit: usize,
    outlook: Outlook,
    choices: [u32; 8],
    count: usize,
    /// This branch has the choices from `tried` up to `end` left.
    tried: usize,
    end: usize,
}

/// A part of the search: the path so far, and the choices along it that are still to be tried.
#[derive(Clone)]
struct Branch<'a> {
    path: Vec<Cell>,
    /// One for each cell of the path after a1.
    stack: Vec<Fork>,
    /// By orbit: how many other orbits can still come before or after it.
    free: Vec<u8>,
    visited: Vec<bool>,
    prospects: Prospects<'a>,
}

/// The entries of one catalogue, one at a time and in a fixed order.
pub(crate) struct Entries<'a> {
    board: &'a Board,
    group: Group,
    /// By cell: its orbit, and the cells one move away.
    orbit: Vec<usize>,
    moves: Vec<Vec<u32>>,
    /// By orbit: the other orbits one move away.
    adjacent: Vec<Vec<usize>>,
    last_orbit: usize,
    branch: Branch<'a>,
    waiting: VecDeque<Branch<'a>>,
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
        let branch = Branch {
            path: vec![Cell::new(0, 0)],
            stack: Vec::new(),
            free: adjacent.iter().map(|others| others.len() as u8).collect(),
            visited: (0..adjacent.len()).map(|orbit| orbit == 0).collect(),
            prospects: Prospects::new(board, group, filter),
        };
        let (last_orbit, waiting) = (adjacent[0].get(1).copied().unwrap_or(0), VecDeque::new());
        let mut entries =
            Self { board, group, orbit, moves, adjacent, last_orbit, branch, waiting, steps: 0 };
        let outlook = entries.branch.prospects.extend(&entries.branch.path, Outlook::default());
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
                self.rotate_branches();
                return None;
            }
            let Some(step) = self.branch.stack.last_mut() else {
                self.branch = self.waiting.pop_front()?;
                continue;
            };
            if step.tried == step.end {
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

    pub fn is_finished(&self) -> bool {
        self.branch.stack.is_empty() && self.waiting.is_empty()
    }

    /// A rough share of the search that is done, taking all choices at a step to be equal work.
    pub fn share_done(&self) -> f64 {
        let left = |branch: &Branch| {
            let steps = branch.stack.iter().rev().filter(|step| step.count > 0);
            steps.fold(0.0, |below, it| ((it.end - it.tried) as f64 + below) / it.count as f64)
        };
        1.0 - self.waiting.iter().chain([&self.branch]).map(left).sum::<f64>()
    }

    /// On a large board an early choice can lead to an immense subtree with nothing in it. So the
    /// earliest choices left are split off as a branch of their own, and the branches take turns.
    fn rotate_branches(&mut self) {
        let area = self.board.area();
        let fork = self.branch.stack.iter().position(|step| step.tried < step.end);
        if area <= SMALL_AREA {
            return;
        }
        if let Some(fork) = fork.filter(|_| self.waiting.len() * area < MAX_WAITING_CELLS) {
            let mut deep = self.branch.clone();
            deep.stack[fork].end = deep.stack[fork].tried;
            self.waiting.push_back(deep);
            while self.branch.stack.len() > fork + 1 {
                self.leave();
            }
        }
        if let Some(next) = self.waiting.pop_front() {
            self.waiting.push_back(std::mem::replace(&mut self.branch, next));
        }
    }

    fn enter(&mut self, cell: u32, outlook: Outlook) {
        self.branch.path.push(self.board.cell(cell as usize));
        let Some(outlook) = self.branch.prospects.extend(&self.branch.path, outlook) else {
            self.branch.path.pop();
            return;
        };
        let own = self.orbit[cell as usize];
        self.branch.visited[own] = true;
        let (mut stranded, mut forced) = (0, 0);
        for &other in &self.adjacent[own] {
            self.branch.free[other] -= 1;
            if self.branch.free[other] < 2 && !self.branch.visited[other] {
                (stranded, forced) = (stranded + 1, other);
            }
        }
        let is_last = self.branch.path.len() + 1 == self.adjacent.len();
        let mut step = Fork { orbit: own, outlook, choices: [0; 8], count: 0, tried: 0, end: 0 };
        for &next in &self.moves[cell as usize] {
            let other = self.orbit[next as usize];
            if !self.branch.visited[other]
                && (stranded == 0 || stranded == 1 && other == forced)
                && (other == self.last_orbit) == is_last
            {
                step.choices[step.count] = next;
                step.count += 1;
            }
        }
        // Warnsdorff's order changes no count, but reaches a large board's first entries sooner.
        step.choices[..step.count].sort_by_key(|&next| self.branch.free[self.orbit[next as usize]]);
        self.branch.stack.push(Fork { end: step.count, ..step });
    }

    fn leave(&mut self) {
        if let Some(Fork { orbit: own, .. }) = self.branch.stack.pop() {
            self.branch.path.pop();
            self.branch.visited[own] = false;
            for &other in &self.adjacent[own] {
                self.branch.free[other] += 1;
            }
        }
    }

    fn finish(&self, last: u32) -> Option<Entry<'a>> {
        let corner = self.moves[last as usize].iter().find(|&&c| self.orbit[c as usize] == 0)?;
        let end = [last, *corner].map(|index| self.board.cell(index as usize));
        let path = [&self.branch.path[..], &end].concat();
        Some(Entry { board: self.board, group: self.group, path }).filter(Entry::is_representative)
    }
}
