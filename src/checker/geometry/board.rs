//! Cells, leapers and boards. A leaper's eight steps are numbered clockwise by their move codes, so
//! the moves at one cell fit in a byte.

use std::fmt::{self, Display};
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::checker::fault::{Fault, Result, limit, require};

/// With these two limits no sum or product of coordinates on a board passes 31 bits.
const MOST_CELLS: usize = 100_000_000;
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

/// As in chess, with `aa` after `z`. A cell left of the board or below it has no such name.
impl Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(x, y) = self;
        if x < 0 || y < 0 {
            return write!(out, "({x},{y})");
        }
        let rests = std::iter::successors(Some(x), |rest| (*rest >= 26).then(|| rest / 26 - 1));
        let letters: Vec<char> = rests.map(|rest| char::from(b'a' + (rest % 26) as u8)).collect();
        write!(out, "{}{}", letters.iter().rev().collect::<String>(), y.cast_unsigned() + 1)
    }
}

/// A set of move codes: bit c stands for code c.
pub(crate) type Codes = u8;

/// The codes 0 to 3, which never point left. Every move has one of them at exactly one end.
pub(crate) const FORWARD: Codes = 0x0f;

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

    /// What a statement calls it.
    pub(crate) fn name(&self) -> String {
        match self.leap() {
            (1, 2) => "knight".to_owned(),
            (a, b) => format!("({a},{b})-leaper"),
        }
    }

    /// The codes that exist. If a is 0 or b, the odd codes would repeat the steps of the even ones.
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
        (0..8).find(|&code| self.steps[code] == step && self.codes() >> code & 1 == 1)
    }
}

/// A rectangle less its holes. Each place in the rectangle has an index, y × width + x.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    width: isize,
    height: isize,
    /// By index; empty if there are no holes.
    is_hole: Vec<bool>,
    /// By y and then x.
    holes: Vec<Cell>,
}

impl Board {
    pub(crate) fn new(width: usize, height: usize, mut holes: Vec<Cell>) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Fault::unreadable("the width and height must be at least 1"));
        }
        let area = width.saturating_mul(height);
        limit("cells", area, MOST_CELLS)?;
        // Zeroed memory costs nothing until it is written, so a few holes in a vast board are cheap.
        let is_hole = vec![false; if holes.is_empty() { 0 } else { area }];
        let (width, height) = (width.cast_signed(), height.cast_signed());
        let mut board = Self { width, height, is_hole, holes: Vec::new() };
        for &hole in &holes {
            require!(board.contains(hole), "the hole {hole} is off the board or repeated");
            let index = board.index(hole);
            board.is_hole[index] = true;
        }
        require!(holes.len() < area, "the board has no cells");
        holes.sort_unstable_by_key(|&Cell(x, y)| (y, x));
        Ok(Self { holes, ..board })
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
        self.area() - self.holes.len()
    }

    /// Safe for any coordinates, so ask this first about a cell that a certificate names.
    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.0)
            && (0..self.height).contains(&cell.1)
            && self.is_hole.get(self.index(cell)) != Some(&true)
    }

    /// The index of a place in the rectangle.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.1 * self.width + cell.0).cast_unsigned()
    }

    /// The place that has this index.
    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell(index.cast_signed() % self.width, index.cast_signed() / self.width)
    }

    /// The cells, by y and then x.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell(x, y)));
        places.filter(|&cell| self.contains(cell))
    }

    /// The holes, by y and then x.
    pub(crate) fn holes(&self) -> &[Cell] {
        &self.holes
    }

    /// The distance to the nearest side, from 0.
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
}
