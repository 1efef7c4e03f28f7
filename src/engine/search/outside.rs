//! A whole problem handed to an outside solver, and its answer taken back.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::ledger::INFINITE;
use super::state::Search;
use super::{Limits, Options, Outcome, Status};
use crate::engine::complete::Complete;
use crate::engine::encoding::Problem;
use crate::engine::files;
use crate::engine::model::Potential;
use crate::engine::model::export::{Export, FileFormat, flaw};
use crate::engine::solvers::printed::{Printed, Values, Verdict};

/// Evidence that was understood, and does not show what it is offered for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Rejection(pub String);

impl Search {
    /// A search whose steps the caller takes itself, with no thread to supervise them.
    pub(super) fn by_hand(problem: Arc<dyn Problem>, options: &Options) -> Result<Self> {
        let search = Self::new(problem, options.clone(), Limits::starting_now(options))?;
        search.take_up_earlier_work()?;
        Ok(search)
    }
}

/// Writes the complete model of the solutions that cost `at_most` or less.
pub fn export(
    problem: &Arc<dyn Complete>,
    format: FileFormat,
    at_most: Option<i64>,
    path: &Path,
) -> Result<()> {
    let rules = problem.path_rules()?;
    // Any potential gives the same solutions. A good one makes the counter small.
    let potential = if format == FileFormat::Dimacs && cfg!(feature = "solvers") {
        Search::by_hand(problem.clone(), &Options::default())?.find_potential(problem.model())?
    } else {
        Potential::zero()
    };
    let export = Export::new(problem.model(), problem.statement(), at_most);
    files::write_whole(path, |out| {
        export.write(out, format, &rules, &potential, |linear| problem.tighten(linear))
    })
}

/// What a solver's answer to an export shows. Only a solution in it can be certified.
pub fn decode(
    problem: Arc<dyn Problem>,
    printed: &Printed,
    at_most: Option<i64>,
    options: &Options,
) -> Result<Outcome> {
    let has_solution = matches!(printed.verdict, Verdict::Optimal | Verdict::Feasible);
    let solution = has_solution.then(|| solution(&*problem, printed, at_most)).transpose()?;
    let search = Search::by_hand(problem, options)?;
    if let Some(assignment) = &solution
        && let Some(cost) = search.offer_solution(assignment)?
        && printed.verdict == Verdict::Optimal
    {
        search.report_lower(cost);
    }
    if printed.verdict == Verdict::Infeasible {
        search.report_lower(at_most.map_or(INFINITE, |cost| cost + 1));
    }
    let outcome = search.conclude();
    let is_proved = outcome.certified && outcome.status != Status::Feasible;
    Ok(Outcome { is_decided: has_solution || is_proved, ..outcome })
}

fn solution(problem: &dyn Problem, printed: &Printed, at_most: Option<i64>) -> Result<Vec<bool>> {
    let model = problem.model();
    let export = Export::new(model, problem.statement(), at_most);
    let assignment = match &printed.values {
        Values::Literals(literals) => export.atoms_by_number(literals),
        Values::Named(entries) => export.atoms_by_name(entries),
    }?;
    let cut = || problem.cuts(&assignment).into_iter().next().map(|cut| cut.rule);
    if let Some(rule) = flaw(model, &assignment).or_else(cut) {
        return Err(
            Rejection(format!("its values are no solution: they break `{rule:.200}`")).into()
        );
    }
    let cost = model.cost(&assignment).unwrap_or_default();
    let value = problem.orient(cost);
    if let Some(bound) = at_most.filter(|&bound| cost > bound).map(|it| problem.orient(it)) {
        return Err(
            Rejection(format!("its value is {value}, which misses the bound {bound}")).into()
        );
    }
    if let Some(said) = printed.objective {
        // Short of the optimum, a solver may pay for a crossing that is not there.
        let excess = said - cost as f64;
        ensure!(
            excess > -0.5 && (excess < 0.5 || printed.verdict != Verdict::Optimal),
            Rejection(format!("it states the cost {said}, but its values cost {cost}"))
        );
    }
    Ok(assignment)
}
