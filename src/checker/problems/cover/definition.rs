//! What a solution of a cover is: a set of moves with two at every cell, which in a tour also
//! connect the board. An open tour has two cells with one move instead, unless it is a lone cell.

use serde::{Deserialize, Serialize};

use crate::checker::fault::{Fault, Result, require};
use crate::checker::geometry::{Board, Cell, Codes, Grid, Leaper, Symmetry, is_straight};
use crate::checker::problems::cover::conditions::Conditions;
use crate::checker::problems::cover::sums::Goal;
use crate::checker::watch::Watch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    TwoFactor,
    Closed,
    Open,
}

impl Shape {
    /// Its name in a theorem about the knight.
    pub(crate) const fn of_knight(self) -> &'static str {
        match self {
            Self::TwoFactor => "knight's 2-factor",
            Self::Closed => "closed knight's tour",
            Self::Open => "open knight's tour",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Objective {
    Turns,
    Crossings,
    None,
}

pub(crate) struct Cover {
    pub board: Board,
    pub leaper: Leaper,
    pub shape: Shape,
    pub objective: Objective,
    /// A rotation that maps the board, and every solution, to itself.
    pub symmetry: Option<Symmetry>,
    /// Every cell of this depth or more is straight.
    pub straight_depth: Option<usize>,
    /// One end of an open tour.
    pub start: Option<Cell>,
    /// The moves that each cell must have, by index, with 0 for a free cell.
    pub fixed: Option<Vec<Codes>>,
    pub conditions: Conditions,
    /// If there is one, `objective` is `None`.
    pub goal: Option<Goal>,
}

impl Cover {
    /// Whether this is the open tour of one cell, which has no moves and one end.
    pub(super) fn is_lone(&self) -> bool {
        self.shape == Shape::Open && self.board.cell_count() == 1
    }

    /// What forbids a cell to have exactly these moves, if anything does. Witnesses and the states
    /// of sites both come through here, so upper and lower bounds are about the same solutions.
    #[inline]
    pub(crate) fn objection(&self, cell: Cell, codes: Codes) -> Option<&'static str> {
        let moves = codes.count_ones();
        let deep = self.straight_depth.is_some_and(|depth| self.board.depth(cell) >= depth);
        let fixed = self.fixed.as_ref().map_or(0, |fixed| fixed[self.board.index(cell)]);
        if moves != 2 && (moves != 1 || self.shape != Shape::Open) && !self.is_lone() {
            Some("does not have two moves")
        } else if deep && !is_straight(codes) {
            Some("is not straight, as `straight_depth` requires")
        } else if self.start == Some(cell) && moves > 1 {
            Some("is not an end, as `start` requires")
        } else if fixed != 0 && fixed != codes {
            Some("does not have the moves that `fixed` gives it")
        } else {
            self.conditions.objection(&self.board, cell, codes)
        }
    }

    /// Confirms that a grid on this board meets everything that the cover asks but its `symmetry` and caps.
    pub(super) fn expect_shape(&self, grid: &Grid, watch: &Watch) -> Result<()> {
        let mut ends = 0_usize;
        for cell in self.board.cells() {
            watch.spend(1)?;
            if let Some(objection) = self.objection(cell, grid.at(cell)) {
                return Err(Fault::rejected(format_args!("square {cell} {objection}")));
            }
            ends += usize::from(grid.at(cell).is_power_of_two());
        }
        require!(
            self.shape != Shape::Open || ends == 2 || self.is_lone(),
            "an open tour has two ends, not {ends}"
        );
        if self.shape != Shape::TwoFactor {
            let pieces = grid.pieces(watch)?;
            require!(pieces == 1, "the moves form {pieces} separate pieces, not one tour");
        }
        Ok(())
    }
}
