//! The arguments of `solve turns`, `solve crossings` and `solve cost`.

use anyhow::{Context, Result, ensure};

use super::tour::ToFlag;
use crate::board::Board;
use crate::cli::tour_flags::TourFlags;
use crate::engine::budget::Budget;
use crate::notation::read_board;
use crate::topics::tours::BestTour;
use crate::topics::tours::conditions::{Counted, Term};

#[derive(clap::Args)]
pub struct Args {
    /// A size, such as 12 or 6x8 (width by height), or a mask file (# a cell, . a hole)
    board: String,
    #[command(flatten)]
    pub to: ToFlag,
    #[command(flatten)]
    best: BestFlags,
}

#[derive(clap::Args)]
pub struct CostArgs {
    #[command(flatten)]
    angles: AngleFlag,
    #[command(flatten)]
    pub cover: Args,
}

/// Which tour is best, on whatever board.
#[derive(clap::Args)]
pub struct BestFlags {
    /// Find the greatest value, not the least
    #[arg(long)]
    most: bool,
    #[command(flatten)]
    pub flags: TourFlags,
}

#[derive(clap::Args)]
pub struct AngleFlag {
    /// A cost for each angle at a cell, in whole degrees, such as 37=1,53=1; 180 is straight
    #[arg(long, value_name = "DEGREES=COST", value_delimiter = ',', value_parser = parse_angle)]
    angles: Vec<Term>,
}

fn parse_angle(text: &str) -> Result<Term> {
    let read = |(degrees, weight): (&str, &str)| {
        let (degrees, weight) = (degrees.trim().parse().ok()?, weight.trim().parse().ok()?);
        Some(Term { weight, degrees: Some(degrees), ..Term::all(Counted::Angle) })
    };
    text.split_once('=').and_then(read).context("write whole degrees and a whole cost, as in 37=1")
}

impl Args {
    pub fn best_tour(&self, budget: &Budget) -> Result<BestTour> {
        self.best.on(read_board(&self.board, budget)?, budget)
    }
}

impl CostArgs {
    pub fn best_tour(&self, budget: &Budget) -> Result<BestTour> {
        self.cover.best.costed_on(read_board(&self.cover.board, budget)?, &self.angles, budget)
    }
}

impl BestFlags {
    /// For turns or crossings.
    pub fn on(&self, board: Board, budget: &Budget) -> Result<BestTour> {
        let tours = self.flags.tours(board, budget)?;
        // With no conditions, a board may be answered without a model of all of it.
        if tours.is_restricted() {
            tours.validate()?;
        }
        Ok(BestTour { most: self.most, ..tours.into() })
    }

    /// For the cost of the angles and of the rules.
    pub fn costed_on(
        &self,
        board: Board,
        AngleFlag { angles }: &AngleFlag,
        budget: &Budget,
    ) -> Result<BestTour> {
        let (tours, of_rules) = self.flags.tours_and_costs(board, budget)?;
        tours.validate()?;
        for (at, angle) in angles.iter().enumerate() {
            angle.validate(&tours).context("in --angles")?;
            let is_new = angles[..at].iter().all(|other| other.degrees != angle.degrees);
            ensure!(is_new, "--angles gives {} twice", angle.degrees.unwrap_or_default());
        }
        let cost = Some([angles.clone(), of_rules].concat()).filter(|terms| !terms.is_empty());
        let best = BestTour { tours, cost, most: self.most };
        best.goal(None)?.sum(&best.tours)?;
        Ok(best)
    }
}
