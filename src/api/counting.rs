//! Counting, listing and sampling. A limit is no error: each result says whether one came first.

use anyhow::Context;

use crate::board::{Cover, Error, Shape};
use crate::engine::budget::Budget;
use crate::engine::{Options, files};
use crate::notation::{LIST_FILE, Notation, Series};
use crate::topics::counting::{
    self, CERTIFICATE_FOLDER, Count, Counting, Listed, Listing, Sample, Selection,
};
use crate::topics::tours::Tours;

/// Counts the tours exactly. A count is computed and cross-checked, but no certificate backs it.
///
/// ```
/// use destrier::{Board, Counting, Options, Tours};
///
/// let tours = Tours::on(Board::rectangle(5, 6)?);
/// let counted = destrier::count(&tours, Counting::default(), &Options::default())?;
/// assert_eq!(counted.count.as_deref(), Some("8"));
/// # Ok::<(), destrier::Error>(())
/// ```
///
/// # Errors
/// If a condition is impossible on its face.
pub fn count(tours: &Tours, counting: Counting, options: &Options) -> Result<Count, Error> {
    tours.conditions()?;
    let boards = std::slice::from_ref(tours);
    Ok(options.with_budget(|budget| counting.run(boards, options, budget))?.remove(0))
}

/// Gives `receive` each tour of a list. If the options have an `output`, that folder gets the tours
/// too, with a certificate that none is missing if they are few, as from `destrier list -o`.
///
/// # Errors
/// If a condition is impossible on its face, or the folder cannot be written.
pub fn list(
    listing: &Listing,
    options: &Options,
    mut receive: impl FnMut(&Cover) + Send,
) -> Result<Listed, Error> {
    let tours = &listing.selection.tours;
    tours.conditions()?;
    let folder = options.output.as_deref();
    let options =
        Options { output: folder.map(|it| it.join(CERTIFICATE_FOLDER)), ..options.clone() };
    Ok(options.with_budget(|budget| {
        let mut run = |mut series: Option<Series>| {
            listing.run(&options, budget, &mut |tour| {
                receive(tour);
                series.as_mut().map_or(Ok(()), |series| series.add(tour))
            })
        };
        let Some(folder) = folder else { return run(None) };
        let notation = if tours.shape == Shape::Closed { Notation::Grid } else { Notation::Codes };
        let (_disk, mut listed) = (budget.meter_folder(folder), None);
        // The file keeps the tours that came before a limit.
        files::write_whole(&folder.join(LIST_FILE), &Budget::unlimited(), |out| {
            run(Some(Series::new(notation, false, out))).map(|it| listed = Some(it))
        })?;
        listed.context("nothing was written")
    })?)
}

/// Gives `receive` this many tours, each drawn uniformly from the whole selection, so that one can
/// come twice. The options' seed decides which. There are none if no tour is selected.
///
/// # Errors
/// If a condition is impossible on its face, or the board is too wide to count.
pub fn sample(
    selection: &Selection,
    count: usize,
    options: &Options,
    mut receive: impl FnMut(&Cover) + Send,
) -> Result<Sample, Error> {
    selection.tours.conditions()?;
    Ok(options.with_budget(|budget| {
        counting::sample(selection, count, options, budget, &mut |tour| {
            receive(tour);
            Ok(())
        })
    })?)
}
