//! The model of a base whose band can be repeated: "Searching for a family" in `models/families.md`.
//!
//! It is the model of a tour, with clauses that make the two edges of the band alike. Whether the
//! larger members are single cycles is left to the checker, and each failure becomes a cut.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::Value;

use super::claim::examine;
use super::corners::square_tours;
use super::cycles::exits_of_short_cycles;
use super::spec::{CHARGED_DEPTH, Families};
use crate::board::{Bands, Board, Cell, Cover, Leaper, Move, Shape, codes_in, is_turn};
use crate::checker::family::Examination;
use crate::engine::budget::Budget;
use crate::engine::encoding::{Encoding, Unknowns};
use crate::engine::model::{Atom, Constraint, Model};
use crate::engine::store::Problem;
use crate::topics::tours::{CoverEncoding, Objective, Tours};

const KNIGHT: Leaper = Leaper::KNIGHT;
/// The words `15` and `26`, whose lines are never stretched. A family of `04` and `37` is the transpose of one of these.
const PROVABLE: [u8; 2] = [0x22, 0x44];

/// The base's cover problem with more clauses. Its sites are unchanged, so that a potential found
/// for it is still one that the checker accepts.
pub struct FamilyEncoding {
    base: CoverEncoding,
    board: Board,
    bands: Bands,
    model: Model,
    budget: Budget,
}

pub(super) fn clause(literals: Vec<(Atom, bool)>) -> Constraint {
    // The checker never sees these clauses. The text only tells them apart.
    Constraint { rule: format!("family {literals:?}"), literals }
}

pub(super) fn one_of(atoms: impl Iterator<Item = Atom>) -> Constraint {
    let atoms: BTreeSet<Atom> = atoms.collect();
    clause(atoms.into_iter().map(|atom| (atom, true)).collect())
}

impl FamilyEncoding {
    /// The families whose base is one of these tours.
    pub fn among(tours: Tours, bands: &Bands, budget: &Budget) -> Result<Self> {
        let board = tours.board.clone();
        let base = CoverEncoding::new(tours, Objective::Turns)?;
        let mut model = base.model().clone();
        // The band need not lie symmetrically, so a mirror image of a base may not be one.
        model.regions.images.clear();
        for [near, far] in bands.seams(&board).map(|pair| pair.map(|step| base.atom(step))) {
            model
                .constraints
                .extend([true, false].map(|used| clause(vec![(near, used), (far, !used)])));
        }
        Ok(Self { base, board, bands: bands.clone(), model, budget: budget.clone() })
    }

    /// The families with a straight interior whose band adds 8 turns per column.
    pub fn with_free_sides(families: &Families, budget: &Budget) -> Result<Self> {
        let (bands, directions) = (families.validate()?, families.direction_bits()?);
        let depth = families.straight_depth.unwrap_or(CHARGED_DEPTH);
        let tours = Tours { straight_depth: Some(depth), ..square_tours(families.size)? };
        let mut encoding = Self::among(tours, &bands, budget)?;
        let board = encoding.board.clone();
        for cell in board.cells() {
            budget.check()?;
            let in_band = [cell.x, cell.y].map(|at| bands.holding(at).is_some());
            if in_band.contains(&true) {
                encoding
                    .restrict(cell, |word| i32::from(is_turn(word)) == charge(&board, cell, word));
            }
            if directions.is_empty() && in_band == [true; 2] {
                encoding.restrict(cell, |word| PROVABLE.contains(&word));
            } else if !directions.is_empty()
                && (in_band == [true; 2] || board.depth(cell) as u32 >= depth)
            {
                encoding.restrict(cell, |word| directions.contains(&word));
            }
        }
        Ok(encoding)
    }

    /// Lets each move of a cell be used only with a second that makes an allowed word.
    fn restrict(&mut self, cell: Cell, allows: impl Fn(u8) -> bool) {
        let codes: Vec<u8> = self.board.neighbours(KNIGHT, cell).map(|(code, _)| code).collect();
        let atom = |code| self.base.atom(Move::new(KNIGHT, cell, code));
        for &code in &codes {
            let partners =
                codes.iter().filter(|&&other| other != code && allows(1 << code | 1 << other));
            let literals = partners.map(|&other| (atom(other), true)).chain([(atom(code), false)]);
            self.model.constraints.push(clause(literals.collect()));
        }
    }

    /// The least number of repeats that gives no tour, if the checker finds one.
    fn first_failure(&self, base: &Cover) -> Option<usize> {
        match examine(base, &self.bands, (Shape::Closed, Objective::None), &self.budget) {
            Ok(Examination::Fails { size, .. }) => {
                Some((size as usize - base.board().width() as usize) / self.bands.period())
            }
            // The search is ending, and a base that was not judged must not be its result.
            Err(_) if self.budget.is_spent() => Some(0),
            // Any other error comes up again, and is reported, when the result is examined.
            _ => None,
        }
    }

    fn member_cuts(&self, base: &Cover, repeats: usize) -> Vec<Constraint> {
        let exits = exits_of_short_cycles(base, &self.bands, repeats, None).into_iter();
        exits.map(|exits| one_of(exits.into_iter().map(|step| self.base.atom(step)))).collect()
    }
}

/// The turns that the lower bound of 8n - 64 counts on at a cell with these moves. They add up to 2
/// in each row along a side, so a band adds 8 turns a column only if no cell turns more than this.
pub(super) fn charge(board: &Board, cell: Cell, word: u8) -> i32 {
    let last = board.width() - 1;
    let distances = |cell: Cell| [cell.x, cell.y, last - cell.x, last - cell.y];
    let for_side = |side: usize| {
        let partners = codes_in(word).map(|code| distances(cell.shifted(KNIGHT.step(code)))[side]);
        let count = |wanted: [i32; 2]| partners.filter(|at| wanted.contains(at)).count() as i32;
        match distances(cell)[side] {
            0 => 1,
            1 | 2 => count([0, 3]) - 1,
            3 => 1 - count([1, 2]),
            _ => 0,
        }
    };
    (0..4).map(for_side).sum()
}

impl Encoding for FamilyEncoding {
    fn problem(&self) -> Problem {
        self.base.problem()
    }

    fn model(&self) -> &Model {
        &self.model
    }

    fn cuts(&self, assignment: &[bool]) -> Vec<Constraint> {
        let base = self.base.decode(assignment);
        let Some(first) = self.first_failure(&base) else { return Vec::new() };
        let cuts: Vec<_> =
            (first..first + 3).flat_map(|repeats| self.member_cuts(&base, repeats)).collect();
        if cuts.is_empty() {
            // No cycle was at hand to cut off, so only this one base is ruled out.
            return vec![clause(base.moves().map(|step| (self.base.atom(step), false)).collect())];
        }
        cuts
    }

    fn cut_named(&self, _: &str) -> Option<Constraint> {
        None
    }

    fn answer(&self, assignment: &[bool]) -> Value {
        self.base.answer(assignment)
    }

    fn is_restricted(&self) -> bool {
        true
    }

    fn unknowns(&self) -> Option<Unknowns> {
        self.base.unknowns()
    }
}
