//! An instance handed to another solver as one complete model, and that solver's answer read back.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::instance::{Instance, Outcome, Task};
use crate::engine::budget::Budget;
use crate::engine::encoding::Complete;
use crate::engine::model::export::FileFormat;
use crate::engine::search::outside;
use crate::engine::solvers::printed::{Printed, Said};
use crate::engine::{Options, files};

/// Which solutions are wanted, as a user says it.
#[derive(Clone, Copy)]
pub enum Cutoff {
    /// For a problem whose value is made least. For rings it is the cost: the rings missed.
    AtMost(i64),
    /// For a problem whose value is made greatest.
    AtLeast(i64),
}

/// An instance that is one model, with the most that a solution may cost.
pub struct SingleModel {
    pub task: Task,
    pub encoding: Box<dyn Complete>,
    pub at_most: Option<i64>,
}

impl SingleModel {
    /// Reads an instance or a recipe. A recipe's head start is put into the options.
    pub fn read(
        path: &Path,
        cutoff: Option<Cutoff>,
        options: &mut Options,
        budget: &Budget,
    ) -> Result<Self> {
        Self::new(Instance::read_with_recipe(path, options, budget)?.task, cutoff, budget)
    }

    pub fn new(task: Task, cutoff: Option<Cutoff>, budget: &Budget) -> Result<Self> {
        let encoding = task.single_model()?;
        encoding.prepare(budget)?;
        let (is_rings, is_maximised) = (matches!(task, Task::Rings(_)), encoding.is_maximised());
        let at_most = match cutoff {
            None => None,
            Some(Cutoff::AtMost(cost)) if is_rings => Some(cost),
            Some(Cutoff::AtMost(value)) => {
                ensure!(
                    !is_maximised,
                    "this problem's value is to be made greatest, so give --at-least"
                );
                Some(encoding.cost_of(value))
            }
            Some(Cutoff::AtLeast(value)) => {
                ensure!(
                    is_maximised,
                    "this problem's value is to be made least, so give --at-most"
                );
                let most = encoding.orient(0);
                ensure!(!is_rings || value <= most, "--at-least is above the {most} rings");
                Some(encoding.cost_of(value))
            }
        };
        ensure!(
            at_most.is_none_or(|cost| cost >= 0),
            "no value can be better than {}, so that bound leaves nothing to solve",
            encoding.orient(0)
        );
        Ok(Self { task, encoding, at_most })
    }

    /// Whether "is there a solution?" is the whole question, as it must be for a SAT solver.
    fn is_yes_or_no(&self) -> bool {
        self.at_most.is_some() || self.encoding.is_decision()
    }

    /// Returns whether the file leaves out solutions that are images of others.
    pub fn export(
        &self,
        format: FileFormat,
        every_solution: bool,
        path: &Path,
        budget: &Budget,
    ) -> Result<bool> {
        ensure!(
            format != FileFormat::Dimacs || self.is_yes_or_no(),
            "DIMACS has no objective, so it needs a bound: give --at-most V (or --at-least V for the most)"
        );
        outside::export(&*self.encoding, format, self.at_most, every_solution, path, budget)
    }

    /// What a solver's output shows, and what the solver itself said.
    pub fn decode(
        &self,
        path: &Path,
        options: &Options,
        budget: &Budget,
    ) -> Result<(Outcome, Said)> {
        let text = files::read_text(path, budget)?;
        let place = || format!("cannot decode {}", files::name(path));
        let printed = Printed::read(&text).with_context(place)?;
        // A SAT solver's "no" denies some bound, and nothing in its output says which.
        ensure!(
            printed.said != Said::Infeasible || !printed.is_from_sat() || self.is_yes_or_no(),
            "the solver found no solution: give the --at-most of the export, to say of what"
        );
        let outcome = outside::decode(&*self.encoding, &printed, self.at_most, options, budget);
        Ok((self.task.detail(outcome.with_context(place)?), printed.said))
    }
}
