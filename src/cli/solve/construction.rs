//! The arguments of `solve bound`, `solve heel`, `solve corners`, `solve family` and `solve folds`.

use std::path::PathBuf;

use anyhow::Result;

use crate::board::{Leaper, Pattern, Shape};
use crate::cli::records::square_size;
use crate::engine::budget::Budget;
use crate::topics::families::heel::{Direction, Heels, Joining, Side, read_heel};
use crate::topics::families::{Corners, DEFAULT_CORNER, Families, Sides};
use crate::topics::folds::{DEFAULT_LAYOUT, DEFAULT_ROUNDS, Folds, Layout};
use crate::topics::tours::Objective;

// A doc comment here would replace the help of the commands that hold it.
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct SquareBoard {
    /// The board is N x N
    #[arg(value_name = "N", value_parser = square_size)]
    board: Option<usize>,
    /// The same, as a flag
    #[arg(long, value_name = "N")]
    size: Option<u32>,
}

impl SquareBoard {
    pub fn size(&self) -> u32 {
        self.board.map(|it| it as u32).or(self.size).unwrap_or_default()
    }
}

#[derive(clap::Args)]
pub struct BoundArgs {
    /// Prove that every 2-factor, and so every closed tour, has at least 8n - C turns
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    pub constant: u32,
    /// Find weights for each field that suit a search, with the field from this depth
    #[arg(long, value_name = "D")]
    pub field_depth: Option<u8>,
}

#[derive(clap::Args)]
pub struct HeelArgs {
    /// Which lines the heel must join
    #[arg(long)]
    rule: Joining,
    /// The pattern repeats after this many cells along the side
    #[arg(long, value_name = "P", default_value_t = Heels::DEFAULT_PERIOD)]
    period: u32,
    /// The number of rows or columns; beyond them every cell is straight
    #[arg(long, value_name = "D", default_value_t = Heels::DEFAULT_DEPTH)]
    depth: u32,
    /// What to make least, per period
    #[arg(long, default_value = "turns")]
    objective: Objective,
    /// The two move codes of every cell of the interior
    #[arg(long, value_enum, default_value_t)]
    direction: Direction,
    /// The side of the board
    #[arg(long, value_enum, default_value_t)]
    side: Side,
    /// The piece
    #[arg(long, value_name = "A,B", default_value_t)]
    leaper: Leaper,
}

impl HeelArgs {
    pub fn heels(self) -> Result<Heels> {
        let Self { rule, period, depth, objective, direction, side, leaper } = self;
        let heels = Heels { joining: rule, period, depth, objective, leaper, direction, side };
        heels.strip().map(|_| heels)
    }
}

#[derive(clap::Args)]
struct Given {
    /// The four side patterns, in the destrier-sides format, or the word "published"
    #[arg(long, value_name = "FILE", conflicts_with = "heel")]
    sides: Option<PathBuf>,
    /// A folder from `solve heel -o`; the shifts of the top and the other two sides are searched
    #[arg(long, value_name = "DIR")]
    heel: Option<PathBuf>,
}

impl Given {
    fn read(&self, budget: &Budget) -> Result<(Option<Sides>, Option<Pattern>)> {
        let sides = self.sides.as_deref().map(|path| Sides::read(path, budget)).transpose()?;
        Ok((sides, self.heel.as_deref().map(read_heel).transpose()?))
    }
}

#[derive(clap::Args)]
pub struct CornersArgs {
    #[command(flatten)]
    board: SquareBoard,
    /// The width of the square that is left free in each corner
    #[arg(long, value_name = "C", default_value_t = DEFAULT_CORNER)]
    corner: u32,
    #[command(flatten)]
    given: Given,
}

impl CornersArgs {
    pub fn corners(self, budget: &Budget) -> Result<Corners> {
        let (sides, heel) = self.given.read(budget)?;
        let corners = Corners { size: self.board.size(), corner: self.corner, sides, heel };
        budget.absorb(corners.frames(None, budget))?;
        Ok(corners)
    }
}

#[derive(clap::Args)]
pub struct FamilyArgs {
    #[command(flatten)]
    board: SquareBoard,
    /// The number of columns and rows that repeat, which the bands share equally
    #[arg(long, value_name = "K")]
    period: u32,
    /// The first column and row that repeats, from 0; with several, each starts a band
    /// [default: a band is in the middle of its zone]
    #[arg(long, value_name = "A,...", value_delimiter = ',')]
    band: Vec<u32>,
    /// Divide each side into Z zones with a band each, and search every straight field in turn
    #[arg(long, value_name = "Z")]
    zones: Option<u32>,
    /// Look for 2-factors, field by field
    #[arg(long)]
    two_factor: bool,
    /// Cells of depth D or more are straight [default: 4]
    #[arg(long, value_name = "D")]
    straight_depth: Option<u32>,
    /// The directions of those cells, among 04, 15, 26 and 37 [default: any, field by field; otherwise 15 and 26 in the middle]
    #[arg(long, value_name = "26,...", value_delimiter = ',')]
    directions: Vec<String>,
    /// What the certificate counts; the search always looks for few turns [default: turns]
    #[arg(long)]
    objective: Option<Objective>,
    #[command(flatten)]
    given: Given,
    /// With --sides or --heel: the width of the free square in each corner [default: 6]
    #[arg(long, value_name = "C")]
    corner: Option<u32>,
}

impl FamilyArgs {
    pub fn families(self, budget: &Budget) -> Result<Families> {
        let size = self.board.size();
        let Self { period, zones, straight_depth, directions, objective, given, corner, .. } = self;
        let (band, bands) = match self.band[..] {
            [band] => (Some(band), Vec::new()),
            _ => (None, self.band),
        };
        let shape = self.two_factor.then_some(Shape::TwoFactor);
        let (sides, heel) = given.read(budget)?;
        let families = Families {
            size,
            period,
            band,
            bands,
            zones,
            shape,
            straight_depth,
            directions,
            objective,
            corner,
            sides,
            heel,
        };
        families.validate()?;
        Ok(families)
    }
}

#[derive(clap::Args)]
pub struct FoldArgs {
    #[command(flatten)]
    board: SquareBoard,
    /// Where the fields lie: wall, star, pinwheel, or a file in the destrier-layout format
    #[arg(long, value_name = "NAME|FILE", default_value = DEFAULT_LAYOUT)]
    layout: PathBuf,
    /// How long to search; a round solves a few dozen windows
    #[arg(long, value_name = "K", default_value_t = DEFAULT_ROUNDS)]
    rounds: u32,
}

impl FoldArgs {
    pub fn folds(self, seed: u32, budget: &Budget) -> Result<Folds> {
        let layout = Layout::read(&self.layout, budget)?;
        let folds =
            Folds { size: self.board.size(), rounds: self.rounds, seed: Some(seed), layout };
        folds.validate().map(|_| folds)
    }
}
