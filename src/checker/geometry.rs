//! Cells, boards, leapers and the symmetries of a rectangle.

use std::fmt::{self, Display};
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::checker::fault::{Fault, Result, limit, require};

/// With these two limits no sum or product of coordinates on a board passes 31 bits.
pub(crate) const MOST_CELLS: usize = 100_000_000;
const LONGEST_LEAP: isize = 10_000;

/// A cell (x, y), or the step from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Cell(pub isize, pub isize);

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, step: Self) -> Self {
        Self(self.0 + step.0, self.1 + step.1)
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, from: Self) -> Self {
        Self(self.0 - from.0, self.1 - from.1)
    }
}

impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.0, self.1)
    }
}

/// A set of move codes: bit c stands for code c.
pub(crate) type Codes = u8;

/// The codes of a set, in rising order.
#[inline]
pub(crate) fn each_code(mut codes: Codes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (codes != 0).then_some(codes.trailing_zeros() as usize);
        codes &= codes.wrapping_sub(1);
        lowest
    })
}

/// The code of the same move at its other end.
#[inline]
pub(crate) fn opposite(code: usize) -> usize {
    code ^ 4
}

/// Two moves whose codes differ by 4.
#[inline]
pub(crate) fn is_straight(codes: Codes) -> bool {
    matches!(codes, 0x11 | 0x22 | 0x44 | 0x88)
}

/// Two moves that are not straight.
#[inline]
pub(crate) fn is_turn(codes: Codes) -> bool {
    codes.count_ones() == 2 && !is_straight(codes)
}

/// A piece that leaps a cells one way and b the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaper {
    steps: [Cell; 8],
}

impl Leaper {
    pub(crate) fn new(a: isize, b: isize) -> Result<Self> {
        if a < 0 || a > b || !(1..=LONGEST_LEAP).contains(&b) {
            return Err(Fault::unreadable(format_args!(
                "the leaper [{a}, {b}] must have 0 <= a <= b and 1 <= b <= {LONGEST_LEAP}"
            )));
        }
        let steps = [(a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a), (-b, a), (-a, b)];
        Ok(Self { steps: steps.map(|(x, y)| Cell(x, y)) })
    }

    /// The pair (a, b).
    pub(crate) fn leap(&self) -> (isize, isize) {
        (self.steps[0].0, self.steps[0].1)
    }

    /// The codes that exist. They have different steps.
    #[inline]
    pub(crate) fn codes(&self) -> Codes {
        let (a, b) = self.leap();
        if a == 0 || a == b { 0x55 } else { 0xff }
    }

    #[inline]
    pub(crate) fn step(&self, code: usize) -> Cell {
        self.steps[code]
    }

    pub(crate) fn code_of(&self, step: Cell) -> Option<usize> {
        each_code(self.codes()).find(|&code| self.steps[code] == step)
    }

    /// "knight" or "(1,3)-leaper".
    pub(crate) fn name(&self) -> String {
        match self.leap() {
            (1, 2) => "knight".to_owned(),
            (a, b) => format!("({a},{b})-leaper"),
        }
    }
}

/// A rectangle less its holes. Each place in the rectangle has an index, y × width + x.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    width: isize,
    height: isize,
    /// By index; empty if there are no holes.
    holes: Vec<bool>,
    cell_count: usize,
}

impl Board {
    pub(crate) fn new(
        width: usize,
        height: usize,
        holes: impl IntoIterator<Item = Cell>,
    ) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Fault::unreadable("the width and height must be at least 1"));
        }
        let area = width.saturating_mul(height);
        limit("cells", area, MOST_CELLS)?;
        let mut board = Self {
            width: width.cast_signed(),
            height: height.cast_signed(),
            holes: Vec::new(),
            cell_count: area,
        };
        for hole in holes {
            require!(board.contains(hole), "the hole {hole} is off the board or repeated");
            let index = board.index(hole);
            board.holes.resize(area, false);
            board.holes[index] = true;
            board.cell_count -= 1;
        }
        require!(board.cell_count > 0, "the board has no cells");
        Ok(board)
    }

    pub(crate) fn width(&self) -> isize {
        self.width
    }

    pub(crate) fn height(&self) -> isize {
        self.height
    }

    /// The number of cells and holes.
    pub(crate) fn area(&self) -> usize {
        (self.width * self.height).cast_unsigned()
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// Safe for any coordinates, so ask this first about a cell that a certificate names.
    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.0)
            && (0..self.height).contains(&cell.1)
            && self.holes.get(self.index(cell)) != Some(&true)
    }

    /// The index of a place in the rectangle.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.1 * self.width + cell.0).cast_unsigned()
    }

    fn places(&self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell(x, y)))
    }

    /// The cells, by y and then x.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.places().filter(|&cell| self.contains(cell))
    }

    /// The holes, by y and then x.
    pub(crate) fn holes(&self) -> impl Iterator<Item = Cell> {
        let places = self.places().zip(&self.holes);
        places.filter_map(|(cell, &hole)| hole.then_some(cell))
    }

    pub(crate) fn depth(&self, Cell(x, y): Cell) -> usize {
        let depth = x.min(y).min(self.width - 1 - x).min(self.height - 1 - y);
        depth.cast_unsigned()
    }

    /// The moves of a cell of the board, as (code, other end), in order of their codes.
    pub(crate) fn moves(&self, leaper: &Leaper, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        each_code(leaper.codes())
            .map(move |code| (code, cell + leaper.step(code)))
            .filter(|&(_, end)| self.contains(end))
    }

    /// Confirms that `symmetry` maps the board to itself.
    pub(crate) fn expect_symmetry(&self, symmetry: Symmetry) -> Result<()> {
        let name = symmetry.name;
        require!(!symmetry.swap || self.width == self.height, "`{name}` needs a square board");
        for hole in self.holes() {
            let image = symmetry.cell(self, hole);
            require!(!self.contains(image), "`{name}` maps the hole {hole} to the cell {image}");
        }
        Ok(())
    }
}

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

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|symmetry| symmetry.name == name)
    }

    /// Reflects within the rectangle from (0, 0) to `corner`.
    fn within(self, corner: Cell, Cell(x, y): Cell) -> Cell {
        let (x, y) = if self.swap { (y, x) } else { (x, y) };
        Cell(
            if self.flip[0] { corner.0 - x } else { x },
            if self.flip[1] { corner.1 - y } else { y },
        )
    }

    /// The image of a cell.
    pub(crate) fn cell(self, board: &Board, cell: Cell) -> Cell {
        self.within(Cell(board.width - 1, board.height - 1), cell)
    }

    /// The codes that the images of a cell's moves have at the image of that cell.
    pub(crate) fn codes(self, leaper: &Leaper, codes: Codes) -> Codes {
        each_code(codes)
            .filter_map(|code| leaper.code_of(self.within(Cell(0, 0), leaper.step(code))))
            .fold(0, |images, code| images | 1 << code)
    }
}
