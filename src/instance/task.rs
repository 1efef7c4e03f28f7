//! Every kind of problem that an instance can hold.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::problems::cover::{CoverProblem, Objective, Tours};
use crate::search::{self, Options, Outcome};

/// Named as the `solve` commands are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Turns(Tours),
    Crossings(Tours),
    Bound(crate::bound::Goal),
    Rings(crate::problems::rings::Turn),
    Trapped(crate::walks::trapped::Walk),
    Reach(crate::walks::Reach),
}

impl Task {
    pub fn solve(&self, options: &Options) -> Result<Outcome> {
        let cover = |tours: &Tours, objective| {
            search::solve(Arc::new(CoverProblem::new(tours.clone(), objective)?), options)
        };
        match self {
            Self::Turns(tours) => cover(tours, Objective::Turns),
            Self::Crossings(tours) => cover(tours, Objective::Crossings),
            Self::Bound(goal) => goal.solve(options),
            Self::Rings(turn) => crate::walks::best_turn(turn, options),
            Self::Trapped(walk) => walk.outcome(options),
            Self::Reach(board) => board.outcome(),
        }
    }

    /// What the outcome's value counts.
    pub fn unit(&self) -> &'static str {
        match self {
            Self::Turns(_) | Self::Bound(_) => "turns",
            Self::Crossings(_) => "crossings",
            Self::Rings(_) => "collected",
            Self::Trapped(_) | Self::Reach(_) => "squares",
        }
    }
}
