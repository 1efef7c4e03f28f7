//! Counting, listing and sampling.

use destrier::{Counting, Cover, Limit, Listing, Selection};
use pyo3::prelude::*;

use crate::call::Call;
use crate::keywords::Keywords;
use crate::question::tours;
use crate::tour::Tour;
use crate::{Shown, Stopped, refusal, shown};

#[pyfunction]
pub fn count(keywords: Keywords) -> PyResult<Shown> {
    let (tours, mut counting) = (tours(&keywords)?, Counting::default());
    counting.by = keywords.choice("by")?.unwrap_or_default();
    counting.distinct = keywords.flag("distinct")?;
    counting.cross_check = keywords.flag("cross_check")?;
    let count = Call::on_threads(keywords)?.run(|it| destrier::count(&tours, counting, it))?;
    match count.stopped {
        Some(limit) => Err(Stopped::new_err(count.reason.unwrap_or_else(|| limit.to_string()))),
        None => shown(&count, &count),
    }
}

fn selection(keywords: &Keywords) -> PyResult<Selection> {
    let mut selection = Selection::of(tours(keywords)?);
    let optimal = keywords.choice("optimal")?;
    selection.most = keywords.flag("most")?;
    if selection.most && optimal.is_none() {
        return Err(refusal("most needs optimal, to say of what"));
    }
    selection.optimal = optimal.unwrap_or_default();
    Ok(selection)
}

fn into(tours: &mut Vec<Tour>) -> impl FnMut(&Cover) + Send {
    |cover| tours.push(cover.clone().into())
}

#[pyfunction]
pub fn list_tours(keywords: Keywords) -> PyResult<(Shown, Vec<Tour>)> {
    let mut listing = Listing::of(selection(&keywords)?);
    (listing.distinct, listing.limit) = (keywords.flag("distinct")?, keywords.take("limit")?);
    let (output, proof) = (keywords.take("output")?, keywords.take("proof")?);
    let (mut call, mut tours) = (Call::on_threads(keywords)?, Vec::new());
    (call.options.output, call.options.proof) = (output, proof.unwrap_or(true));
    let listed = call.run_or_keep(
        |options| destrier::list(&listing, options, into(&mut tours)),
        |listed| listed.stopped == Some(Limit::Interrupt),
    )?;
    Ok((shown(&listed, &listed)?, tours))
}

#[pyfunction]
pub fn sample(count: usize, keywords: Keywords) -> PyResult<Vec<Tour>> {
    let (selection, seed) = (selection(&keywords)?, keywords.take("seed")?);
    let (mut call, mut tours) = (Call::on_threads(keywords)?, Vec::new());
    call.options.seed = seed.unwrap_or_default();
    let sample = call.run(|it| destrier::sample(&selection, count, it, into(&mut tours)))?;
    sample.stopped.map_or(Ok(tours), |limit| Err(Stopped::new_err(limit.to_string())))
}
