//! The watcher, which ends a budget when the clock, the interrupt, the memory or the disk says so.

use std::path::{Path, PathBuf, absolute};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Budget, Limit, State};
use crate::engine::lock;

const TICK: Duration = Duration::from_millis(10);
/// HiGHS and the flow algorithms recurse deeply on large boards. Unused stack costs no memory.
const STACK_BYTES: usize = 64 << 20;
/// With no memory limit, the work stops at this share of the machine's memory, before the system
/// would kill it.
const DEFAULT_MEMORY_PERCENT: u64 = 90;

/// Under `ulimit -v` it stops at this share, which leaves room to report and save.
const ADDRESS_SPACE_PERCENT: u64 = 75;

/// The limits that a user sets.
#[derive(Clone, Copy)]
pub struct Allowed<'a> {
    pub time: Option<Duration>,
    /// Resident bytes of this process and the solvers that it starts.
    pub memory: Option<u64>,
    /// Bytes added to the disk.
    pub disk: Option<u64>,
    pub interrupt: &'a AtomicBool,
}

/// What the work uses outside this process's memory.
#[derive(Default)]
pub(super) struct Usage {
    written: AtomicU64,
    metered: Mutex<Vec<Weak<Metered>>>,
}

enum Metered {
    /// A folder, and its size when the work came to it.
    Folder(PathBuf, u64),
    /// A copy of this process, which shares the memory that was there when it was made.
    Fork(Pid),
    /// Another program, and whatever that starts.
    Program(Pid),
}

/// A folder or a process counts against its budget for as long as this is kept.
pub struct Meter(#[allow(dead_code, reason = "the watcher holds it weakly")] Arc<Metered>);

impl Budget {
    /// Runs `work` under a new budget. The calling thread is the watcher, and no thread outlives
    /// the call.
    pub fn spend<T: Send>(
        allowed: Allowed,
        work: impl FnOnce(&Self) -> Result<T> + Send,
    ) -> Result<T> {
        let deadline = allowed.time.and_then(|time| Instant::now().checked_add(time));
        let budget = &Self(Arc::new(State { deadline, ..State::default() }));
        let mut watcher = Watcher { allowed, budget, system: None };
        watcher.look_at_clock_and_flag();
        budget.watched(work, || {
            watcher.look_at_clock_and_flag();
            watcher.look_at_memory_and_disk();
        })
    }

    /// Runs `work` under a part of this budget that has a time limit of its own, from now.
    pub fn for_time<T: Send>(
        &self,
        time: Option<Duration>,
        work: impl FnOnce(&Self) -> Result<T> + Send,
    ) -> Result<T> {
        let own = time.and_then(|time| Instant::now().checked_add(time));
        let deadline = own.into_iter().chain(self.deadline()).min();
        let (usage, whole) = (Arc::clone(&self.0.usage), Some(self.clone()));
        let part = Self(Arc::new(State { deadline, usage, whole, ..State::default() }));
        part.look_at_clock();
        part.watched(work, || part.look_at_clock())
    }

    fn look_at_clock(&self) {
        if self.deadline().is_some_and(|deadline| Instant::now() >= deadline) {
            self.end(Limit::Time);
        }
    }

    /// Runs `work` on another thread, while this one calls `look` at every tick.
    fn watched<T: Send>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send,
        mut look: impl FnMut(),
    ) -> Result<T> {
        std::thread::scope(|scope| {
            let (is_working, has_ended) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES);
            let worker = worker.spawn_scoped(scope, move || {
                let _is_working = is_working;
                work(self)
            });
            let worker = worker.context("cannot start a thread")?;
            while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                look();
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// Counts bytes that were written outside any metered folder.
    pub fn count_written(&self, bytes: usize) {
        self.0.usage.written.fetch_add(bytes as u64, Ordering::Relaxed);
    }

    /// Counts the growth of a folder against the disk limit.
    pub fn meter_folder(&self, folder: &Path) -> Meter {
        self.meter(Metered::Folder(absolute(folder).unwrap_or_default(), bytes_in(folder)))
    }

    /// Counts another program, and whatever it starts, against the memory limit.
    pub fn meter_program(&self, id: u32) -> Meter {
        self.meter(Metered::Program(Pid::from_u32(id)))
    }

    pub(super) fn meter_fork(&self, id: u32) -> Meter {
        self.meter(Metered::Fork(Pid::from_u32(id)))
    }

    /// Whether a file lies in a folder that is metered already.
    pub fn meters(&self, file: &Path) -> bool {
        let file = absolute(file).unwrap_or_default();
        let holds =
            |it: &Arc<Metered>| matches!(&**it, Metered::Folder(f, _) if file.starts_with(f));
        self.0.usage.metered().iter().any(holds)
    }

    fn meter(&self, metered: Metered) -> Meter {
        let metered = Arc::new(metered);
        let mut all = lock(&self.0.usage.metered);
        all.retain(|it| it.strong_count() > 0);
        all.push(Arc::downgrade(&metered));
        Meter(metered)
    }
}

impl Usage {
    fn metered(&self) -> Vec<Arc<Metered>> {
        lock(&self.metered).iter().filter_map(Weak::upgrade).collect()
    }

    fn disk(&self) -> u64 {
        let metered = self.metered();
        let folders = metered.iter().filter_map(|it| match &**it {
            Metered::Folder(path, before) => Some((path, *before)),
            Metered::Fork(_) | Metered::Program(_) => None,
        });
        // A folder inside another is counted with that one.
        let is_inner =
            |path: &Path| folders.clone().any(|(it, _)| it != path && path.starts_with(it));
        let outer = folders.clone().filter(|(path, _)| !is_inner(path));
        let growth = outer.map(|(path, before)| bytes_in(path).saturating_sub(before));
        self.written.load(Ordering::Relaxed) + growth.sum::<u64>()
    }

    fn memory(&self, system: &mut System) -> u64 {
        let own = resident(system, &[own_id()]);
        let added = |metered: Arc<Metered>| match *metered {
            Metered::Folder(..) => 0,
            Metered::Fork(id) => resident(system, &[id]).saturating_sub(own),
            Metered::Program(id) => resident(system, &descendants(id.as_u32())),
        };
        own + self.metered().into_iter().map(added).sum::<u64>()
    }
}

struct Watcher<'a> {
    allowed: Allowed<'a>,
    budget: &'a Budget,
    /// With the memory limit in force. Made at the first tick, so that short work pays nothing.
    system: Option<(System, u64)>,
}

impl Watcher<'_> {
    fn look_at_clock_and_flag(&self) {
        if self.allowed.interrupt.load(Ordering::Relaxed) {
            self.budget.end(Limit::Interrupt);
        }
        self.budget.look_at_clock();
    }

    fn look_at_memory_and_disk(&mut self) {
        let (system, most_memory) =
            self.system.get_or_insert_with(|| (System::new(), most_memory(self.allowed.memory)));
        let usage = &self.budget.0.usage;
        let is_over = usage.memory(system) > *most_memory;
        let mapped = system.process(own_id()).map_or(0, sysinfo::Process::virtual_memory);
        let address_space = rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX);
        if is_over || mapped > address_space / 100 * ADDRESS_SPACE_PERCENT {
            self.budget.end(Limit::Memory);
        }
        if self.allowed.disk.is_some_and(|most| usage.disk() > most) {
            self.budget.end(Limit::Disk);
        }
    }
}

/// The memory limit in force, given the one that the user set.
pub fn most_memory(allowed: Option<u64>) -> u64 {
    allowed.unwrap_or_else(|| {
        let mut system = System::new();
        system.refresh_memory();
        let machine = system.cgroup_limits().map_or(system.total_memory(), |it| it.total_memory);
        if machine == 0 { u64::MAX } else { machine / 100 * DEFAULT_MEMORY_PERCENT }
    })
}

fn own_id() -> Pid {
    Pid::from_u32(std::process::id())
}

fn bytes_in(folder: &Path) -> u64 {
    let found = walkdir::WalkDir::new(folder).into_iter().flatten();
    found
        .filter_map(|it| it.metadata().ok())
        .filter(walkdir::Metadata::is_file)
        .map(|it| it.len())
        .sum()
}

fn resident(system: &mut System, ids: &[Pid]) -> u64 {
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(ids), true, memory);
    ids.iter().filter_map(|&id| system.process(id)).map(sysinfo::Process::memory).sum()
}

/// A process, and all that it has started.
pub fn descendants(root: u32) -> Vec<Pid> {
    let (mut system, nothing) = (System::new(), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
    let (mut found, mut next) = (vec![Pid::from_u32(root)], 0);
    while let Some(&parent) = found.get(next) {
        let children = system.processes().values().filter(|it| it.parent() == Some(parent));
        found.extend(children.map(sysinfo::Process::pid));
        next += 1;
    }
    found
}
