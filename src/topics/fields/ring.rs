//! The ring: the cells outside an interior that follows one field, as a model.
//!
//! A line of the field runs straight through the interior, so it is a **chord** between two cells of
//! the ring that every solution uses. The model's size is that of the ring, whatever lies inside.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::board::{Board, Cell, Cover, Leaper, Move, Shape, opposite};
use crate::engine::encoding::Encoding;
use crate::engine::model::{Atom, Constraint, Model, Potential, Site, State};
use crate::engine::store::Problem;
use crate::topics::bounds::Field;
use crate::topics::tours::{Objective, Tours};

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

pub struct Ring<'a> {
    tours: &'a Tours,
    field: &'a Field,
    interior: Interior,
    /// The atoms: the moves with both ends in the ring.
    moves: Vec<Move>,
    atoms: FxHashMap<(Cell, u8), Atom>,
    model: Model,
}

impl<'a> Ring<'a> {
    /// The model's regions are the four corner squares of side `corner`.
    pub fn new(tours: &'a Tours, field: &'a Field, interior: Interior, corner: i32) -> Self {
        let (moves, atoms, model) = Default::default();
        let (mut ring, board) =
            (Self { tours, field, interior, moves, atoms, model }, &tours.board);
        let cells: Vec<Cell> = board.cells().filter(|&cell| ring.holds(cell)).collect();
        for &cell in &cells {
            for (code, end) in board.neighbours(KNIGHT, cell) {
                if code < 4 && ring.holds(end) {
                    let atom = ring.model.add_atom(format!("move:{},{},{code}", cell.x, cell.y));
                    ring.moves.push(Move::new(KNIGHT, cell, code));
                    ring.atoms.extend([((cell, code), atom), ((end, opposite(code)), atom)]);
                }
            }
        }
        let mut shared = FxHashSet::default();
        ring.model.regions.sites = vec![Vec::new(); 4];
        for (number, &cell) in cells.iter().enumerate() {
            let site = ring.site(cell, &mut shared);
            ring.model.sites.push(site);
            if distances(board, cell).1 < corner {
                let region = usize::from(cell.x >= corner) + 2 * usize::from(cell.y >= corner);
                ring.model.regions.sites[region].push(number);
            }
        }
        ring
    }

    fn holds(&self, cell: Cell) -> bool {
        !self.interior.contains(&self.tours.board, cell)
    }

    /// The codes of the chords that start at a cell.
    fn chords(&self, cell: Cell) -> impl Iterator<Item = u8> {
        let is_chord = |&(code, end): &_| !self.holds(end) && self.field.at(end) == code % 4;
        self.tours.board.neighbours(KNIGHT, cell).filter(is_chord).map(|(code, _)| code)
    }

    fn chord_end(&self, cell: Cell, code: u8) -> Cell {
        let mut end = cell.shifted(KNIGHT.step(code));
        while !self.holds(end) {
            end = end.shifted(KNIGHT.step(code));
        }
        end
    }

    /// A cell's moves within the ring, as their codes and atoms.
    fn moves_at(&self, cell: Cell) -> impl Iterator<Item = (u8, Atom)> {
        (0..8).filter_map(move |code| Some((code, *self.atoms.get(&(cell, code))?)))
    }

    fn site(&self, cell: Cell, shared: &mut FxHashSet<Arc<[State]>>) -> Site {
        let (codes, scope): (Vec<u8>, Vec<Atom>) = self.moves_at(cell).unzip();
        let chords = self.chords(cell).fold(0_u8, |bits, code| bits | 1 << code);
        let state = |bits: u16| {
            let chosen = codes.iter().enumerate().filter(|&(at, _)| bits >> at & 1 == 1);
            let pair = chosen.fold(chords, |pair, (_, code)| pair | 1 << code);
            State { bits, cost: i32::from(pair & 0xf != pair >> 4) }
        };
        let is_pair = |bits: &u16| bits.count_ones() + chords.count_ones() == 2;
        let states: Arc<[State]> = (0..1 << scope.len()).filter(is_pair).map(state).collect();
        let states = shared.get(&states).cloned().unwrap_or(states);
        shared.insert(Arc::clone(&states));
        Site { name: format!("cell:{},{}", cell.x, cell.y), place: cell, scope, states }
    }

    /// `weight` gives a move's weight at its first cell.
    pub fn potential(&self, scale: i64, weight: impl Fn(Cell, Cell) -> i64) -> Potential {
        let at = |&Site { place, .. }: &Site| {
            let ends = self.moves_at(place).map(|(code, _)| place.shifted(KNIGHT.step(code)));
            ends.map(|end| weight(place, end)).collect()
        };
        Potential { scale, weights: self.model.sites.iter().map(at).collect(), ..Potential::zero() }
    }

    /// The ring's cells on each circuit.
    fn circuits(&self, assignment: &[bool]) -> Vec<Vec<Cell>> {
        let (mut seen, mut circuits) = (FxHashSet::default(), Vec::new());
        for start in self.model.sites.iter().map(|site| site.place) {
            let (mut circuit, mut pending) = (Vec::new(), vec![start]);
            while let Some(cell) = pending.pop() {
                if seen.insert(cell) {
                    circuit.push(cell);
                    let used = self.moves_at(cell).filter(|&(_, atom)| assignment[atom]);
                    pending.extend(used.map(|(code, _)| cell.shifted(KNIGHT.step(code))));
                    pending.extend(self.chords(cell).map(|code| self.chord_end(cell, code)));
                }
            }
            circuits.extend((!circuit.is_empty()).then_some(circuit));
        }
        circuits
    }

    /// The constraint that some move leaves these cells, which no chord does.
    fn cut(&self, mut cells: Vec<Cell>) -> Constraint {
        cells.sort_unstable();
        let mut cut = Constraint { literals: Vec::new(), rule: "cut".into() };
        for &cell in &cells {
            let _ = write!(cut.rule, " {},{}", cell.x, cell.y);
            let leaves =
                |&(code, _): &_| cells.binary_search(&cell.shifted(KNIGHT.step(code))).is_err();
            cut.literals.extend(self.moves_at(cell).filter(leaves).map(|(_, atom)| (atom, true)));
        }
        cut
    }
}

impl Encoding for Ring<'_> {
    fn problem(&self) -> Problem {
        self.tours.problem(Objective::Turns)
    }

    fn model(&self) -> &Model {
        &self.model
    }

    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint> {
        if self.tours.shape == Shape::TwoFactor {
            return Vec::new();
        }
        // A tour must get no cut, and the longest circuit's is the weakest.
        let mut circuits = self.circuits(assignment);
        circuits.sort_by_key(Vec::len);
        circuits.pop();
        circuits.into_iter().map(|cells| self.cut(cells)).collect()
    }

    /// A recipe's cuts are about the whole board.
    fn cut_named(&self, _: &str) -> Option<Constraint> {
        None
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        let board = &self.tours.board;
        let mut cover = Cover::empty(board.clone(), KNIGHT);
        let used = self.moves.iter().zip(assignment).filter(|(_, used)| **used);
        used.for_each(|(&step, _)| cover.toggle(step));
        for cell in board.cells().filter(|&cell| !self.holds(cell)) {
            for code in [self.field.at(cell), opposite(self.field.at(cell))] {
                let step = Move::new(KNIGHT, cell, code);
                if !cover.has(step) {
                    cover.toggle(step);
                }
            }
        }
        cover.rows().into()
    }
}
