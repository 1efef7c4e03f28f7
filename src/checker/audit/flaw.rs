//! What can be wrong with moves, and where.

use crate::checker::audit::input::Square;
use crate::checker::geometry::Cell;

/// Flaws, stretches and cycles are counted in full, but only this many are listed.
pub const MOST_LISTED: usize = 100;

pub(super) fn cell([x, y]: Square) -> Cell {
    Cell(x as isize, y as isize)
}

pub(super) const fn square(Cell(x, y): Cell) -> Square {
    [x as i32, y as i32]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// The numbers stop at this power of ten, though the board has more cells.
    Wrapped { modulus: u64 },
    /// Two squares have the step's number. The one that fits its neighbours less comes first.
    RepeatedNumber,
    /// No square has the numbers from the step's to this one.
    MissingNumbers { to: u64 },
    /// The step's number is not among the board's.
    StrayNumber,
    /// The squares at this step and the next are not a move apart.
    Jump,
    /// The last square of a walk that should close is not a move from its first.
    NoReturn,
    /// The square is outside the board, or a hole.
    OffBoard,
    /// The square was already visited, at this step.
    Revisit { earlier: u64 },
    /// Two directed moves arrive at the square, or two leave it.
    Fork,
    /// This many cells are never visited. The first are listed.
    Unvisited { count: u64 },
    /// The code leaves the board, or the leaper has no such code.
    BadCode { code: usize },
    /// The first square lists a move to the second, which does not list it back.
    OneWay,
    /// The square has this many moves, which is more than two.
    Branch { moves: u32 },
    /// Every move is sound, but they are neither one path nor cycles alone.
    LooseEnds { ends: u64, pieces: u64 },
}

#[derive(Clone, Debug)]
pub struct Flaw {
    pub kind: FlawKind,
    /// The number in a numbered grid, or the place in a list of squares, from 1.
    pub step: Option<u64>,
    pub squares: Vec<Square>,
}

impl Flaw {
    pub(super) fn at(kind: FlawKind, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { kind, step: None, squares: cells.into_iter().map(square).collect() }
    }

    pub(super) const fn step(mut self, step: u64) -> Self {
        self.step = Some(step);
        self
    }
}

/// A longest run of steps that are joined by legal moves.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Stretch {
    pub first_step: u64,
    pub last_step: u64,
    #[serde(skip)]
    pub ends: [Square; 2],
}

#[derive(Default)]
pub(super) struct Flaws {
    pub listed: Vec<Flaw>,
    pub count: u64,
}

impl Flaws {
    /// Counts a flaw, and has it described only if it will be listed.
    #[cold]
    pub fn add(&mut self, describe: impl FnOnce() -> Flaw) {
        self.count += 1;
        if self.listed.len() < MOST_LISTED {
            self.listed.push(describe());
        }
    }
}
