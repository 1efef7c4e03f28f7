//! What a linking changed: the moves that it deleted from the circuits, and those that it inserted.

use anyhow::{Result, ensure};

use crate::board::{Cell, Cover, Move};

pub(crate) struct Exchanged {
    circuits: Cover,
    /// By the board's index.
    circuit_of: Vec<usize>,
    pub(super) circuit_count: usize,
    pub deleted: Vec<[Cell; 2]>,
    pub inserted: Vec<[Cell; 2]>,
}

impl Exchanged {
    pub fn between(circuits: &Cover, tour: &Cover) -> Result<Self> {
        let board = circuits.board();
        ensure!(
            board == tour.board() && circuits.leaper() == tour.leaper(),
            "the circuits and the tour differ in their board or their piece"
        );
        let (mut circuit_of, all) = (vec![0; board.area()], circuits.circuits());
        for (index, cells) in all.iter().enumerate() {
            for &cell in cells {
                circuit_of[board.index(cell)] = index;
            }
        }
        let only_in = |one: &Cover, other: &Cover| {
            one.moves().filter(|&step| !other.has(step)).map(|it| [it.from, it.to]).collect()
        };
        let (deleted, inserted) = (only_in(circuits, tour), only_in(tour, circuits));
        let (circuits, circuit_count) = (circuits.clone(), all.len());
        Ok(Self { circuits, circuit_of, circuit_count, deleted, inserted })
    }

    /// The circuit that a move of the tour comes from, unless it was inserted.
    pub(super) fn circuit_with(&self, [from, to]: [Cell; 2]) -> Option<usize> {
        let step = Move::between(self.circuits.leaper(), from, to)?;
        self.circuits.has(step).then(|| self.circuit_of[self.circuits.board().index(from)])
    }
}
