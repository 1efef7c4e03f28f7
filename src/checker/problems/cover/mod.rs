//! The problem `cover`: tours and 2-factors of a board.
//!
//! `definition`, `sites`, `cut` and `symmetry` are all that a closed tour's turns need. This file
//! adds what crossings, open tours, symmetric tours and a user's conditions need beyond them.

mod caps;
mod condition_words;
mod conditions;
pub(super) mod cut;
mod definition;
mod ends;
pub(crate) mod obstacles;
mod orbits;
mod reader;
pub(crate) mod recount;
pub(crate) mod sites;
mod sums;
mod symmetry;
mod terms;
mod wording;

use serde_json::Value;

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Grid, crossings};
use crate::checker::kernel::structure::Structure;
use crate::checker::kernel::supposed::Supposed;
use crate::checker::problems::Problem;
use crate::checker::problems::cover::conditions::Cap;
pub(crate) use crate::checker::problems::cover::definition::{Cover, Objective, Shape};
pub(crate) use crate::checker::problems::cover::reader::{read, read_with_conditions};
use crate::checker::problems::cover::sites::Moves;
use crate::checker::problems::cover::sums::once;
use crate::checker::problems::cover::symmetry::SymmetryRule;
use crate::checker::syntax::formula::OwnRules;
use crate::checker::syntax::rows::read_rows;
use crate::checker::syntax::words::Words;
use crate::checker::watch::Watch;
use crate::checker::wording::Wording;

impl Cover {
    /// Reads an answer, and confirms that it has the shape and meets the restrictions.
    pub(crate) fn solution(&self, answer: &Value, watch: &Watch) -> Result<Grid<'_>> {
        let codes = read_rows(&self.board, answer, self.is_lone().then_some("."), watch)?;
        let grid = Grid::new(&self.board, &self.leaper, codes, watch)?;
        self.expect_shape(&grid, watch)?;
        if let Some(rotation) = self.symmetry {
            orbits::expect_unchanged(&grid, rotation, watch)?;
        }
        let mut crossings = once(|| Objective::Crossings.cost(&grid, watch));
        for Cap { name, sum, most } in self.conditions.caps() {
            let excess = sum.value(&grid, &mut crossings, watch)? - most;
            require!(excess <= 0, "the answer misses the limit `{name}` by {excess}");
        }
        drop(crossings);
        Ok(grid)
    }

    /// The atoms, sites and counts of the cover, to which another problem may add its own.
    pub(super) fn base_structure(&self, watch: &Watch) -> Result<(Structure, Moves)> {
        let mut structure = Structure::default();
        let moves = Moves::add(self, &mut structure, watch)?;
        let is_open = self.shape == Shape::Open;
        let ends = if is_open { ends::add(self, &mut structure, watch)? } else { Vec::new() };
        sites::add_cells(self, &moves, &ends, &mut structure, watch)?;
        if let Some(rotation) = self.symmetry {
            orbits::add(self, rotation, &moves, &mut structure, watch)?;
        }
        caps::add(self, &moves, &mut structure, watch)?;
        Ok((structure, moves))
    }
}

impl Objective {
    pub(crate) fn cost(self, grid: &Grid, watch: &Watch) -> Result<i64> {
        Ok(match self {
            Self::Turns => grid.turns() as i64,
            Self::Crossings => crossings::count(grid, watch)?.cast_signed(),
            Self::None => 0,
        })
    }
}

impl Problem for Cover {
    fn describe(&self) -> (Value, Wording) {
        wording::describe(self)
    }

    fn cost(&self, answer: &Value, watch: &Watch) -> Result<i64> {
        let grid = self.solution(answer, watch)?;
        let Some(goal) = &self.goal else { return self.objective.cost(&grid, watch) };
        let mut crossings = || Objective::Crossings.cost(&grid, watch);
        Ok(goal.offset + goal.signed().value(&grid, &mut crossings, watch)?)
    }

    fn structure(&self, watch: &Watch) -> Result<(Structure, Box<dyn OwnRules + '_>)> {
        let (structure, moves) = self.base_structure(watch)?;
        let rules = CoverRules { cover: self, moves, symmetry: SymmetryRule::default() };
        Ok((structure, Box::new(rules)))
    }
}

/// A problem that adds conditions to a cover may reuse `cut`, but `symmetry` only if it checks
/// that its own conditions are invariant too, as `unlisted` does.
struct CoverRules<'a> {
    cover: &'a Cover,
    moves: Moves,
    symmetry: SymmetryRule,
}

impl OwnRules for CoverRules<'_> {
    fn justify(&self, rule: &str, arguments: &mut Words, supposed: &Supposed) -> Result<()> {
        match rule {
            "cut" => cut::justify(self.cover, &self.moves, &arguments.cells()?, supposed),
            "symmetry" => self.symmetry.justify(self.cover, arguments.word()?, supposed),
            _ => Err(Fault::rejected("there is no such rule for a cover")),
        }
    }
}
