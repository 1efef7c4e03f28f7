//! The best claims that the checker has accepted about one problem, kept saved as they improve.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::checker::{self, Statement};
use crate::engine::store::Folder;

/// The bound when there is no solution.
pub const INFINITE: i64 = i64::MAX;

#[derive(Clone)]
pub struct Entry {
    /// The value of a witness, or the bound on the cost.
    pub number: i64,
    pub claim: Value,
    pub statement: Statement,
}

#[derive(Clone, Default)]
pub struct Best {
    pub witness: Option<Entry>,
    pub bound: Option<Entry>,
}

pub struct Ledger {
    problem: Value,
    is_maximised: bool,
    scratch: PathBuf,
    best: Mutex<Best>,
    /// `None` once closed, so that an abandoned thread writes nothing more.
    store: Mutex<Option<(Folder, Option<TempDir>)>>,
}

/// A panic elsewhere leaves the data usable, since each update is one assignment.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ledger {
    pub fn open(problem: Value, is_maximised: bool, output: Option<&Path>) -> Result<Self> {
        let (folder, temporary) = if let Some(path) = output {
            (Folder::open(path)?, None)
        } else {
            let temporary =
                TempDir::with_prefix("destrier-").context("cannot make a temporary folder")?;
            (Folder::open(temporary.path())?, Some(temporary))
        };
        ensure!(
            folder.claims().iter().all(|claim| claim["problem"] == problem),
            "{} holds a certificate for another problem; choose another folder",
            folder.path().display()
        );
        let scratch = folder.scratch().into();
        let store = Mutex::new(Some((folder, temporary)));
        Ok(Self { problem, is_maximised, scratch, best: Mutex::default(), store })
    }

    pub const fn problem(&self) -> &Value {
        &self.problem
    }

    /// Where the files of a claim are to be written before it is offered.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub fn best(&self) -> MutexGuard<'_, Best> {
        lock(&self.best)
    }

    /// Takes up the claims already in the folder, so that nothing worse replaces them. Returns the
    /// faults of those that the checker rejects. Nothing may be offered if `stop` cut this short.
    pub fn adopt_saved(&self, stop: &AtomicBool) -> Vec<checker::Fault> {
        let saved =
            lock(&self.store).as_ref().map(|(f, _)| (f.path().to_owned(), f.claims().to_vec()));
        let (path, claims) = saved.unwrap_or_default();
        let adopt = |claim: Value| {
            let statement = checker::verify_claim(&claim, Some(&path), stop)?;
            Ok(self.keep(claim, statement))
        };
        claims.into_iter().map(adopt).filter_map(Result::err).collect()
    }

    /// Checks a claim, and saves it if it is the best of its kind. False if `stop` came first.
    pub fn offer(&self, claim: &Value, stop: &AtomicBool) -> Result<bool> {
        let statement = match checker::verify_claim(claim, Some(&self.scratch), stop) {
            Err(fault) if fault.is_interrupted() => return Ok(false),
            checked => {
                checked.with_context(|| format!("the checker rejected a {}", claim["kind"]))?
            }
        };
        let mut store = lock(&self.store);
        let Some((folder, temporary)) = store.as_mut() else { return Ok(false) };
        if self.keep(claim.clone(), statement) && temporary.is_none() {
            let Best { witness, bound } = self.best().clone();
            folder
                .save([witness, bound].into_iter().flatten().map(|entry| entry.claim).collect())?;
        }
        folder.discard(claim);
        Ok(true)
    }

    fn keep(&self, claim: Value, statement: Statement) -> bool {
        let mut best = self.best();
        let (slot, number, is_better): (_, _, fn(&i64, &i64) -> bool) =
            if claim["kind"] == "witness" {
                let value = claim["value"].as_i64().unwrap_or_default();
                (&mut best.witness, value, if self.is_maximised { i64::gt } else { i64::lt })
            } else {
                (&mut best.bound, claim["bound"].as_i64().unwrap_or(INFINITE), i64::gt)
            };
        let improves = slot.as_ref().is_none_or(|old| is_better(&number, &old.number));
        if improves {
            *slot = Some(Entry { number, claim, statement });
        }
        improves
    }

    /// Clears away the drafts and releases the folder.
    pub fn close(&self) -> Best {
        drop(lock(&self.store).take());
        self.best().clone()
    }
}
