//! A lower bound for one board, as a claim `by-field`: a case for each field, up to symmetry.
//!
//! A field's own potential is sharp, and settles many cases alone. Its weights are fine fractions,
//! though, which a SAT solver cannot count exactly. So the solver counts the slack of a plain
//! potential in whole turns. Where the sharp one leaves very little, it counts that too, rounded down.

use anyhow::Result;
use serde_json::json;

use super::choices::Interior;
use super::narrowing::{Narrowing, SEED, margin};
use super::ring::Ring;
use crate::board::{Board, Symmetry};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::encoding::Encoding;
use crate::engine::model::Potential;
use crate::engine::search::part::{Aim, Answer, Part};
use crate::engine::store::{Case, CaseBound, Claim, Evidence, NamedPotential};
use crate::topics::bounds::{CornerPotential, Field, FieldTables};
use crate::topics::tours::{Objective, Tours};

/// The checker's search allows no more turns in the interior.
const MAX_TURNS: i64 = 5;
/// A rhombus of turns can stand alone in a field, and straightening it saves this many.
const RHOMBUS: i64 = 4;
/// The sharp slack is counted in this many units to a turn. Finer ones were no quicker.
const UNITS: i64 = 4;
/// With more units than this to spend, a second counter costs more time than it saves.
const MOST_UNITS: i64 = 6;
/// The forcing potential proves 4(w + h) less this.
pub const CONSTANT: i64 = 24;
/// One turn in a window forces the field this far from its edge.
const WINDOW_MARGIN: i32 = 3;

/// The fields of one board, and the weights for them.
pub struct Fields<'a> {
    pub tours: &'a Tours,
    /// One of each class that the board's symmetries make.
    pub classes: Vec<Field>,
    tables: FieldTables,
    plain: CornerPotential,
    forcing: CornerPotential,
}

/// One field's case, before any solver has seen it.
pub struct Prepared {
    pub case: Case,
    /// What a solver must refute, unless the potential does.
    pub open: Option<Interior>,
    /// The slack that the potential leaves. The solver takes longer when there is more.
    pub allowance: i64,
}

/// What four sides of two turns a line come to.
pub fn eight_n(board: &Board) -> i64 {
    4 * i64::from(board.width() + board.height())
}

impl<'a> Fields<'a> {
    pub fn new(tours: &'a Tours) -> Result<Self> {
        let (board, symmetries) = (&tours.board, Symmetry::of(&tours.board));
        let is_least =
            |field: &Field| symmetries.iter().all(|&it| *field <= field.image(it, board));
        let classes = Field::all().into_iter().filter(is_least).collect();
        let [plain, forcing] = CornerPotential::built_in()?;
        Ok(Self { tours, classes, tables: FieldTables::built_in()?, plain, forcing })
    }

    pub fn ring(&self, field: &Field, interior: Interior) -> Ring<'a> {
        Ring::new(self.tours, field, interior, self.tables.size.max(interior.corner))
    }

    fn sharp(&self, ring: &Ring, field: &Field) -> Potential {
        ring.potential(self.tables.scale, self.tables.on(&self.tours.board, field))
    }

    fn plain(&self, ring: &Ring) -> Potential {
        ring.potential(self.plain.scale, |from, to| self.plain.weight(&self.tours.board, from, to))
    }

    /// The sharp potential, if it is worth counting below this bound.
    fn guide(&self, ring: &Ring, field: &Field, bound: i64) -> Option<Potential> {
        let sharp = self.sharp(ring, field);
        let units = sharp.allowance(ring.model(), bound - 1) * UNITS / sharp.scale;
        (units <= MOST_UNITS).then_some(sharp)
    }

    /// No cover that follows the field in this interior has fewer turns.
    pub fn least_turns(&self, field: &Field, interior: Interior) -> i64 {
        let ring = self.ring(field, interior);
        self.sharp(&ring, field).bound(ring.model())
    }

    /// Looks for a cover with fewer turns than `bound` that follows the field in this interior.
    pub fn ask(
        &self,
        (field, interior): (&Field, Interior),
        bound: i64,
        aim: Aim,
        options: &Options,
        budget: &Budget,
    ) -> Result<Answer> {
        let ring = self.ring(field, interior);
        let (sharp, plain) = (self.guide(&ring, field, bound), self.plain(&ring));
        let guide = sharp.as_ref().map(|it| (it, it.scale / UNITS));
        Part { encoding: &ring, potential: &plain, guide }.ask(bound, aim, options, budget)
    }

    /// The turns that a cover below the bound may have in the forcing potential's interior.
    fn inner_turns(&self, bound: i64) -> i64 {
        bound.saturating_sub(1 + eight_n(&self.tours.board) - CONSTANT).max(0)
    }

    /// The depth from which every cover below the bound follows a field, if the argument applies.
    fn forced_depth(&self, bound: i64) -> Option<i32> {
        let (board, turns) = (&self.tours.board, self.inner_turns(bound));
        let depth = self.forcing.size + margin(turns.min(MAX_TURNS));
        let least_side = 2 * (depth + WINDOW_MARGIN + SEED);
        (turns <= MAX_TURNS && board.width().min(board.height()) >= least_side).then_some(depth)
    }

    /// `None` if the argument does not reach this bound.
    pub fn prepare(&self, field: &Field, bound: i64) -> Option<Prepared> {
        let depth = self.forced_depth(bound)?;
        let interior = Interior::from_depth(depth);
        let ring = self.ring(field, interior);
        let (model, sharp) = (ring.model(), self.sharp(&ring, field));
        let (least, potential) = (sharp.bound(model), NamedPotential::new(model, &sharp));
        let mut case = Case { field: json!(field), potential, narrowing: None, refutation: None };
        let allowance = sharp.allowance(model, bound - 1);
        if least >= bound {
            return Some(Prepared { case, open: None, allowance });
        } else if least < bound - RHOMBUS && self.inner_turns(bound) >= RHOMBUS {
            return None;
        }
        let narrowing = Narrowing::best(&self.tours.board, depth, (model, &sharp), bound);
        let interior = narrowing.map_or(interior, |it| it.apply(interior));
        let ring = self.ring(field, interior);
        let potentials = std::iter::once(self.plain(&ring))
            .chain(self.guide(&ring, field, bound))
            .map(|it| NamedPotential::new(ring.model(), &it));
        case.narrowing = narrowing.map(|it| json!(it));
        case.refutation = Some(Evidence::new(potentials.collect()));
        Some(Prepared { case, open: Some(interior), allowance })
    }

    pub fn claim(&self, bound: i64, cases: Vec<Case>) -> Claim {
        let margin = margin(self.inner_turns(bound).min(MAX_TURNS));
        Claim::ByField(CaseBound {
            problem: self.tours.problem(Objective::Turns),
            bound,
            forcing: json!({"potential": self.forcing, "margin": margin, "fields": Field::all()}),
            cases,
        })
    }
}
