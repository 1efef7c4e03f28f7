//! `destrier table`: one question about many boards, here or as a cluster's jobs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;

use super::cluster::{HOW_TO_RUN, ranges};
use super::counting::CountFlags;
use super::paths::OutputFile;
use super::solve::{AngleFlag, BestFlags, SearchFlags, showing_progress};
use super::tour_flags::TourFlags;
use super::{Call, Exit, Output};
use crate::board::Board;
use crate::engine::{Options, files};
use crate::run::instance::Task;
use crate::run::table::{self, Format, Layout, NamedBoard, Row, Sweep, Table, read_boards};

const HEADING: &str = "Table";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    question: Question,
    #[command(flatten)]
    layout: LayoutFlags,
    /// Stop the whole table after this long; --time-limit is for each board
    #[arg(long, global = true, value_name = "SECONDS", help_heading = "Limits")]
    #[arg(value_parser = super::limits::seconds)]
    total_time_limit: Option<Duration>,
}

#[derive(clap::Subcommand)]
enum Question {
    /// The fewest turns on each board
    #[command(after_help = "Example:\n  destrier table turns 3x10..30 --step 2 -o out/strips")]
    Turns(Search),
    /// The fewest crossings on each board
    #[command(after_help = "Example:\n  destrier table crossings 3x10..14 5x6 --format latex")]
    Crossings(Search),
    /// The least cost of your own on each board
    #[command(after_help = "Example:\n  destrier table cost 3x10..20 --step 2 --angles 37=1,53=1")]
    Cost {
        #[command(flatten)]
        angles: AngleFlag,
        #[command(flatten)]
        search: Search,
    },
    /// The number of tours of each board; one sweep gives all the lengths of a strip
    #[command(after_help = "Example:\n  destrier table count 3x10..40 --step 2")]
    Count(Count),
}

#[derive(clap::Args)]
struct Boards {
    /// Sizes such as 12 or 6x8, ranges such as 6..20, 3x10..30 or 3..6x10, and mask files
    #[arg(required = true, value_name = "BOARDS")]
    board: Vec<String>,
    /// Take every Kth size of each range
    #[arg(long, value_name = "K", default_value_t = 1, help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    step: u32,
}

#[derive(clap::Args)]
struct Search {
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    best: BestFlags,
    #[command(flatten)]
    flags: SearchFlags,
    /// Write the table as a file for `split`, and solve nothing
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    save_instance: Option<OutputFile>,
}

#[derive(clap::Args)]
struct Count {
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    tours: TourFlags,
    #[command(flatten)]
    flags: CountFlags,
    /// Also save the table in this folder, as counts.json
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct LayoutFlags {
    /// How to print a table [default: text]
    #[arg(long, global = true, conflicts_with = "json", help_heading = HEADING)]
    format: Option<Format>,
    /// In a b-file, number the terms in turn from N [default: n is the side that varies]
    #[arg(long, global = true, value_name = "N", help_heading = HEADING)]
    #[arg(allow_negative_numbers = true)]
    offset: Option<i32>,
    /// In a b-file, the term for a board with no solution, such as -1 [default: a comment]
    #[arg(long, global = true, value_name = "TERM", help_heading = HEADING)]
    #[arg(allow_negative_numbers = true)]
    if_none: Option<i64>,
}

impl LayoutFlags {
    pub fn layout(&self) -> Layout {
        let Self { format, offset, if_none } = *self;
        Layout { format: format.unwrap_or_default(), offset, if_none }
    }
}

impl Boards {
    fn read(&self, layout: Layout, call: &Call) -> Result<Vec<NamedBoard>> {
        let boards = read_boards(&self.board, self.step as usize, call.budget)?;
        layout.expect_fits(boards.iter().map(|it| &it.board)).map(|()| boards)
    }
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let layout = args.layout.layout();
    call.budget.for_time(args.total_time_limit, |budget| {
        let call = &Call { budget, ..*call };
        match &args.question {
            Question::Count(count) => count.run(layout, call),
            Question::Cost { angles, search } => search.run(layout, call, |board| {
                search.best.costed_on(board, angles, budget).map(Task::Cost)
            }),
            Question::Turns(search) => {
                search.run(layout, call, |board| search.best.on(board, budget).map(Task::Turns))
            }
            Question::Crossings(search) => {
                search.run(layout, call, |board| search.best.on(board, budget).map(Task::Crossings))
            }
        }
    })
}

impl Count {
    fn run(&self, layout: Layout, call: &Call) -> Result<Exit> {
        self.tours.expect_no_pipes()?;
        let ask = |NamedBoard { name, board }| {
            let tours =
                self.tours.tours(board, call.budget).with_context(|| format!("for {name:?}"))?;
            Ok((name, tours))
        };
        let boards: Vec<_> =
            self.boards.read(layout, call)?.into_iter().map(ask).collect::<Result<_>>()?;
        let options = Options { output: self.output.clone(), ..self.flags.threads.options(call) };
        let table = showing_progress(&options, call.output, |options| {
            table::count(&boards, self.flags.counting(None), options, call.budget)
        })?;
        print(&table, &table, layout, call.output)
    }
}

impl Search {
    fn run(
        &self,
        layout: Layout,
        call: &Call,
        ask: impl Fn(Board) -> Result<Task>,
    ) -> Result<Exit> {
        self.best.flags.expect_no_pipes()?;
        let options = self.flags.options(call);
        let sweep = Sweep::new(self.boards.read(layout, call)?, &options, ask)?;
        if let Some(path) = &self.save_instance {
            return files::write_json(path, &sweep).map(|()| Exit::Answered);
        }
        let table = showing_progress(&options, call.output, |it| sweep.solve(it, call.budget))?;
        print(&table, &table, layout, call.output)
    }
}

/// Prints the table, or `object` as JSON, and says on standard error what it lacks.
fn print(
    table: &Table,
    object: &impl serde::Serialize,
    layout: Layout,
    output: Output,
) -> Result<Exit> {
    let (text, warning) = layout.write(table)?;
    output.result(object, || text)?;
    // `--quiet` hides progress, and these are not progress.
    let loud = Output { quiet: false, ..output };
    if let Some(warning) = warning {
        loud.note(&format!("warning: {warning}"));
    }
    table.rows.iter().filter_map(Row::trouble).for_each(|trouble| loud.note(&trouble));
    let undecided = table.rows.iter().filter(|row| !row.is_decided()).count();
    if undecided > 0 {
        let limit = table.rows.iter().rev().find_map(|row| row.stopped);
        let cause = limit.map(|limit| format!("; the last {limit}")).unwrap_or_default();
        output.note(&format!("undecided: {undecided} of {} boards{cause}", table.rows.len()));
    }
    Ok(match undecided {
        0 => Exit::Answered,
        _ if table.rows.iter().any(|row| row.error.is_some()) => Exit::BadInput,
        _ => Exit::Undecided,
    })
}

/// `split`, for a table.
pub fn split(path: &Path, folder: &Path, call: &Call) -> Result<Exit> {
    let written = table::split(path, folder, call.options, call.budget)?;
    written.warnings.iter().for_each(|it| call.output.note(&format!("warning: {it}")));
    call.output.result(&written, || {
        format!(
            "wrote {} jobs, one for each board, to {}\n{HOW_TO_RUN}",
            written.jobs, written.folder
        )
    })?;
    Ok(Exit::Answered)
}

/// `work`, for a table's job.
pub fn work(job: &Path, seed: u32, call: &Call) -> Result<Exit> {
    let table = table::work(job, &Options { seed, ..call.options.clone() }, call.budget)?;
    print(&table, &table, Layout::default(), call.output)
}

/// `merge`, for a table's jobs.
pub fn merge(folder: &Path, layout: Layout, call: &Call) -> Result<Exit> {
    let table = showing_progress(call.options, call.output, |options| {
        table::merge(folder, layout, options, call.budget)
    })?;
    let missing: Vec<usize> =
        (0..table.rows.len()).filter(|&k| !table.rows[k].is_decided()).collect();
    let mut object = json!(table);
    object["missing"] = json!(missing);
    print(&table, &object, layout, call.output)?;
    if missing.is_empty() {
        return Ok(Exit::Answered);
    }
    call.output.note(&format!("unfinished jobs: {}", ranges(&missing)));
    Ok(Exit::Undecided)
}
