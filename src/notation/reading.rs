//! What a reader is told, and what it hands back.

use super::text::Lines;
use crate::board::{Board, Cell, Leaper, Shape};
use crate::checker::audit::{Assertion, Moves, Square};
use crate::engine::budget::Budget;

/// The notations that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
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
    /// Moves by their two squares, in any order
    Edges,
    /// Each cell holds the number of the next
    Successors,
    /// Each square holds one digit, for the move out of it
    Directions,
    /// A JSON object
    Json,
}

impl Form {
    /// As `--from` takes it.
    pub(super) fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

/// What the user says before the moves are read.
#[derive(Clone, Default)]
pub struct Hints {
    pub board: Option<Board>,
    pub leaper: Option<Leaper>,
    pub from: Option<Form>,
    pub expect: Option<Shape>,
    /// Part of a tour may be short, or several paths. It does not show where its numbers start, so
    /// its pairs count from 0.
    pub is_part: bool,
}

/// All that is known where a block starts. The moves can overrule what only the file says.
#[derive(Clone, Copy)]
pub(super) struct Clues<'a> {
    pub hints: &'a Hints,
    pub budget: &'a Budget,
    /// The board's sides, in either order.
    pub sides: Option<[usize; 2]>,
    pub leaper: Option<Leaper>,
    pub start: Option<Cell>,
    /// Whether the file's words put rows before columns.
    pub rows_first: bool,
}

impl Clues<'_> {
    /// Whether the user has said enough that even wild moves are to be judged.
    pub const fn insists(&self) -> bool {
        self.hints.from.is_some() || self.hints.board.is_some()
    }

    /// Fewer rows of a table, or entries of a mapping, are more likely a remark than a tour.
    pub const fn least_rows(&self) -> usize {
        if self.hints.is_part { 1 } else { 4 }
    }
}

/// How a file's pairs of numbers become squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub origin: [i32; 2],
    /// Whether a pair is (row, column) with the first row on top, and not (x, y).
    pub rows_first: bool,
}

impl Axes {
    pub const fn square(self, [a, b]: Square, height: i32) -> Square {
        let [a, b] = [a.saturating_sub(self.origin[0]), b.saturating_sub(self.origin[1])];
        if self.rows_first { [b, (height - 1).saturating_sub(a)] } else { [a, b] }
    }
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
    /// What may have been misread, or was left out and may matter.
    pub warnings: Vec<String>,
    /// The first line and the last that hold it.
    pub span: [u32; 2],
    /// The runs of lines about it that hold neither moves nor claims.
    pub skipped: Vec<[u32; 2]>,
    /// Whether a block beside it looks like a tour, and could not be read.
    pub has_unread_block: bool,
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
    pub(super) axes: Option<Axes>,
    /// Whether a1 is certainly the square that the file would call so.
    pub(super) is_upright: bool,
    /// A leaper that makes most of the steps, but is never assumed.
    pub(super) unassumed: Option<Leaper>,
    /// Why it cannot be taken, however well it fits: there is another reading as good.
    pub(super) doubt: Option<String>,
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
            warnings: Vec::new(),
            span: lines.span(),
            skipped: Vec::new(),
            has_unread_block: false,
            axes: None,
            is_upright: matches!(
                form,
                Form::Grid | Form::Algebraic | Form::Codes | Form::Directions
            ),
            unassumed: None,
            doubt: None,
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

    /// The line that holds a square of a grid, or the square at an offset of a route.
    pub fn line_of(&self, cell: Option<Cell>, offset: Option<usize>) -> Option<u32> {
        let item = if matches!(self.moves, Moves::Walks { .. } | Moves::Edges { .. }) {
            offset?
        } else {
            let cell = cell.filter(|&cell| self.board.encloses(cell))?;
            self.board.index(Cell::new(cell.x, self.board.height() - 1 - cell.y))
        };
        Some(self.lines.of(item))
    }
}
