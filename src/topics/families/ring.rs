//! The model of a base whose interior follows one field, so that only the ring of cells near the
//! sides is left to choose: "Searching field by field" in `models/families.md`.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::claim::examine;
use super::cycles::{exits_of_short_cycles, ring_cells};
use super::encoding::{charge, clause, one_of};
use crate::board::{Bands, Board, Cell, Cover, Leaper, Move, Shape, codes_in};
use crate::checker::family::Examination;
use crate::engine::budget::Budget;
use crate::engine::encoding::Unknowns;
use crate::engine::model::{Atom, Constraint, Model, Site, Tie};
use crate::topics::bounds::Field;
use crate::topics::fields::{Choices, Interior};
use crate::topics::tours::Objective;

const KNIGHT: Leaper = Leaper::KNIGHT;
/// Most candidates fail among so many members, which are much quicker to walk than a proof is.
const FIRST_MEMBERS: usize = 8;
/// Within so many columns of a corner, beyond the ring's own, each move has a weight of its own.
const CORNER_REACH: i32 = 4;

/// What the bases of a search have in common.
pub struct Layout {
    pub board: Board,
    pub bands: Bands,
    pub shape: Shape,
    /// The cells of this depth or more follow the field.
    pub depth: i32,
}

pub struct Ring<'a> {
    layout: &'a Layout,
    choices: Choices<'a>,
    pub model: Model,
    /// Sets of atoms, of which a base must have one set true for the checker's argument to end.
    pub ways: Vec<Vec<Atom>>,
}

impl<'a> Ring<'a> {
    /// The field must repeat with the width of a band.
    pub fn new(layout: &'a Layout, field: Field) -> Self {
        let (choices, model) =
            Choices::new(&layout.board, field, Interior::from_depth(layout.depth));
        let mut ring = Self { layout, choices, model, ways: vec![Vec::new()] };
        ring.model.sites = ring.cells().map(|cell| ring.site(cell)).collect();
        for seam in layout.bands.seams(&layout.board) {
            if let [Some(near), Some(far)] = seam.map(|step| ring.choices.atom(step)) {
                ring.equate(near, far, &[]);
            }
        }
        // Codes 0 and 3 are the steep directions.
        let has =
            |steep: bool| ring.choices.field.directions().any(|code| (code % 3 == 0) == steep);
        if layout.shape == Shape::Closed && has(true) && has(false) {
            let [left, right, bottom, top] = [0, 1, 2, 3].map(|side| ring.keep_directions(side));
            ring.ways = vec![vec![left, right], vec![bottom, top]];
            ring.ways.extend([left, right, bottom, top].map(|side| vec![side]));
        }
        ring
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        ring_cells(self.layout.board.width(), self.layout.depth)
    }

    /// In a band a cell turns just as much as it is charged, so that a repeat adds 8 turns a column.
    fn site(&self, cell: Cell) -> Site {
        let Layout { board, bands, .. } = self.layout;
        let in_band = bands.holding(cell.x).or(bands.holding(cell.y));
        let is_allowed = |pair, cost| in_band.is_none() || cost == charge(board, cell, pair);
        self.choices.site(cell, |ends| ends.states(is_allowed))
    }

    /// Makes two atoms equal whenever all of `when` are true.
    fn equate(&mut self, one: Atom, other: Atom, when: &[Atom]) {
        for value in [true, false] {
            let unless = when.iter().map(|&atom| (atom, false));
            let literals = unless.chain([(one, value), (other, !value)]);
            self.model.constraints.push(clause(literals.collect()));
        }
    }

    /// An atom that makes every path leave the bands of one side in the direction in which it came.
    /// Each cell there is marked steep or not, and the moves keep the mark.
    fn keep_directions(&mut self, side: usize) -> Atom {
        let Layout { board, bands, depth, .. } = self.layout;
        let keeps = self.model.add_atom(String::new());
        let last = board.width() - 1;
        let place = |Cell { x, y }| [(x, y), (last - x, y), (y, x), (last - y, x)][side];
        let mut marks = FxHashMap::default();
        for cell in self.cells().filter(|&cell| place(cell).0 < *depth) {
            let Some(start) = bands.holding(place(cell).1) else { continue };
            // A move out of the band ends in the band's next copy.
            let mut mark_of = |cell: Cell, model: &mut Model| {
                let (inward, along) = place(cell);
                let key = (start, inward, (along - start).rem_euclid(bands.width as i32));
                *marks.entry(key).or_insert_with(|| model.add_atom(String::new()))
            };
            let mark = mark_of(cell, &mut self.model);
            for code in codes_in(self.choices.chords(cell)) {
                let is_steep = code % 4 % 3 == 0;
                self.model.constraints.push(clause(vec![(keeps, false), (mark, is_steep)]));
            }
            for (code, used) in self.choices.at(cell) {
                let next = mark_of(cell.shifted(KNIGHT.step(code)), &mut self.model);
                self.equate(mark, next, &[keeps, used]);
            }
        }
        keeps
    }

    /// Away from the corners, the weights of a potential repeat as the field does.
    pub fn unknowns(&self) -> Unknowns {
        let (size, near) = (self.layout.board.width(), self.layout.depth + CORNER_REACH);
        let class = |at: i32| {
            if (near..size - near).contains(&at) {
                -1 - at % self.choices.field.period()
            } else {
                at
            }
        };
        let mut unknowns = FxHashMap::default();
        let mut tie = |Move { from, code, .. }: Move| {
            let next = unknowns.len();
            let unknown = *unknowns.entry((class(from.x), class(from.y), code)).or_insert(next);
            Some(Tie { unknown, sign: 1 })
        };
        let ties = self.choices.moves.iter().map(|&step| tie(step)).collect();
        Unknowns::exact(ties, 2)
    }

    pub fn decode(&self, assignment: &[bool]) -> Cover {
        self.choices.cover(assignment)
    }

    /// Constraints that rule out this base, unless the checker proves its family.
    pub fn cuts(&self, base: &Cover, budget: &Budget) -> Result<Vec<Constraint>> {
        let Layout { board, bands, shape, depth } = self.layout;
        if *shape == Shape::TwoFactor {
            return Ok(Vec::new());
        }
        let cuts_of = |repeats: usize| {
            let exits = exits_of_short_cycles(base, bands, repeats, Some(*depth)).into_iter();
            exits.map(|exits| one_of(exits.into_iter().filter_map(|step| self.choices.atom(step))))
        };
        let failure = match (0..FIRST_MEMBERS).find(|&repeats| cuts_of(repeats).len() > 0) {
            Some(repeats) => Some(repeats),
            None => match examine(base, bands, (*shape, Objective::None), budget)? {
                Examination::Proved { .. } => return Ok(Vec::new()),
                Examination::Fails { size, .. } => {
                    Some((size as usize - board.width() as usize) / bands.period())
                }
                Examination::Undecided { .. } => None,
            },
        };
        let mut cuts: Vec<_> = failure.iter().flat_map(|&t| t..t + 3).flat_map(cuts_of).collect();
        if cuts.is_empty() {
            let used = self.choices.moves.iter().zip(0..).filter(|&(&step, _)| base.has(step));
            cuts.push(clause(used.map(|(_, atom)| (atom, false)).collect()));
        }
        Ok(cuts)
    }
}
