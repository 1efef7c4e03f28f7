//! What the claim `all-sizes-by-laps` says.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::checker::problems::cover::Shape;
use crate::checker::wording::Statement;

/// At least 8n - `constant` turns, for n = `from` + `step` t and every t >= 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Progression {
    pub from: u32,
    pub step: u8,
    pub constant: u8,
    /// A hint for the proof, which does not change what is claimed.
    pub band: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "progressions")]
pub(crate) struct LowerBounds {
    pub shape: Shape,
    pub bounds: Vec<Progression>,
}

impl LowerBounds {
    /// The bounds behind a statement, if it is of this kind.
    pub(crate) fn of(statement: &Statement) -> Option<Self> {
        let is_of_kind = statement.problem["type"] == "progressions";
        Self::deserialize(&statement.problem).ok().filter(|_| is_of_kind)
    }

    pub(super) fn statement(&self) -> Statement {
        let mut alike: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for Progression { from, step, constant, .. } in &self.bounds {
            alike.entry((constant, step)).or_default().push(from.to_string());
        }
        let clause = |((constant, step), starts): (_, Vec<String>)| {
            format!("at least 8n - {constant} turns if n = {step}t + {}", starts.join(", "))
        };
        let text = format!(
            "For every t >= 0, every {} of the n x n board has {}.",
            self.shape.of_knight(),
            alike.into_iter().map(clause).collect::<Vec<_>>().join("; ")
        );
        Statement::worded(text, json!(self), false)
    }
}
