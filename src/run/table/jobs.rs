//! A table on many machines. A job is a table of one board, and its result is that board's
//! certificate folder, beside the job's file. So `table -o` can also go on in a folder of jobs.

use std::path::Path;

use anyhow::Result;

use super::sweep::FORMAT;
use super::{Layout, Sweep, Table};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::files::{self, Versioned};
use crate::run::cluster::{PLAN_FILE, Written, expect_free, write_jobs};

/// Whether this is a table's file. A pipe is not looked into, since it could not be read again.
pub fn is_table_file(path: &Path) -> bool {
    let format = || Versioned::named_in(&files::read_text(path, &Budget::unlimited()).ok()?);
    path.is_file() && format().as_deref() == Some(FORMAT.name)
}

/// Writes a job for each board. The options' time limit, if any, becomes each job's.
pub fn split(path: &Path, folder: &Path, options: &Options, budget: &Budget) -> Result<Written> {
    let mut sweep = Sweep::read(path, budget)?;
    expect_free(folder)?;
    sweep.time_limit = options.time_limit.map(|limit| limit.as_secs_f64()).or(sweep.time_limit);
    write_jobs(&sweep, sweep.boards.len(), |number| sweep.only(number), folder, budget)
}

/// Solves a job on one core, going on from what an earlier try saved.
pub fn work(path: &Path, options: &Options, budget: &Budget) -> Result<Table> {
    let output = Some(files::ensure_parent(path)?.into());
    Sweep::read(path, budget)?.solve(&Options { output, threads: 1, ..options.clone() }, budget)
}

/// The table that the checker can verify from the jobs' results. Row k is job k's.
pub fn merge(folder: &Path, layout: Layout, options: &Options, budget: &Budget) -> Result<Table> {
    let mut sweep = Sweep::read(&folder.join(PLAN_FILE), budget)?;
    layout.expect_fits(sweep.boards())?;
    // Checking may take as long as it needs. Under this ceiling a search is over before it starts.
    sweep.time_limit = None;
    let (output, ceiling) = (Some(folder.into()), Some(i64::MIN));
    sweep.solve(&Options { output, ceiling, time_limit: None, ..options.clone() }, budget)
}
