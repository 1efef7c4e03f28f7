//! Every kind of problem that an instance can hold.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::problems::corners::Corners;
use crate::problems::cover::{CoverProblem, Objective, Tours};
use crate::problems::family::Families;
use crate::problems::heel::{HeelProblem, Heels};
use crate::search::{self, Options, Outcome};

/// Named as the `solve` commands are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Turns(Tours),
    Crossings(Tours),
    Tour(search::tour::Request),
    Link(crate::problems::link::Linking),
    Bound(crate::bound::Goal),
    Rings(crate::problems::rings::Turn),
    Trapped(crate::walks::trapped::Walk),
    Reach(crate::walks::Reach),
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
            Self::Rings(turn) => crate::walks::best_turn(turn, options),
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
