//! What makes a refutation quick to rebuild, without its gigabytes of proof. It proves nothing.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Outcome;
use super::{Instance, Task};
use crate::engine::files::Versioned;
use crate::engine::store;
use crate::engine::store::Claim;
use crate::engine::{HeadStart, Options, Status};

pub(super) const FORMAT: Versioned = Versioned { name: "destrier-recipe", version: 1 };

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    format: String,
    version: u64,
    #[serde(rename = "solve")]
    pub task: Task,
    /// As in the refutation: a bound on the cost, or `None` for "no solution".
    pub bound: Option<i64>,
    pub cuts: Vec<String>,
}

impl Recipe {
    /// The recipe for an outcome, if the checker accepted a refutation in it. Scripts look for one
    /// beside every optimal tour, so that has one however its bound was proved.
    pub(super) fn of(task: &Task, outcome: &Outcome) -> Option<Self> {
        let is_best_tour = matches!(task, Task::Turns(_) | Task::Crossings(_))
            && outcome.status == Status::Optimal
            && outcome.certified;
        let bound = match &outcome.proof {
            Some(Claim::Refutation(refutation)) => refutation.bound,
            _ if is_best_tour => Some(outcome.least_cost),
            _ => return None,
        };
        let cuts = outcome.cuts.clone();
        Some(Self {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            task: task.clone(),
            bound,
            cuts,
        })
    }

    pub fn read(path: &Path) -> Result<Self> {
        let recipe: Self = FORMAT.read(path)?;
        recipe.expect_sane().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(recipe)
    }

    fn expect_sane(&self) -> Result<()> {
        let is_sane = self.bound.is_none_or(|bound| (0..1 << 32).contains(&bound));
        ensure!(is_sane, "its \"bound\" is not between 0 and 2^32");
        Ok(())
    }

    /// Saves this unless the file there records as much.
    pub(super) fn save(&self, path: &Path) -> Result<()> {
        let strength = |recipe: &Self| recipe.bound.unwrap_or(i64::MAX);
        if FORMAT.read(path).is_ok_and(|saved| strength(&saved) >= strength(self)) {
            return Ok(());
        }
        crate::engine::files::write_json(path, self)
    }

    /// The instance that rebuilds the refutation, helped by the witness beside the recipe.
    pub(super) fn unpack(self, path: &Path, options: &mut Options) -> Result<Instance> {
        self.expect_sane()?;
        let claims: Vec<Claim> = store::read_claims(path.parent().unwrap_or(Path::new(".")))?;
        let witnesses = claims.iter().filter_map(Claim::witness).cloned().collect();
        options.head_start = HeadStart {
            witnesses,
            bound: Some(self.bound.unwrap_or(i64::MAX)),
            cuts: self.cuts,
            ..HeadStart::default()
        };
        let mut instance = Instance::new(self.task);
        instance.expected.insert("certified".into(), json!(true));
        Ok(instance)
    }
}
