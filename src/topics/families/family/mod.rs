//! Base tours whose band can be repeated. See "Searching for a family" in `models/families.md`.

pub mod search;
mod spec;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde_json::Value;

use spec::CHARGED_DEPTH;
pub use spec::Families;

use super::corners::square_tours;
use crate::board::{Band, Board, Cell, Cover, Leaper, Move, codes_in, is_turn};
use crate::engine::encoding::{Encoding, Unknowns};
use crate::engine::model::{Atom, Constraint, Model};
use crate::engine::store::Problem;
use crate::topics::tours::{CoverEncoding, Objective, Tours};

const KNIGHT: Leaper = Leaper::KNIGHT;
/// The words `15` and `26`. A family of `04` and `37` is the transpose of one of these.
const PROVABLE: [u8; 2] = [0x22, 0x44];
/// A member larger than this is not laid out to find its cycles.
const LARGEST_MEMBER: usize = 2000;

/// Given a base, the least number of repeats that gives no tour, if one is known.
pub type FirstFailure = fn(&Cover, Band) -> Option<usize>;

/// The base's cover problem with more clauses. Its sites are unchanged, so that a potential found
/// for it is still one that the checker accepts.
pub struct FamilyEncoding {
    base: CoverEncoding,
    board: Board,
    band: Band,
    model: Model,
    first_failure: FirstFailure,
}

fn clause(literals: Vec<(Atom, bool)>) -> Constraint {
    // The checker never sees these clauses. The text only tells them apart.
    Constraint { rule: format!("family {literals:?}"), literals }
}

impl FamilyEncoding {
    /// The families whose base is one of these tours.
    pub fn among(tours: Tours, band: Band, first_failure: FirstFailure) -> Result<Self> {
        let board = tours.board.clone();
        let base = CoverEncoding::new(tours, Objective::Turns)?;
        let mut model = base.model().clone();
        // The band need not lie symmetrically.
        model.regions.images.clear();
        for [near, far] in band.seams(&board).map(|pair| pair.map(|step| base.atom(step))) {
            model
                .constraints
                .extend([true, false].map(|used| clause(vec![(near, used), (far, !used)])));
        }
        Ok(Self { base, board, band, model, first_failure })
    }

    /// The families with a straight interior whose band adds 8 turns per column.
    pub fn with_free_sides(families: &Families, first_failure: FirstFailure) -> Result<Self> {
        let (band, directions) = (families.validate()?, families.direction_bits()?);
        let depth = families.straight_depth.unwrap_or(CHARGED_DEPTH);
        let tours = Tours { straight_depth: Some(depth), ..square_tours(families.size)? };
        let mut problem = Self::among(tours, band, first_failure)?;
        let board = problem.board.clone();
        for cell in board.cells() {
            let in_band = [cell.x, cell.y].map(|at| band.contains(at));
            if in_band.contains(&true) {
                problem
                    .restrict(cell, |word| i32::from(is_turn(word)) == charge(&board, cell, word));
            }
            if directions.is_empty() && in_band == [true; 2] {
                problem.restrict(cell, |word| PROVABLE.contains(&word));
            } else if !directions.is_empty()
                && (in_band == [true; 2] || board.depth(cell) as u32 >= depth)
            {
                problem.restrict(cell, |word| directions.contains(&word));
            }
        }
        Ok(problem)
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

    /// For each short cycle of a member, that some move of the base is used whose copy leaves it.
    fn member_cuts(&self, base: &Cover, repeats: usize) -> Option<Vec<Constraint>> {
        let sources = self.band.sources(self.board.width() as usize, repeats);
        let member =
            (sources.len() <= LARGEST_MEMBER).then(|| self.band.repeat(base, repeats).ok())??;
        let mut cycles = member.circuits();
        cycles.sort_by_key(Vec::len);
        cycles.pop();
        let cut = |cycle: &Vec<Cell>| {
            let inside: FxHashSet<Cell> = cycle.iter().copied().collect();
            let mut literals = Vec::new();
            for &cell in cycle {
                let source =
                    Cell::new(sources[cell.x as usize] as i32, sources[cell.y as usize] as i32);
                let leaving =
                    member.board().neighbours(KNIGHT, cell).filter(|(_, to)| !inside.contains(to));
                literals.extend(
                    leaving
                        .map(|(code, _)| (self.base.atom(Move::new(KNIGHT, source, code)), true)),
                );
            }
            literals.sort_unstable();
            literals.dedup();
            clause(literals)
        };
        Some(cycles.iter().map(cut).collect())
    }
}

/// What the four-column argument charges a cell with these moves. Along a side it comes to 2 a row.
fn charge(board: &Board, cell: Cell, word: u8) -> i32 {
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
        let Some(first) = (self.first_failure)(&base, self.band) else { return Vec::new() };
        let cuts: Vec<_> = (first..first + 3)
            .filter_map(|repeats| self.member_cuts(&base, repeats))
            .flatten()
            .collect();
        if cuts.is_empty() {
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
