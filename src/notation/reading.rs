//! What a reader is told, and what it hands back.

use std::ops::RangeInclusive;

use super::text::Lines;
use crate::board::{Board, Cell, Leaper, Shape};
use crate::checker::audit::{Assertion, Moves};
use crate::engine::budget::Budget;

/// The notations that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Each square holds the number of its visit
    Grid,
    /// Squares such as a1 b3, in visiting order
    Algebraic,
    /// Pairs of numbers, in whichever order the file or the board suggests
    Coordinates,
    /// Pairs (x, y), with y up
    Xy,
    /// Pairs (row, column), with the first row on top
    RowColumn,
    /// Cells by their numbers, counted row by row from the top left
    CellNumbers,
    /// A TSPLIB .tour file
    Tsplib,
    /// Each square holds its move codes
    Codes,
    /// A JSON object
    Json,
}

/// What is known before the moves are read.
#[derive(Clone, Default)]
pub struct Hints {
    pub board: Option<Board>,
    pub leaper: Option<Leaper>,
    pub from: Option<Form>,
    pub expect: Option<Shape>,
    /// The sides that the file states, in either order. Unlike `board`, the moves can overrule it.
    pub sides: Option<[usize; 2]>,
    /// Whether the file's headings put rows before columns.
    pub rows_first: bool,
    /// For the readers to ask between their passes. [`super::read`] sets it.
    pub budget: Budget,
}

/// Something said of a tour, and the line of the file that says it.
#[derive(Clone, Copy, Debug)]
pub struct Stated {
    pub assertion: Assertion,
    pub line: Option<u32>,
}

/// One tour as a file gives it, not yet judged.
#[derive(Debug)]
pub struct Reading {
    pub form: Form,
    /// How the text was understood, in words.
    pub understood: String,
    pub notes: Vec<String>,
    pub title: Option<String>,
    pub board: Board,
    pub leaper: Leaper,
    pub moves: Moves,
    pub assertions: Vec<Stated>,
    /// Whether it shares a JSON object with the tour before it, and so may be that tour again.
    pub restates: bool,
    /// For the witness of a linking, the rows of codes of the circuits that it joins.
    pub linked_circuits: Option<Vec<String>>,
    /// The line of each square: in visiting order for routes, and else row by row from the top.
    pub(super) lines: Lines,
}

impl Reading {
    pub(super) fn new(
        form: Form,
        board: Board,
        leaper: Leaper,
        moves: Moves,
        lines: Lines,
    ) -> Self {
        Self {
            form,
            understood: String::new(),
            notes: Vec::new(),
            title: None,
            board,
            leaper,
            moves,
            assertions: Vec::new(),
            restates: false,
            linked_circuits: None,
            lines,
        }
    }

    pub fn line_span(&self) -> RangeInclusive<u32> {
        self.lines.span()
    }

    /// The line that holds a square of a grid, or the square at an offset of a route.
    pub fn line_of(&self, cell: Option<Cell>, offset: Option<usize>) -> Option<u32> {
        let item = if let Moves::Walks { .. } = self.moves {
            offset?
        } else {
            let cell = cell.filter(|&cell| self.board.encloses(cell))?;
            self.board.index(Cell::new(cell.x, self.board.height() - 1 - cell.y))
        };
        Some(self.lines.of(item))
    }

    /// Whether about as many squares are written as the board has, and more than a handful.
    pub(super) fn looks_whole(&self) -> bool {
        let cells = self.board.cell_count();
        let written = match &self.moves {
            Moves::Walks { squares, .. } => squares.len(),
            Moves::Numbers { .. } | Moves::Codes(_) => cells,
        };
        cells >= 8 && written.abs_diff(cells) <= 1
    }
}
