//! Every kind of problem that an instance can hold.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::details::{Details, Outcome, widen};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::search::{self};
use crate::topics::bounds::WantedBound;
use crate::topics::families::heel::Heels;
use crate::topics::families::{Corners, Families};
use crate::topics::tours::{CoverEncoding, Objective, Tours};

/// Named as the `solve` commands are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Turns(Tours),
    Crossings(Tours),
    Tour(crate::topics::tours::any::Request),
    Link(crate::topics::linking::encoding::Linking),
    Bound(WantedBound),
    Rings(crate::topics::walks::rings::Turn),
    Trapped(crate::topics::walks::trapped::Walk),
    Reach(crate::topics::walks::Reach),
    Heel(Heels),
    Corners(Corners),
    Family(Families),
}

impl Task {
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Outcome> {
        let cover = |tours: &Tours, objective| {
            search::solve(&CoverEncoding::new(tours.clone(), objective)?, options, budget)
        };
        Ok(match self {
            Self::Turns(tours) => widen(cover(tours, Objective::Turns)?, Details::None),
            Self::Crossings(tours) => widen(cover(tours, Objective::Crossings)?, Details::None),
            Self::Tour(request) => widen(request.solve(options, budget)?, Details::Tour),
            Self::Link(linking) => widen(
                crate::topics::linking::steps::solve(linking, options, budget)?,
                Details::None,
            ),
            Self::Bound(wanted) => widen(wanted.solve(options, budget)?, Details::Bound),
            Self::Rings(turn) => {
                widen(crate::topics::walks::best_turn(turn, options, budget)?, Details::None)
            }
            Self::Trapped(walk) => widen(walk.outcome(options, budget)?, Details::None),
            Self::Reach(board) => widen(board.outcome()?, Details::None),
            Self::Heel(heels) => widen(heels.solve(options, budget)?, Details::Heel),
            Self::Corners(corners) => widen(corners.solve(options, budget)?, Details::Corners),
            Self::Family(families) => widen(families.solve(options, budget)?, Details::Family),
        })
    }

    /// What the outcome's value counts.
    pub fn unit(&self) -> &'static str {
        match self {
            Self::Heel(Heels { objective: Objective::Crossings, .. }) => "crossings per period",
            Self::Heel(_) => "turns per period",
            Self::Crossings(_)
            | Self::Family(Families { objective: Some(Objective::Crossings), .. }) => "crossings",
            Self::Turns(_) | Self::Bound(_) | Self::Corners(_) | Self::Family(_) => "turns",
            Self::Rings(_) => "collected",
            Self::Trapped(_) | Self::Reach(_) => "squares",
            Self::Tour(_) => "",
            Self::Link(linking) => linking.unit(),
        }
    }
}
