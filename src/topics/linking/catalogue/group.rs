//! The two groups of four symmetries under which a board has a catalogue.

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::board::{Board, Cell, Symmetry};

const MAX_SIDE: i32 = 200;

/// A group of four symmetries, none of which but the identity fixes a cell of an even board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Group {
    /// The two mid-line reflections and the half-turn
    Direct,
    /// The four rotations
    Oblique,
}

impl Group {
    pub const BOTH: [Self; 2] = [Self::Direct, Self::Oblique];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Oblique => "oblique",
        }
    }

    pub const fn symmetries(self) -> [Symmetry; 4] {
        use Symmetry::{FlipX, FlipY, HalfTurn, Identity, QuarterTurn, ThreeQuarterTurn};
        match self {
            Self::Direct => [Identity, FlipX, HalfTurn, FlipY],
            Self::Oblique => [Identity, QuarterTurn, HalfTurn, ThreeQuarterTurn],
        }
    }

    /// Refuses a board that has no catalogue under this group.
    pub fn admit(self, board: &Board) -> Result<()> {
        let (width, height) = (board.width(), board.height());
        ensure!(!board.has_holes(), "the catalogue is defined for boards without holes");
        ensure!(width % 2 == 0 && height % 2 == 0, "the sides of {board} are not both even");
        ensure!(width.max(height) <= MAX_SIDE, "{board} is past the limit of {MAX_SIDE} a side");
        ensure!(
            self == Self::Direct || width == height,
            "oblique symmetry needs a square board, and {board} is not one"
        );
        Ok(())
    }

    /// Numbers the orbits of cells, from 0, by their one cell in the lower left quarter.
    pub fn orbit(self, board: &Board, cell: Cell) -> usize {
        let (columns, rows) = (board.width() / 2, board.height() / 2);
        let images = self.symmetries().map(|symmetry| symmetry.cell(board, cell));
        let home = images.into_iter().find(|image| image.x < columns && image.y < rows);
        home.map(|cell| (cell.y * columns + cell.x) as usize).expect("the quarters are permuted")
    }

    /// The symmetry that takes one corner of the board to another.
    pub fn taking(self, board: &Board, corner: Cell, image: Cell) -> Symmetry {
        let found = self.symmetries().into_iter().find(|g| g.cell(board, corner) == image);
        found.expect("the corners are one orbit")
    }
}
