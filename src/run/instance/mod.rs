//! Problem files: what to solve, and what answer is expected.

mod details;
mod recipe;
mod single;
mod task;
mod wording;

use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use details::{AnyDetails, Outcome};
pub(crate) use details::{Details, widen};
pub(crate) use recipe::Recipe;
pub(crate) use task::Task;
pub(crate) use wording::{describe, describe_saved, headline};

use crate::board::Error;
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files::{self, Versioned};
use crate::engine::store;
use crate::topics::tours::Tours;

const FORMAT: Versioned = Versioned { name: "destrier-instance", version: 1 };

/// A problem to solve.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instance {
    format: String,
    version: u64,
    #[serde(rename = "solve")]
    pub(crate) task: Task,
    /// Keys of the outcome, and the values that they should have.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub(crate) expected: Map<String, Value>,
    /// Where the expected answer comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

impl Instance {
    pub(crate) fn new(task: Task) -> Self {
        Self {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            task,
            expected: Map::new(),
            source: None,
        }
    }

    /// Asks for the fewest turns among these tours.
    #[must_use]
    pub fn turns(tours: Tours) -> Self {
        Self::new(Task::Turns(tours.into()))
    }

    /// Asks for the fewest crossings among these tours.
    #[must_use]
    pub fn crossings(tours: Tours) -> Self {
        Self::new(Task::Crossings(tours.into()))
    }

    /// Reads an instance file.
    ///
    /// # Errors
    /// If the file cannot be read, or is not an instance of a known version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(FORMAT.read(path.as_ref())?)
    }

    /// Reads an instance or a recipe. A recipe's head start is put into the options.
    pub(crate) fn read_with_recipe(
        path: &Path,
        options: &mut Options,
        budget: &Budget,
    ) -> anyhow::Result<Self> {
        let text = files::read_text(path, budget)?;
        let mut parse = || {
            if Versioned::named_in(&text).as_deref() == Some(recipe::FORMAT.name) {
                recipe::FORMAT.parse::<Recipe>(&text)?.unpack(path, options)
            } else {
                FORMAT.parse(&text)
            }
        };
        parse().with_context(|| format!("cannot read {}", files::name(path)))
    }

    /// Searches, and has the checker verify what is found.
    ///
    /// # Errors
    /// If the problem is ill-formed or past a limit, or the certificate cannot be saved.
    pub fn solve(&self, options: &Options) -> Result<Outcome, Error> {
        Ok(options.with_budget(|budget| self.solve_within(options, budget))?)
    }

    pub(crate) fn solve_within(
        &self,
        options: &Options,
        budget: &Budget,
    ) -> anyhow::Result<Outcome> {
        // An expected answer is a test of the search, which a record would pass for it.
        let from_scratch = options.from_scratch || !self.expected.is_empty();
        let outcome = self.task.solve(&Options { from_scratch, ..options.clone() }, budget)?;
        if let (Some(folder), Some(recipe)) = (&options.output, Recipe::of(&self.task, &outcome)) {
            recipe.save(&folder.join(store::RECIPE_FILE))?;
        }
        Ok(outcome)
    }
}
