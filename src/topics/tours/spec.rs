//! Which tours a question is about, and what is counted.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Leaper, Rotation, Shape, Symmetry, parse_codes};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    Turns,
    Crossings,
    None,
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
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let board = &self.board;
        ensure!(
            board.area() <= MAX_AREA,
            "a {board} board is past the limit of {MAX_AREA} squares (256 x 256) for a solver model"
        );
        let is_open = self.shape == Shape::Open;
        ensure!(!is_open || board.cell_count() > 1, "an open tour needs at least two cells");
        if let Some(symmetry) = self.symmetry.map(Symmetry::from) {
            ensure!(
                symmetry.preserves(board),
                "a {} does not map this {board} board to itself",
                symmetry.name()
            );
        }
        if let Some(start) = self.start {
            ensure!(is_open, "only an open tour has a start");
            ensure!(board.contains(start), "the start {start} is not on the {board} board");
        }
        Ok(())
    }

    /// The code bits of each fixed cell, by the board's index; empty if none is fixed.
    pub(super) fn fixed_bits(&self) -> Result<Vec<Option<u8>>> {
        let Some(rows) = &self.fixed else { return Ok(Vec::new()) };
        let words = rows.iter().rev().flat_map(|row| row.split_whitespace());
        let read = |word: &str| match word {
            "?" | "." => Ok(None),
            _ => parse_codes(word)
                .map(Some)
                .with_context(|| format!("{word:?} in \"fixed\" is no code")),
        };
        let bits = words.map(read).collect::<Result<Vec<_>>>()?;
        ensure!(
            bits.len() == self.board.area(),
            "\"fixed\" does not fill the {} board",
            self.board
        );
        Ok(bits)
    }

    pub(crate) const fn is_restricted(&self) -> bool {
        self.symmetry.is_some() || self.straight_depth.is_some() || self.singles_out_cells()
    }

    pub(super) const fn singles_out_cells(&self) -> bool {
        self.start.is_some() || self.fixed.is_some()
    }

    /// The symmetries that map these tours to themselves, the identity first.
    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        if self.singles_out_cells() { vec![Symmetry::Identity] } else { Symmetry::of(&self.board) }
    }
}
