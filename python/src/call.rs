//! Long work, as Python expects it: other threads run meanwhile, and Ctrl-C stops it.
//!
//! Python handles a signal only on its main thread, and only when asked. So the work gets a thread
//! of its own, and the caller's thread wakes now and then to ask, and to pass on the progress. No
//! Python code runs on any of the library's threads.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use destrier::{Options, Progress, Solver};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::keywords::Keywords;
use crate::{exception, refusal};

const TICK: Duration = Duration::from_millis(50);
const MOST_THREADS: usize = 1024;

pub struct Call<'py> {
    keywords: Keywords<'py>,
    pub options: Options,
}

impl<'py> Call<'py> {
    /// Takes the limits, which every call has.
    pub fn new(keywords: Keywords<'py>) -> PyResult<Self> {
        let mut options = Options::default();
        let time = keywords.take("time_limit")?.map(Duration::try_from_secs_f64).transpose();
        options.time_limit =
            time.map_err(|_| refusal("time_limit: give a number of seconds, 0 or more"))?;
        options.memory_limit = bytes(&keywords, "memory_limit")?;
        options.disk_limit = bytes(&keywords, "disk_limit")?;
        Ok(Self { keywords, options })
    }

    /// Takes the threads too.
    pub fn on_threads(keywords: Keywords<'py>) -> PyResult<Self> {
        let mut call = Self::new(keywords)?;
        if let Some(threads) = call.keywords.take("threads")? {
            if !(1..=MOST_THREADS).contains(&threads) {
                return Err(refusal(format!("threads: give a number from 1 to {MOST_THREADS}")));
            }
            call.options.threads = threads;
        }
        Ok(call)
    }

    /// Takes all that a search can be told.
    pub fn of_search(keywords: Keywords<'py>) -> PyResult<Self> {
        let Self { keywords, mut options } = Self::on_threads(keywords)?;
        options.solver = keywords.choice::<Solver>("solver")?.unwrap_or(options.solver);
        options.output = keywords.take("output")?;
        keywords.set("seed", &mut options.seed)?;
        keywords.set("proof", &mut options.proof)?;
        keywords.set("from_scratch", &mut options.from_scratch)?;
        Ok(Self { keywords, options })
    }

    pub const fn keywords(&self) -> &Keywords<'py> {
        &self.keywords
    }

    /// Runs work that has nothing to show until it ends.
    pub fn run<T: Send>(
        self,
        work: impl FnOnce(&Options) -> Result<T, destrier::Error> + Send,
    ) -> PyResult<T> {
        self.run_or_keep(work, |_| false)
    }

    /// As [`Self::run`], but a `KeyboardInterrupt` is not raised if the result `records_interrupt`.
    pub fn run_or_keep<T: Send>(
        self,
        work: impl FnOnce(&Options) -> Result<T, destrier::Error> + Send,
        records_interrupt: impl FnOnce(&T) -> bool,
    ) -> PyResult<T> {
        let Self { keywords, mut options } = self;
        let py = keywords.py();
        let caller = Caller { progress: keywords.take("progress")?, stop: keywords.take("stop")? };
        keywords.expect_no_more()?;
        let (sender, reports) = mpsc::channel();
        if caller.progress.is_some() {
            options.on_progress(move |progress| drop(sender.send(progress.clone())));
        }
        let stop = Arc::clone(&options.stop);
        stop.store(caller.wants_to_stop(py)?, Ordering::Relaxed);

        let mut raised = None;
        let first_raised = &mut raised;
        let result = py.detach(move || {
            beside(
                move || work(&options),
                || {
                    let attend = |py: Python<'_>| caller.attend(py, reports.try_iter().collect());
                    // With no interpreter to attach to, Python is exiting.
                    let wants_to_stop = Python::try_attach(attend).unwrap_or(Ok(true));
                    let wants_to_stop = wants_to_stop.unwrap_or_else(|error| {
                        first_raised.get_or_insert(error);
                        true
                    });
                    stop.fetch_or(wants_to_stop, Ordering::Relaxed);
                },
            )
        })?;
        let is_kept = |error: &PyErr| {
            error.is_instance_of::<PyKeyboardInterrupt>(py)
                && result.as_ref().is_ok_and(records_interrupt)
        };
        match raised {
            Some(error) if !is_kept(&error) => Err(error),
            _ => result.map_err(exception),
        }
    }
}

/// The caller's function for progress, and its `threading.Event`.
struct Caller {
    progress: Option<Py<PyAny>>,
    stop: Option<Py<PyAny>>,
}

impl Caller {
    fn wants_to_stop(&self, py: Python) -> PyResult<bool> {
        self.stop.as_ref().map_or(Ok(false), |it| it.call_method0(py, "is_set")?.is_truthy(py))
    }

    /// Handles signals, passes on the progress, and says whether to stop.
    fn attend(&self, py: Python, reports: Vec<Progress>) -> PyResult<bool> {
        py.check_signals()?;
        if let Some(function) = &self.progress {
            // Stages can change thousands of times a second, so only the last of each standing is told.
            let standings = reports.chunk_by(|a, b| (a.best, a.bound) == (b.best, b.bound));
            for last in standings.filter_map(<[_]>::last) {
                function.call1(py, (&last.stage, last.best, last.bound))?;
            }
        }
        self.wants_to_stop(py)
    }
}

/// Runs `work` on another thread, and `look` on this one at every tick and at the end.
fn beside<T: Send>(work: impl FnOnce() -> T + Send, mut look: impl FnMut()) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let (is_working, has_ended) = mpsc::channel::<()>();
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
            let _is_working = is_working;
            work()
        })?;
        while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            look();
        }
        look();
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// A number of bytes, or a size as the command line takes it.
fn bytes(keywords: &Keywords, key: &str) -> PyResult<Option<u64>> {
    let Some(size) = keywords.take::<Bound<PyAny>>(key)? else { return Ok(None) };
    let bytes = parse_size::Config::new().with_binary().parse_size(size.to_string());
    let advice = "give a size in bytes, or with a unit: \"800K\", \"500M\", \"1.5G\"";
    bytes.map(Some).map_err(|_| refusal(format!("{key}: {advice}")))
}
