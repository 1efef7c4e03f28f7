//! The two studies as instances, so that `run` can hold them to their expected figures.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::reach::{self, MoveGraph, Survey};
use super::rings::{RingsEncoding, Turn};
use super::trapped::{self, Walk};
use crate::engine::budget::Budget;
use crate::engine::search::{self};
use crate::engine::{Options, Outcome, Status};

/// All pairs of a So-Soo-Yoo board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reach {
    size: u64,
    moves: u64,
}

pub(crate) fn best_turn(turn: &Turn, options: &Options, budget: &Budget) -> Result<Outcome> {
    let mut outcome = search::solve(&RingsEncoding::new(turn)?, options, budget)?;
    let walk = outcome.witness.as_ref().map_or(Value::Null, |claim| claim.answer.clone());
    outcome.extra.insert("walk".into(), walk);
    Ok(outcome)
}

fn computed(figures: Value) -> Outcome {
    let mut outcome = Outcome::new(Status::Computed);
    if let Value::Object(figures) = figures {
        outcome.extra = figures.into_iter().filter(|(key, _)| key != "status").collect();
    }
    outcome
}

impl Reach {
    pub fn outcome(&self) -> Result<Outcome> {
        let moves = reach::check_moves(self.moves)?;
        Survey::check_size(self.size)?;
        let graph = MoveGraph::new(self.size)?;
        let mut figures = json!(Survey::of(&graph, moves, |_| ()));
        figures["edges"] = graph.edge_count().into();
        Ok(computed(figures))
    }
}

impl Walk {
    pub fn outcome(&self, options: &Options, _budget: &Budget) -> Result<Outcome> {
        let summary = self.summary()?;
        let mut outcome = computed(json!(summary));
        if !self.is_answered_by(&summary) {
            (outcome.status, outcome.is_decided) = (Status::Unknown, false);
        } else if options.proof {
            outcome.statements.push(trapped::certify(self, &summary, options.output.as_deref())?);
            outcome.certified = true;
        }
        Ok(outcome)
    }
}
