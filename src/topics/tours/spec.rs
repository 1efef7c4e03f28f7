//! Which tours a question is about.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::conditions::{Conditions, Inequality, NamedMove};
use crate::board::{Board, Cell, Cover, Leaper, Rotation, Shape, Symmetry};

/// The most squares in a solver model.
pub const MAX_AREA: usize = 256 * 256;

/// Which tours to search among.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tours {
    /// The board.
    pub board: Board,
    /// The piece; a knight unless changed.
    #[serde(default)]
    pub leaper: Leaper,
    /// Closed unless changed.
    #[serde(default)]
    pub shape: Shape,
    /// A restriction: the rotation maps the moves to themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symmetry: Option<Rotation>,
    /// A restriction: cells this far or further from every side are straight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub straight_depth: Option<u32>,
    /// A restriction on open tours: this cell is an end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Cell>,
    /// A restriction: rows of move codes, with `?` for a free cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) fixed: Option<Vec<String>>,
    /// A restriction on open tours: this cell is an end too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) require: Vec<NamedMove>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) forbid: Vec<NamedMove>,
    /// A restriction: there are at most this many turns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_turns: Option<u32>,
    /// A restriction: there are at most this many crossings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_crossings: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) rules: Vec<Inequality>,
}

impl Tours {
    /// All the closed knight's tours of a board.
    #[must_use]
    pub const fn on(board: Board) -> Self {
        Self {
            board,
            leaper: Leaper::KNIGHT,
            shape: Shape::Closed,
            symmetry: None,
            straight_depth: None,
            start: None,
            fixed: None,
            end: None,
            require: Vec::new(),
            forbid: Vec::new(),
            max_turns: None,
            max_crossings: None,
            rules: Vec::new(),
        }
    }

    /// Refuses tours that no solver model can be made of.
    pub(crate) fn validate(&self) -> Result<()> {
        let board = &self.board;
        ensure!(
            board.area() <= MAX_AREA,
            "a {board} board is past the limit of {MAX_AREA} squares (256 x 256) for a solver model"
        );
        self.conditions().map(drop)
    }

    /// The conditions in the form that searches read. Fails if one is impossible on its face.
    pub(crate) fn conditions(&self) -> Result<Conditions> {
        Conditions::of(self)
    }

    /// As [`Conditions::admits`], which is quicker for many covers.
    pub(crate) fn admits(&self, cover: &Cover) -> bool {
        (cover.board(), cover.leaper()) == (&self.board, self.leaper)
            && self.conditions().is_ok_and(|conditions| conditions.admits(cover))
    }

    pub(crate) const fn is_restricted(&self) -> bool {
        self.symmetry.is_some()
            || self.straight_depth.is_some()
            || self.singles_out_cells()
            || self.has_caps()
    }

    pub(crate) const fn singles_out_cells(&self) -> bool {
        let names_moves = !self.require.is_empty() || !self.forbid.is_empty();
        self.start.is_some() || self.end.is_some() || self.fixed.is_some() || names_moves
    }

    pub(crate) const fn has_caps(&self) -> bool {
        self.max_turns.is_some() || self.max_crossings.is_some() || !self.rules.is_empty()
    }

    /// The symmetries that map these tours to themselves, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        self.conditions().map_or_else(|_| vec![Symmetry::Identity], |it| it.symmetries())
    }
}
