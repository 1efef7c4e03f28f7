//! What is left to choose once an interior follows a field: the moves with both ends in the ring of
//! cells outside it. The search of one board and the search for families both build on this.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::{Board, Cell, Cover, Leaper, Move, codes_in, is_turn, opposite};
use crate::engine::model::{Atom, Model, Site, State};
use crate::topics::bounds::Field;

const KNIGHT: Leaper = Leaper::KNIGHT;

/// The cells that follow the field: those of `depth` or more, and those of `side_depth` or more
/// outside the four corner squares of side `corner`.
#[derive(Clone, Copy, Debug)]
pub struct Interior {
    pub depth: i32,
    pub side_depth: i32,
    pub corner: i32,
}

impl Interior {
    pub const fn from_depth(depth: i32) -> Self {
        Self { depth, side_depth: depth, corner: depth }
    }

    pub fn contains(self, board: &Board, cell: Cell) -> bool {
        let (near, far) = distances(board, cell);
        near >= self.depth || near >= self.side_depth && far >= self.corner
    }
}

/// How far a cell is from the two sides that meet at its nearest corner, the nearer first.
pub fn distances(board: &Board, Cell { x, y }: Cell) -> (i32, i32) {
    let (x, y) = (x.min(board.width() - 1 - x), y.min(board.height() - 1 - y));
    (x.min(y), x.max(y))
}

/// What ends at a cell of the ring, as bits for the codes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ends {
    moves: u8,
    chords: u8,
}

impl Ends {
    /// The choices of moves that make up two with the chords. `is_allowed` is given the codes of
    /// both as bits, and their cost.
    pub fn states(self, is_allowed: impl Fn(u8, i32) -> bool) -> Arc<[State]> {
        let (codes, chords): (Vec<u8>, _) = (codes_in(self.moves).collect(), self.chords);
        let is_pair = |bits: &u16| bits.count_ones() + chords.count_ones() == 2;
        let state = |bits: u16| {
            let pair =
                codes_in(bits as u8).fold(chords, |pair, at| pair | 1 << codes[usize::from(at)]);
            let cost = i32::from(is_turn(pair));
            is_allowed(pair, cost).then_some(State { bits, cost })
        };
        (0..1 << codes.len()).filter(is_pair).filter_map(state).collect()
    }
}

pub struct Choices<'a> {
    board: &'a Board,
    pub field: Field,
    interior: Interior,
    /// The moves with both ends in the ring, which are a model's first atoms.
    pub moves: Vec<Move>,
    /// Those atoms, by either end and then its code there.
    atoms: FxHashMap<Cell, [Option<Atom>; 8]>,
}

impl<'a> Choices<'a> {
    /// Also gives a model that has these atoms, and nothing else yet.
    pub fn new(board: &'a Board, field: Field, interior: Interior) -> (Self, Model) {
        let (moves, atoms) = Default::default();
        let (mut choices, mut model) =
            (Self { board, field, interior, moves, atoms }, Model::default());
        for step @ Move { from, to, code } in board.moves(KNIGHT) {
            if choices.is_in_ring(from) && choices.is_in_ring(to) {
                let atom = model.add_atom(format!("move:{},{},{code}", from.x, from.y));
                for (end, code) in [(from, code), (to, opposite(code))] {
                    choices.atoms.entry(end).or_default()[usize::from(code)] = Some(atom);
                }
                choices.moves.push(step);
            }
        }
        (choices, model)
    }

    pub fn is_in_ring(&self, cell: Cell) -> bool {
        !self.interior.contains(self.board, cell)
    }

    pub fn atom(&self, step: Move) -> Option<Atom> {
        self.atoms.get(&step.from)?[usize::from(step.code)]
    }

    /// A cell's moves within the ring, as their codes and atoms.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = (u8, Atom)> + use<> {
        let atoms = self.atoms.get(&cell).copied().unwrap_or_default();
        (0..).zip(atoms).filter_map(|(code, atom)| Some((code, atom?)))
    }

    /// The codes of the chords that start at a cell of the ring, as bits.
    pub fn chords(&self, cell: Cell) -> u8 {
        let is_chord = |&(code, end): &_| !self.is_in_ring(end) && self.field.at(end) == code % 4;
        self.board.neighbours(KNIGHT, cell).filter(is_chord).map(|(code, _)| 1 << code).sum()
    }

    pub fn site(&self, cell: Cell, states: impl FnOnce(Ends) -> Arc<[State]>) -> Site {
        let moves = self.at(cell).map(|(code, _)| 1 << code).sum();
        let states = states(Ends { moves, chords: self.chords(cell) });
        let scope = self.at(cell).map(|(_, atom)| atom).collect();
        Site { name: format!("cell:{},{}", cell.x, cell.y), place: cell, scope, states }
    }

    /// The chosen moves and those of the field.
    pub fn cover(&self, assignment: &[bool]) -> Cover {
        let mut cover = Cover::empty(self.board.clone(), KNIGHT);
        let used = self.moves.iter().zip(assignment).filter(|(_, used)| **used);
        used.for_each(|(&step, _)| cover.toggle(step));
        for cell in self.board.cells().filter(|&cell| !self.is_in_ring(cell)) {
            for code in [self.field.at(cell), opposite(self.field.at(cell))] {
                let step = Move::new(KNIGHT, cell, code);
                if !cover.has(step) {
                    cover.toggle(step);
                }
            }
        }
        cover
    }
}
