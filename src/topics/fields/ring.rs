//! The ring: the cells outside an interior that follows one field, as a model.
//!
//! A line of the field runs straight through the interior, so it is a **chord** between two cells of
//! the ring that every solution uses. The model's size is that of the ring, whatever lies inside.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::choices::{Choices, Interior};
use crate::board::{Board, Cell, Leaper, Shape, codes_in};
use crate::engine::encoding::Encoding;
use crate::engine::model::{Constraint, Model, Potential, Site};
use crate::engine::store::Problem;
use crate::topics::bounds::Field;
use crate::topics::tours::{Objective, Tours};

const KNIGHT: Leaper = Leaper::KNIGHT;

/// Corners and sides are numbered in turn round the board, so that a counter adds up neighbours.
/// No cell of a ring is as deep as a corner is wide.
fn region(board: &Board, Cell { x, y }: Cell, corner: i32) -> usize {
    let third =
        |at: i32, length: i32| usize::from(at >= corner) + usize::from(at >= length - corner);
    [[0, 1, 2], [7, 0, 3], [6, 5, 4]][third(y, board.height())][third(x, board.width())]
}

pub struct Ring<'a> {
    tours: &'a Tours,
    choices: Choices<'a>,
    model: Model,
}

impl<'a> Ring<'a> {
    /// The model's regions are the four corner squares of side `corner`, and the sides between them.
    pub fn new(tours: &'a Tours, field: &Field, interior: Interior, corner: i32) -> Self {
        let board = &tours.board;
        let (choices, mut model) = Choices::new(board, field.clone(), interior);
        let mut shared = FxHashMap::default();
        model.regions.sites = vec![Vec::new(); 8];
        for cell in board.cells().filter(|&cell| choices.is_in_ring(cell)) {
            let site = choices.site(cell, |ends| {
                Arc::clone(shared.entry(ends).or_insert_with(|| ends.states(|_, _| true)))
            });
            model.regions.sites[region(board, cell, corner)].push(model.sites.len());
            model.sites.push(site);
        }
        Self { tours, choices, model }
    }

    fn chord_end(&self, cell: Cell, code: u8) -> Cell {
        let mut end = cell.shifted(KNIGHT.step(code));
        while !self.choices.is_in_ring(end) {
            end = end.shifted(KNIGHT.step(code));
        }
        end
    }

    /// `weight` gives a move's weight at its first cell.
    pub fn potential(&self, scale: i64, weight: impl Fn(Cell, Cell) -> i64) -> Potential {
        let at = |&Site { place, .. }: &Site| {
            let ends = self.choices.at(place).map(|(code, _)| place.shifted(KNIGHT.step(code)));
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
                    let used = self.choices.at(cell).filter(|&(_, atom)| assignment[atom]);
                    pending.extend(used.map(|(code, _)| cell.shifted(KNIGHT.step(code))));
                    pending.extend(
                        codes_in(self.choices.chords(cell)).map(|code| self.chord_end(cell, code)),
                    );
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
            cut.literals.extend(self.choices.at(cell).filter(leaves).map(|(_, atom)| (atom, true)));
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
        self.choices.cover(assignment).rows().into()
    }
}
