//! Joins the circuits that no rhombus joins, by random changes where two of them meet.
//!
//! A change exchanges the moves of an alternating cycle, or moves an end of the path (Pósa's
//! rotation). It is kept unless it makes more circuits, and now and then even so.

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use super::chains::Chains;
use super::pick;
use crate::board::Labels;
use crate::board::{Board, Cell, Cover, Move};

/// How many changes in a row may fail to beat the fewest circuits so far.
const PATIENCE: usize = 20_000;
/// A long border between circuits earns this much more patience for each of its cells.
const PATIENCE_PER_CELL: usize = 20;
const MOST_PATIENCE: usize = 200_000;
/// One in this many changes for the worse is kept.
const RECKLESSNESS: usize = 300;
const LONGEST_TRAIL: usize = 60;

struct Shuffle<'a> {
    board: Board,
    chains: Chains,
    /// The ends of the path that are free to move.
    ends: Vec<Cell>,
    /// Cells that may be one move from another circuit, each listed once.
    border: Vec<Cell>,
    listed: FixedBitSet,
    dice: &'a mut Rng,
}

pub(super) fn merge(
    cover: Cover,
    start: Option<Cell>,
    dice: &mut Rng,
    stop: &dyn Fn() -> bool,
) -> Option<Cover> {
    let board = cover.board().clone();
    let is_free_end = |&cell: &Cell| cover.bits(cell).is_power_of_two() && Some(cell) != start;
    let ends = board.cells().filter(is_free_end).collect();
    let labels = Labels::new(&cover);
    let listed = FixedBitSet::with_capacity(board.area());
    let chains = Chains::new(cover, &labels);
    let mut shuffle = Shuffle { board, chains, ends, border: Vec::new(), listed, dice };
    shuffle.list_border(&labels);
    drop(labels);
    let (mut fewest, mut idle) = (shuffle.chains.count(), 0);
    while fewest > 1 {
        if shuffle.border.is_empty() {
            shuffle.list_border(&Labels::new(shuffle.chains.cover()));
        }
        let patience = (PATIENCE + PATIENCE_PER_CELL * shuffle.border.len()).min(MOST_PATIENCE);
        if shuffle.border.is_empty() || idle > patience || idle % 256 == 0 && stop() {
            return None;
        }
        if !shuffle.ends.is_empty() && shuffle.dice.usize(..4) == 0 {
            shuffle.move_end();
        } else {
            shuffle.stir_border();
        }
        idle = if shuffle.chains.count() < fewest { 0 } else { idle + 1 };
        fewest = fewest.min(shuffle.chains.count());
    }
    Some(shuffle.chains.into_cover())
}

impl Shuffle<'_> {
    fn list_border(&mut self, labels: &Labels) {
        let (board, leaper) = (self.board.clone(), self.chains.cover().leaper());
        let label = |cell| labels.of[board.index(cell)];
        for cell in board.cells() {
            if board.neighbours(leaper, cell).any(|(_, other)| label(other) < label(cell)) {
                self.list(cell);
            }
        }
    }

    fn list(&mut self, cell: Cell) {
        if !self.listed.put(self.board.index(cell)) {
            self.border.push(cell);
        }
    }

    /// A random neighbour, by a move that is in use or by one that is not.
    fn step(&mut self, cell: Cell, used: bool) -> Option<Cell> {
        let cover = self.chains.cover();
        let bits = cover.bits(cell);
        let ways = self.board.neighbours(cover.leaper(), cell);
        Some(pick(self.dice, ways.filter(|&(code, _)| (bits >> code & 1 == 1) == used))?.1)
    }

    fn move_end(&mut self) -> Option<()> {
        let which = self.dice.usize(..self.ends.len());
        let pivot = self.step(self.ends[which], false)?;
        let freed = self.step(pivot, true)?;
        if self.chains.cover().bits(freed).count_ones() == 2
            && self.exchange(&[self.ends[which], pivot, freed])
        {
            self.ends[which] = freed;
        }
        Some(())
    }

    fn stir_border(&mut self) {
        let place = self.dice.usize(..self.border.len());
        let cell = self.border[place];
        let neighbours = self.board.neighbours(self.chains.cover().leaper(), cell);
        let apart: Vec<_> =
            neighbours.filter(|&(_, other)| !self.chains.connects(cell, other)).collect();
        if let Some(&(_, other)) = pick(self.dice, apart.iter()) {
            let trail = if self.dice.bool() { vec![cell, other] } else { vec![other, cell] };
            if let Some(cycle) = self.close(trail) {
                self.exchange(&cycle);
            }
        } else {
            self.listed.remove(self.board.index(cell));
            self.border.swap_remove(place);
        }
    }

    /// Walks on by used and unused moves in turn until the trail meets itself, and returns the loop.
    fn close(&mut self, mut trail: Vec<Cell>) -> Option<Vec<Cell>> {
        while trail.len() < LONGEST_TRAIL {
            let (head, used) = (trail[trail.len() - 1], trail.len().is_multiple_of(2));
            let is_home = used && self.chains.cover().partners(head).any(|cell| cell == trail[0]);
            let next = if is_home { trail[0] } else { self.step(head, used)? };
            let met = trail.iter().position(|&cell| cell == next);
            trail.push(next);
            if let Some(place) = met {
                return Some(trail.split_off(place));
            }
        }
        None
    }

    /// Exchanges the moves along a trail, and says whether the change was kept.
    fn exchange(&mut self, trail: &[Cell]) -> bool {
        let cover = self.chains.cover();
        let moves =
            trail.windows(2).filter_map(|two| Move::between(cover.leaper(), two[0], two[1]));
        let (old, new): (Vec<Move>, Vec<Move>) = moves.partition(|&step| cover.has(step));
        let before = self.chains.count();
        self.replace(&old, &new);
        let added = self.chains.count().saturating_sub(before);
        if added > 1 || added == 1 && self.dice.usize(..RECKLESSNESS) != 0 {
            self.replace(&new, &old);
            return false;
        }
        for &cell in trail {
            self.list(cell);
        }
        true
    }

    fn replace(&mut self, old: &[Move], new: &[Move]) {
        for &step in old {
            self.chains.remove(step);
        }
        for &step in new {
            self.chains.insert(step);
        }
    }
}
