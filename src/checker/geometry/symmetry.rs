//! The symmetries of a rectangle, and what they do to cells and move codes.

use crate::checker::fault::{Result, require};
use crate::checker::geometry::board::{Board, Cell, Codes, Leaper, each_code};

/// A symmetry of a rectangle: exchange x and y if `swap`, and then reflect either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub name: &'static str,
    swap: bool,
    flip: [bool; 2],
}

impl Symmetry {
    /// All but the identity.
    pub(crate) const ALL: [Self; 7] = [
        Self::new("flip-x", false, [true, false]),
        Self::new("flip-y", false, [false, true]),
        Self::new("half-turn", false, [true, true]),
        Self::new("quarter-turn", true, [true, false]),
        Self::new("three-quarter-turn", true, [false, true]),
        Self::new("transpose", true, [false, false]),
        Self::new("anti-transpose", true, [true, true]),
    ];

    const fn new(name: &'static str, swap: bool, flip: [bool; 2]) -> Self {
        Self { name, swap, flip }
    }

    /// Confirms that the symmetry maps the board to itself.
    pub(crate) fn expect_keeps(self, board: &Board) -> Result<()> {
        let name = self.name;
        require!(!self.swap || board.width() == board.height(), "`{name}` needs a square board");
        for &hole in board.holes() {
            let image = self.cell(board, hole);
            require!(!board.contains(image), "`{name}` maps the hole {hole} to the cell {image}");
        }
        Ok(())
    }

    /// Reflects within the rectangle from (0, 0) to `corner`.
    fn within(self, corner: Cell, Cell(x, y): Cell) -> Cell {
        let (x, y) = if self.swap { (y, x) } else { (x, y) };
        Cell(
            if self.flip[0] { corner.0 - x } else { x },
            if self.flip[1] { corner.1 - y } else { y },
        )
    }

    /// This symmetry and then another, as one; `None` is the identity.
    pub(crate) fn then(self, other: Self) -> Option<Self> {
        // No two symmetries take this step to the same one.
        let (origin, step) = (Cell(0, 0), Cell(1, 2));
        let image = other.within(origin, self.within(origin, step));
        Self::ALL.into_iter().find(|it| it.within(origin, step) == image)
    }

    /// The image of a cell.
    pub(crate) fn cell(self, board: &Board, cell: Cell) -> Cell {
        self.within(Cell(board.width() - 1, board.height() - 1), cell)
    }

    /// The codes that the images of a cell's moves have at the image of that cell.
    pub(crate) fn codes(self, leaper: &Leaper, codes: Codes) -> Codes {
        each_code(codes)
            .filter_map(|code| leaper.code_of(self.within(Cell(0, 0), leaper.step(code))))
            .fold(0, |images, code| images | 1 << code)
    }
}
