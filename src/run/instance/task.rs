//! Every kind of problem that an instance can hold.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::search::{self, Options, Outcome};
use crate::topics::families::corners::Corners;
use crate::topics::families::family::Families;
use crate::topics::families::heel::{HeelProblem, Heels};
use crate::topics::tours::{CoverProblem, Objective, Tours};

/// Named as the `solve` commands are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Turns(Tours),
    Crossings(Tours),
    Tour(search::tour::Request),
    Link(crate::topics::linking::encoding::Linking),
    Bound(crate::topics::bounds::Goal),
    Rings(crate::topics::walks::rings::Turn),
    Trapped(crate::topics::walks::trapped::Walk),
    Reach(crate::topics::walks::Reach),
    Heel(Heels),
    Corners(Corners),
    Family(Families),
}

impl Task {
    pub fn solve(&self, options: &Options) -> Result<Outcome> {
        let cover = |tours: &Tours, objective| {
            search::solve(Arc::new(CoverProblem::new(tours.clone(), objective)?), options)
        };
        match self {
            Self::Turns(tours) => cover(tours, Objective::Turns),
            Self::Crossings(tours) => cover(tours, Objective::Crossings),
            Self::Tour(request) => request.solve(options),
            Self::Link(linking) => search::link::solve(linking, options),
            Self::Bound(goal) => goal.solve(options),
            Self::Rings(turn) => crate::topics::walks::best_turn(turn, options),
            Self::Trapped(walk) => walk.outcome(options),
            Self::Reach(board) => board.outcome(),
            Self::Heel(heels) => search::solve(Arc::new(HeelProblem::new(*heels)?), options),
            Self::Corners(corners) => search::corners::solve_corners(corners, options),
            Self::Family(families) => search::family::solve_family(families, options),
        }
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
