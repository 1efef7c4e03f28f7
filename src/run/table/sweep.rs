//! Solves the boards of a table, a board to a core. Each has a time limit and a certificate folder of
//! its own, so a sweep that is run again checks what is there and goes on from it.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::boards::folder_name;
use super::layout::on_one_line;
use super::{NamedBoard, Row, Table};
use crate::board::Board;
use crate::engine::budget::{Budget, Limit};
use crate::engine::files::Versioned;
use crate::engine::store::CERTIFICATE_FILE;
use crate::engine::{Options, Progress};
use crate::run::instance::{Instance, Task};
use crate::topics::tours::Tours;

pub(super) const FORMAT: Versioned = Versioned { name: "destrier-table", version: 1 };

/// One question about each of some boards. `docs/formats/table.md` defines its file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    format: String,
    version: u64,
    /// For each board, unless the options have a limit of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) time_limit: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    from_scratch: bool,
    pub(super) boards: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    name: String,
    #[serde(rename = "solve")]
    task: Task,
}

impl Entry {
    /// The tours, and whether their greatest value is wanted.
    fn question(&self) -> Result<(&Tours, bool)> {
        match &self.task {
            Task::Turns(best) | Task::Crossings(best) | Task::Cost(best) => {
                Ok((&best.tours, best.most))
            }
            _ => bail!("a table is of turns, crossings or cost"),
        }
    }

    fn table_of(&self, rows: Vec<Row>) -> Result<Table> {
        let ((tours, most), unit) = (self.question()?, self.task.unit());
        let words = if matches!(self.task, Task::Cost(_)) {
            ["least", "greatest"]
        } else {
            ["fewest", "most"]
        };
        Ok(Table::new(format!("{} {unit}", words[usize::from(most)]), tours, rows))
    }

    /// A failure is the row's alone, so that the other boards are still solved.
    fn row(&self, options: &Options, budget: &Budget) -> Result<Row> {
        let (tours, most) = self.question()?;
        let output = options.output.as_ref().map(|it| it.join(folder_name(&tours.board)));
        let options = Options { output, ..options.clone() };
        let solved = budget.for_time(options.time_limit, |part| {
            // Once the whole table must stop, the boards that are left are not even set up.
            budget.check()?;
            Instance::new(self.task.clone()).solve_within(&options, part)
        });
        let saved = options.output.filter(|folder| folder.join(CERTIFICATE_FILE).exists());
        let row = Row {
            certificate: saved.map(|folder| folder.display().to_string()),
            ..Row::unknown(&self.name, &tours.board, tours.is_restricted())
        };
        Ok(match solved {
            Ok(outcome) => row.searched(outcome, most),
            Err(error) => match Limit::behind(&error) {
                None => Row { error: Some(format!("{error:#}")), ..row },
                stopped => Row { stopped, ..row },
            },
        })
    }
}

impl Sweep {
    /// Puts the question to every board before any is solved, so that a slip shows at once.
    pub fn new(
        boards: Vec<NamedBoard>,
        options: &Options,
        ask: impl Fn(Board) -> Result<Task>,
    ) -> Result<Self> {
        let entry = |NamedBoard { name, board }| {
            let task = ask(board).with_context(|| format!("for {}", on_one_line(&name)))?;
            Ok(Entry { name, task })
        };
        Ok(Self {
            format: FORMAT.name.into(),
            version: FORMAT.version,
            time_limit: options.time_limit.map(|limit| limit.as_secs_f64()),
            from_scratch: options.from_scratch,
            boards: boards.into_iter().map(entry).collect::<Result<_>>()?,
        })
    }

    pub fn read(path: &Path, budget: &Budget) -> Result<Self> {
        let sweep: Self = FORMAT.read_within(path, budget)?;
        sweep.validate().with_context(|| format!("in {}", path.display()))?;
        Ok(sweep)
    }

    /// A table has one caption and a folder for each board, which an edited file could make false.
    fn validate(&self) -> Result<()> {
        let (mut captions, mut boards) = (FxHashSet::default(), FxHashSet::default());
        for entry in &self.boards {
            captions.insert(entry.table_of(Vec::new())?.caption());
            ensure!(boards.insert(&entry.question()?.0.board), "{:?} is there twice", entry.name);
        }
        ensure!(captions.len() == 1, "a table asks one question, of one or more boards");
        ensure!(self.time_limit.is_none_or(|it| it >= 0.0), "its time limit is negative");
        Ok(())
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.boards.iter().filter_map(|entry| Some(&entry.question().ok()?.0.board))
    }

    /// The same question, of one board alone.
    pub(super) fn only(&self, number: usize) -> Self {
        Self { format: self.format.clone(), boards: vec![self.boards[number].clone()], ..*self }
    }

    /// The options' time limit is for each board, and their folder gets a folder for each.
    pub fn solve(&self, options: &Options, budget: &Budget) -> Result<Table> {
        if let Some(folder) = &options.output {
            ensure!(
                !folder.is_file() && !folder.join(CERTIFICATE_FILE).exists(),
                "{} is a file or a certificate; a table needs a folder of its own, for the \
                 certificates of its boards",
                folder.display()
            );
        }
        // A board's folder is metered only while it is being solved.
        let _disk = options.output.as_deref().map(|folder| budget.meter_folder(folder));
        let (count, done) = (self.boards.len(), Arc::new(AtomicUsize::new(0)));
        let workers = options.threads.clamp(1, count);
        let own_limit = self.time_limit.and_then(|it| Duration::try_from_secs_f64(it).ok());
        let for_board = |entry: &Entry| {
            let (name, done, show) =
                (on_one_line(&entry.name), done.clone(), options.progress.clone());
            let progress = Arc::new(move |progress: &Progress| {
                let done = done.load(Ordering::Relaxed);
                let stage = format!("{done} of {count} boards done; {name}: {progress}");
                show(&Progress { stage, best: None, bound: None });
            });
            Options {
                time_limit: options.time_limit.or(own_limit),
                from_scratch: options.from_scratch || self.from_scratch,
                threads: options.threads / workers,
                progress,
                ..options.clone()
            }
        };

        let rows: Vec<OnceLock<Result<Row>>> =
            self.boards.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in turns.take_while(|&number| number < count) {
                let entry = &self.boards[number];
                rows[number].get_or_init(|| entry.row(&for_board(entry), budget));
                done.fetch_add(1, Ordering::Relaxed);
            }
        };
        std::thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));
        self.boards[0]
            .table_of(rows.into_iter().filter_map(OnceLock::into_inner).collect::<Result<_>>()?)
    }
}
