//! An entry of the catalogue, and what can be said of it. It is held as one path, a quarter of its
//! moves, since the group makes the rest.

use fixedbitset::FixedBitSet;

use super::formula::code;
use super::{Formula, Group};
use crate::board::{Board, Cell, Cover, Leaper, Move, Pseudotour, Symmetry};

/// How the squares of a circuit hang together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Contact {
    /// Edge to edge
    Edges,
    /// Edge to edge or corner to corner
    Corners,
}

/// One member of a catalogue, held as the path whose images under the group make it up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry<'a> {
    pub board: &'a Board,
    pub group: Group,
    /// From a1 by b3 through one cell of each orbit, and on to a corner.
    pub path: Vec<Cell>,
}

impl Entry<'_> {
    /// The symmetry that takes the path's start to its end, and so the path to its continuation.
    fn advance(&self) -> Symmetry {
        self.group.taking(self.board, self.path[0], self.path[self.path.len() - 1])
    }

    pub fn circuit_count(&self) -> usize {
        match self.advance() {
            Symmetry::Identity => 4,
            Symmetry::QuarterTurn | Symmetry::ThreeQuarterTurn => 1,
            _ => 2,
        }
    }

    /// The circuit through a1. The others are its images.
    fn circuit(&self) -> Vec<Cell> {
        let (advance, moves) = (self.advance(), self.path.len() - 1);
        let mut cells = self.path[..moves].to_vec();
        for place in 0..moves * (4 / self.circuit_count() - 1) {
            cells.push(advance.cell(self.board, cells[place]));
        }
        cells
    }

    pub fn circuits(&self) -> Vec<Vec<Cell>> {
        let first = self.circuit();
        let mut circuits: Vec<Vec<Cell>> = Vec::new();
        for symmetry in self.group.symmetries() {
            let image: Vec<Cell> = first.iter().map(|&c| symmetry.cell(self.board, c)).collect();
            if !circuits.iter().any(|circuit| circuit.contains(&image[0])) {
                circuits.push(image);
            }
        }
        circuits
    }

    pub fn pseudotour(&self) -> Pseudotour {
        let mut cover = Cover::empty(self.board.clone(), Leaper::KNIGHT);
        for symmetry in self.group.symmetries() {
            for step in knight_moves(self.path.iter().map(|&cell| symmetry.cell(self.board, cell)))
            {
                cover.toggle(step);
            }
        }
        Pseudotour::new(cover).expect("the path meets each orbit once")
    }

    pub fn formula(&self) -> Formula {
        Formula::new(self.path.iter().map(|&cell| code(self.board, cell)).collect())
    }

    /// The path of this 2-factor's reflection in the diagonal of a square board.
    pub(super) fn mirror_path(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let home = self.group.taking(self.board, self.path[self.path.len() - 1], self.path[0]);
        let mirror = move |&cell| Symmetry::Transpose.cell(self.board, home.cell(self.board, cell));
        self.path.iter().rev().map(mirror)
    }

    /// Whether this, rather than its reflection, stands for the two: its codes read less.
    pub(super) fn is_representative(&self) -> bool {
        let codes = self.path.iter().map(|&cell| code(self.board, cell));
        let by_cells = || self.path.iter().copied().cmp(self.mirror_path());
        self.board.width() != self.board.height()
            || codes.clone().cmp(codes.rev()).then_with(by_cells).is_le()
    }

    /// The number of times that one circuit crosses itself.
    pub fn self_crossings(&self) -> usize {
        let circuit = self.circuit();
        let moves = knight_moves(circuit.iter().chain(&circuit[..1]).copied());
        let earlier = |i: usize| moves[..i].iter().filter(|other| other.crosses(moves[i])).count();
        (0..moves.len()).map(earlier).sum()
    }

    /// Whether a circuit covers a quarter of the board, in one piece.
    pub fn is_connected_quarter(&self, contact: Contact) -> bool {
        if self.circuit_count() != 4 {
            return false;
        }
        let mut unreached = FixedBitSet::with_capacity(self.board.area());
        unreached.extend(self.path.iter().map(|&cell| self.board.index(cell)));
        let around = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
        let around = &around[..if contact == Contact::Edges { 4 } else { 8 }];
        let mut pending = vec![self.path[0]];
        while let Some(cell) = pending.pop() {
            if self.board.contains(cell) && unreached.contains(self.board.index(cell)) {
                unreached.remove(self.board.index(cell));
                pending.extend(around.iter().map(|&step| cell.shifted(step)));
            }
        }
        unreached.is_clear()
    }

    /// Whether the same path makes an entry under the other group too.
    pub fn suits_both_groups(&self) -> bool {
        let cells = &self.path[1..];
        self.board.width() == self.board.height()
            && Group::BOTH.iter().all(|group| {
                let mut met = FixedBitSet::with_capacity(cells.len());
                cells.iter().all(|&cell| !met.put(group.orbit(self.board, cell)))
            })
    }
}

fn knight_moves(cells: impl Iterator<Item = Cell> + Clone) -> Vec<Move> {
    let pairs = cells.clone().zip(cells.skip(1));
    pairs.filter_map(|(from, to)| Move::between(Leaper::KNIGHT, from, to)).collect()
}
