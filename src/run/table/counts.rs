//! A table of counts. The boards of one strip are swept together, so that a long range costs little
//! more than its longest board.

use anyhow::Result;
use indexmap::IndexMap;

use super::{Row, Table};
use crate::engine::budget::Budget;
use crate::engine::{Options, files};
use crate::topics::counting::{CONVENTION, Counting};
use crate::topics::tours::Tours;

/// No certificate backs a count, so a table's folder gets only the table.
const COUNTS_FILE: &str = "counts.json";

/// Each board comes with its name. The options' time limit is for each strip.
pub fn count(
    boards: &[(String, Tours)],
    counting: Counting,
    options: &Options,
    budget: &Budget,
) -> Result<Table> {
    let unknown =
        |(name, tours): &(String, Tours)| Row::unknown(name, &tours.board, tours.is_restricted());
    let mut rows: Vec<Row> = boards.iter().map(unknown).collect();
    let mut strips: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (number, (_, Tours { board, .. })) in boards.iter().enumerate() {
        let breadth = board.width().min(board.height());
        strips.entry((breadth, board.has_holes().then_some(number))).or_default().push(number);
    }
    // The narrow strips are quick, and so are not lost if a wide one meets the memory limit.
    strips.sort_keys();
    for numbers in strips.values() {
        let strip: Vec<Tours> = numbers.iter().map(|&number| boards[number].1.clone()).collect();
        let counts =
            budget.for_time(options.time_limit, |part| counting.run(&strip, options, part))?;
        for (&number, count) in numbers.iter().zip(counts) {
            let row = &mut rows[number];
            let value = if counting.distinct { count.distinct } else { count.count };
            row.value = value.filter(|_| count.stopped.is_none()).map(Into::into);
            (row.status, row.stopped, row.reason) = (count.status, count.stopped, count.reason);
        }
    }
    let quantity = if counting.distinct { "count up to symmetry" } else { "count" };
    let table = Table::new(quantity.into(), &boards[0].1, rows).noting(CONVENTION);
    if let Some(folder) = &options.output {
        files::write_json(&folder.join(COUNTS_FILE), &table)?;
    }
    Ok(table)
}
