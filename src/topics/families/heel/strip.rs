//! Where a heel lies: an endless strip along one side of the board, with the interior's lines coming
//! in across its inner edge. Cells and move codes are the board's own, whichever the side.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Leaper, opposite};

/// Crossings are looked for within twice this distance of every move.
const LONGEST_LEAP: i32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    Bottom,
    Top,
    Left,
    Right,
}

/// The two move codes of every cell of the interior. Its number is the lesser of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    #[serde(rename = "04")]
    Codes04,
    #[serde(rename = "15")]
    Codes15,
    #[default]
    #[serde(rename = "26")]
    Codes26,
    #[serde(rename = "37")]
    Codes37,
}

impl Side {
    /// The unit step from this side towards the interior.
    pub const fn inwards(self) -> (i32, i32) {
        match self {
            Self::Bottom => (0, 1),
            Self::Top => (0, -1),
            Self::Left => (1, 0),
            Self::Right => (-1, 0),
        }
    }

    /// A step of `along` beside this side and `across` it, both up or to the right.
    pub const fn step(self, along: i32, across: i32) -> (i32, i32) {
        if matches!(self, Self::Bottom | Self::Top) { (along, across) } else { (across, along) }
    }
}

pub struct Strip {
    pub leaper: Leaper,
    pub side: Side,
    pub period: i32,
    pub depth: i32,
    /// One period.
    pub window: Board,
    /// The code by which a line leaves the strip.
    pub exit: u8,
}

impl Strip {
    pub fn new(
        leaper: Leaper,
        direction: Direction,
        side: Side,
        period: i32,
        depth: i32,
    ) -> Result<Self> {
        let ((short, long), code) = (leaper.step(0), direction as u8);
        ensure!(long <= LONGEST_LEAP, "a heel's leaper has no step above {LONGEST_LEAP}");
        ensure!(
            (2..=long).all(|factor| short % factor != 0 || long % factor != 0),
            "the steps of the leaper {leaper} have a common factor, so its lines overlap; divide it out"
        );
        ensure!(
            leaper.codes().any(|it| it == code),
            "the leaper {leaper} has only the directions 04 and 26"
        );
        let (step, inwards) = (leaper.step(code), side.inwards());
        let rise = step.0 * inwards.0 + step.1 * inwards.1;
        ensure!(rise != 0, "lines of that direction run along that side, and need no heel there");
        ensure!(
            depth > short,
            "a heel needs a depth of at least {}, since no move of the leaper {leaper} stays in less",
            short + 1
        );
        ensure!(
            depth >= rise.abs(),
            "a heel needs a depth of at least {}, or lines of that direction jump over it",
            rise.abs()
        );
        let (width, height) = side.step(period, depth);
        let window = Board::rectangle(width as usize, height as usize)?;
        let exit = if rise > 0 { code } else { opposite(code) };
        Ok(Self { leaper, side, period, depth, window, exit })
    }

    /// The cell a whole number of periods away that is level with the window.
    pub fn wrapped(&self, cell: Cell) -> Cell {
        let (along, across) = self.side.step(cell.x, cell.y);
        let (x, y) = self.side.step(along.rem_euclid(self.period), across);
        Cell::new(x, y)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.window.contains(self.wrapped(cell))
    }

    /// Whether a line of the interior comes to this cell of the strip.
    pub fn is_entry(&self, cell: Cell) -> bool {
        !self.contains(cell.shifted(self.leaper.step(self.exit)))
    }

    /// The move that a cell of the strip has whatever the heel, as a set of codes.
    pub fn given(&self, cell: Cell) -> u8 {
        u8::from(self.is_entry(cell)) << self.exit
    }

    /// The cells of the strip whose moves can cross a move from the window.
    pub fn surroundings(&self) -> impl Iterator<Item = Cell> + Clone {
        let margin = 2 * self.leaper.reach();
        let steps = (-margin..self.period + margin)
            .flat_map(|along| (0..self.depth).map(move |across| (along, across)));
        steps.map(|(along, across)| Cell::new(0, 0).shifted(self.side.step(along, across)))
    }
}
