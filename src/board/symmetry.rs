//! The rotations and reflections of a board, and what they do to cells and move codes.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Leaper, codes_in};

/// A rotation that a tour can be asked to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rotation {
    /// By 180 degrees.
    HalfTurn,
    /// By 90 degrees.
    QuarterTurn,
}

/// One of the eight symmetries of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symmetry {
    Identity,
    FlipX,
    FlipY,
    HalfTurn,
    QuarterTurn,
    ThreeQuarterTurn,
    Transpose,
    AntiTranspose,
}

impl Symmetry {
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::FlipX,
        Self::FlipY,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::ThreeQuarterTurn,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::FlipX => "flip-x",
            Self::FlipY => "flip-y",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::ThreeQuarterTurn => "three-quarter-turn",
            Self::Transpose => "transpose",
            Self::AntiTranspose => "anti-transpose",
        }
    }

    /// Whether a width by height board becomes a height by width one.
    pub const fn swaps_axes(self) -> bool {
        !matches!(self, Self::Identity | Self::FlipX | Self::FlipY | Self::HalfTurn)
    }

    fn about(self, cell: Cell, far: Cell) -> Cell {
        let (x, y, back_x, back_y) = (cell.x, cell.y, far.x - cell.x, far.y - cell.y);
        Cell::from(match self {
            Self::Identity => [x, y],
            Self::FlipX => [back_x, y],
            Self::FlipY => [x, back_y],
            Self::HalfTurn => [back_x, back_y],
            Self::QuarterTurn => [back_y, x],
            Self::ThreeQuarterTurn => [y, back_x],
            Self::Transpose => [y, x],
            Self::AntiTranspose => [back_y, back_x],
        })
    }

    /// Where a cell of the board lands.
    pub fn cell(self, board: &Board, cell: Cell) -> Cell {
        self.about(cell, Cell::new(board.width() - 1, board.height() - 1))
    }

    /// What a move code becomes.
    pub fn code(self, leaper: Leaper, code: u8) -> u8 {
        let origin = Cell::new(0, 0);
        let image = self.about(origin.shifted(leaper.step(code)), origin);
        leaper.code_between(origin, image).expect("a leaper's moves are closed under symmetry")
    }

    /// What the code bits of a cell become.
    pub fn bits(self, leaper: Leaper, bits: u8) -> u8 {
        codes_in(bits).fold(0, |image, code| image | 1 << self.code(leaper, code))
    }

    /// Whether this maps the board, with its holes, to itself.
    pub fn preserves(self, board: &Board) -> bool {
        (!self.swaps_axes() || board.width() == board.height())
            && board.holes().all(|hole| !board.contains(self.cell(board, hole)))
    }

    /// All the symmetries of a board, the identity first.
    pub fn of(board: &Board) -> Vec<Self> {
        Self::ALL.into_iter().filter(|symmetry| symmetry.preserves(board)).collect()
    }
}

impl From<Rotation> for Symmetry {
    fn from(rotation: Rotation) -> Self {
        match rotation {
            Rotation::HalfTurn => Self::HalfTurn,
            Rotation::QuarterTurn => Self::QuarterTurn,
        }
    }
}
