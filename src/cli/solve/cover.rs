//! The arguments of `solve turns`, `solve crossings` and `solve cost`.

use anyhow::{Context, Result, ensure};

use super::tour::ToFlag;
use crate::cli::tour_flags::TourFlags;
use crate::engine::budget::Budget;
use crate::topics::tours::BestTour;
use crate::topics::tours::conditions::{Counted, Term};

#[derive(clap::Args)]
pub struct Args {
    /// A size, such as 12 or 6x8 (width by height), or a mask file (# a cell, . a hole)
    board: String,
    /// Find the greatest value, not the least
    #[arg(long)]
    most: bool,
    #[command(flatten)]
    pub to: ToFlag,
    #[command(flatten)]
    flags: TourFlags,
}

#[derive(clap::Args)]
pub struct CostArgs {
    /// A cost for each angle at a cell, in whole degrees, such as 37=1,53=1; 180 is straight
    #[arg(long, value_name = "DEGREES=COST", value_delimiter = ',', value_parser = parse_angle)]
    angles: Vec<Term>,
    #[command(flatten)]
    pub cover: Args,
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
        let tours = self.flags.tours(crate::notation::read_board(&self.board, budget)?, budget)?;
        tours.validate()?;
        Ok(BestTour { most: self.most, ..tours.into() })
    }
}

impl CostArgs {
    pub fn best_tour(self, budget: &Budget) -> Result<BestTour> {
        let Self { angles, cover } = self;
        let board = crate::notation::read_board(&cover.board, budget)?;
        let (tours, of_rules) = cover.flags.tours_and_costs(board, budget)?;
        tours.validate()?;
        for (at, angle) in angles.iter().enumerate() {
            angle.validate(&tours).context("in --angles")?;
            let is_new = angles[..at].iter().all(|other| other.degrees != angle.degrees);
            ensure!(is_new, "--angles gives {} twice", angle.degrees.unwrap_or_default());
        }
        let cost = Some([angles, of_rules].concat()).filter(|terms| !terms.is_empty());
        let best = BestTour { tours, cost, most: cover.most };
        best.goal(None)?.sum(&best.tours)?;
        Ok(best)
    }
}
