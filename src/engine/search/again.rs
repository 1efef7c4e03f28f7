//! A refutation of the whole model, for a bound that is known in some other way.

use std::path::Path;

use anyhow::{Result, bail};

use super::decide::{Decision, Question};
use super::refutation::ProofFiles;
use super::state::Search;
use crate::engine::budget::Budget;
use crate::engine::encoding::Encoding;
use crate::engine::model::cnf::Formula;
use crate::engine::solvers::Solver;
use crate::engine::store::{Refutation, Rejection};
use crate::engine::{HeadStart, Options};

/// Refutes every cost below `bound`, starting from these cuts, and lends `work` the unchecked
/// refutation with the temporary folder of its files. The same call always gives the same formula,
/// since it takes one thread and none of the user's options.
pub fn with_refutation<T>(
    encoding: &dyn Encoding,
    bound: Option<i64>,
    cuts: Vec<String>,
    budget: &Budget,
    work: impl FnOnce(Refutation, &Path) -> Result<T>,
) -> Result<T> {
    let head_start = HeadStart { cuts, ..HeadStart::default() };
    let options = Options { head_start, threads: 1, ..Options::default() };
    encoding.prepare(budget)?;
    let (search, model) = (Search::new(encoding, &options, budget)?, encoding.model());
    let (potential, at_most) = (&search.find_potential(model)?, bound.map(|bound| bound - 1));
    let formula = Formula::new(model, potential, at_most, budget)?;
    let solver = Solver::Cadical;
    let question = Question { model, potential, at_most, solver, conflicts: None, prove: true };
    let (decision, case) = search.refute_alone(question, &formula, vec![Vec::new()])?;
    if decision != Decision::Refuted {
        budget.check()?;
        bail!(Rejection("there is a solution that beats the recipe's bound".into()));
    }
    let files = ProofFiles::new(&search, question, &formula)?;
    work(files.complete(&[case], &search.cuts_after(0))?, search.store.scratch()?)
}
