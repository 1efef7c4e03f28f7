//! A whole problem handed to an outside solver, and its answer taken back.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, ensure};

use super::state::Search;
use crate::engine::budget::Budget;
use crate::engine::encoding::{Complete, Encoding};
use crate::engine::model::export::{Export, FileFormat, flaw};
use crate::engine::model::{INFINITE, Potential};
use crate::engine::solvers::printed::{Printed, Said, Values};
use crate::engine::store::Rejection;
use crate::engine::{Options, Outcome, Status, files};

/// Writes the complete model of the solutions that cost `at_most` or less. Returns whether it left
/// out some that are images of others, as only DIMACS does, and only without `every_solution`.
pub fn export(
    encoding: &dyn Complete,
    format: FileFormat,
    at_most: Option<i64>,
    every_solution: bool,
    path: &Path,
    budget: &Budget,
) -> Result<bool> {
    let demands = encoding.path_demands()?;
    // Any potential gives the same solutions. A good one makes the counter small.
    let potential = if format == FileFormat::Dimacs && cfg!(feature = "solvers") {
        Search::new(encoding, &Options::default(), budget)?.find_potential(encoding.model())?
    } else {
        Potential::zero()
    };
    let mut model = Cow::Borrowed(encoding.model());
    if every_solution {
        model.to_mut().regions.images.clear();
    }
    let mut export = Export::new(&model, &encoding.problem(), at_most);
    if encoding.orient(1) != 1 || encoding.is_maximised() {
        let sign = if encoding.is_maximised() { '-' } else { '+' };
        export.notes.push(format!("value = {} {sign} cost", encoding.orient(0)));
    }
    let mut drops_images = false;
    files::write_whole(path, budget, |out| {
        let tighten = |linear: &mut _| encoding.tighten(linear);
        drops_images = export.write(out, format, &demands, &potential, tighten, budget)?;
        Ok(())
    })?;
    Ok(drops_images)
}

/// What a solver's answer to an export shows. Only a solution in it can be certified.
pub fn decode(
    encoding: &dyn Encoding,
    printed: &Printed,
    at_most: Option<i64>,
    options: &Options,
    budget: &Budget,
) -> Result<Outcome> {
    let has_solution = matches!(printed.said, Said::Optimal | Said::Feasible);
    let solution = has_solution.then(|| solution(encoding, printed, at_most)).transpose()?;
    let search = Search::new(encoding, options, budget)?;
    if let Some(assignment) = &solution
        && let Some(cost) = search.offer_solution(assignment)?
        && printed.said == Said::Optimal
    {
        search.report_lower(cost);
    }
    if printed.said == Said::Infeasible {
        search.report_lower(at_most.map_or(INFINITE, |cost| cost + 1));
    }
    let outcome = search.conclude();
    let is_proved = outcome.certified && outcome.status != Status::Feasible;
    Ok(Outcome { is_decided: has_solution || is_proved, ..outcome })
}

fn solution(encoding: &dyn Encoding, printed: &Printed, at_most: Option<i64>) -> Result<Vec<bool>> {
    let model = encoding.model();
    let export = Export::new(model, &encoding.problem(), at_most);
    let assignment = match &printed.values {
        Values::Literals(literals) => export.atoms_by_number(literals),
        Values::Named(entries) => export.atoms_by_name(entries),
    }?;
    let cut = || encoding.cuts(&assignment).into_iter().next().map(|cut| cut.rule);
    if let Some(rule) = flaw(model, &assignment).or_else(cut) {
        return Err(
            Rejection(format!("its values are no solution: they break `{rule:.200}`")).into()
        );
    }
    let cost = model.cost(&assignment).unwrap_or_default();
    let value = encoding.orient(cost);
    if let Some(bound) = at_most.filter(|&bound| cost > bound).map(|it| encoding.orient(it)) {
        return Err(
            Rejection(format!("its value is {value}, which misses the bound {bound}")).into()
        );
    }
    if let Some(stated) = printed.objective {
        // Short of the optimum, a solver may pay for a crossing that is not there.
        let excess = stated - cost as f64;
        ensure!(
            excess > -0.5 && (excess < 0.5 || printed.said != Said::Optimal),
            Rejection(format!("it states the cost {stated}, but its values cost {cost}"))
        );
    }
    Ok(assignment)
}
