//! Writes CaDiCaL's proof as binary LRAT.
//!
//! Its own LRAT output is no use to an incremental search: the ids of given and derived clauses
//! interleave, so they match no formula file. This tracer numbers the two kinds apart.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use cadical_sys::ProofTracer;

use super::ProofTarget;
use crate::engine::lrat::steps::Writer;

const BUFFER_BYTES: usize = 1 << 20;

pub struct Tracer {
    path: PathBuf,
    writer: Writer<BufWriter<File>>,
    failure: Option<io::Error>,
    /// Our id for each of CaDiCaL's.
    ids: Vec<u32>,
    next_given: usize,
    next_derived: usize,
    /// A clause that elimination sets aside may come back, so its deletion is not passed on.
    set_aside: Vec<bool>,
    deleted: Vec<i64>,
}

impl Tracer {
    pub fn create(target: ProofTarget) -> Result<Self> {
        let path = target.path;
        let file =
            File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self {
            writer: Writer::new(BufWriter::with_capacity(BUFFER_BYTES, file), true),
            path,
            failure: None,
            ids: Vec::new(),
            next_given: target.first_id,
            next_derived: target.first_derived_id,
            set_aside: Vec::new(),
            deleted: Vec::new(),
        })
    }

    pub const fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn take_failure(&mut self) -> Result<()> {
        let result = self.failure.take().map_or(Ok(()), Err);
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.failure = self.failure.take().or(self.writer.out.flush().err());
        self.take_failure()
    }

    fn number(&mut self, theirs: i64, ours: usize) {
        let theirs = theirs as usize;
        if self.ids.len() <= theirs {
            self.ids.resize(theirs + 1, 0);
            self.set_aside.resize(theirs + 1, false);
        }
        match u32::try_from(ours) {
            Ok(ours) => self.ids[theirs] = ours,
            Err(_) => self.failure = Some(io::Error::other("the proof has over 2^32 clauses")),
        }
    }

    fn derive(&mut self, id: i64, clause: &[i32], hints: &[i64]) {
        if self.failure.is_none() {
            let clause = clause.iter().map(|&literal| literal.into());
            let hints = hints.iter().map(|&hint| renumbered(&self.ids, hint));
            let deleted = self.writer.delete(0, &self.deleted);
            self.failure = deleted
                .and_then(|()| self.writer.add(self.next_derived as i64, clause, hints))
                .err();
        }
        self.deleted.clear();
        self.number(id, self.next_derived);
        self.next_derived += 1;
    }
}

/// Our id for one of CaDiCaL's, with its sign.
fn renumbered(ids: &[u32], theirs: i64) -> i64 {
    ids.get(theirs.unsigned_abs() as usize).map_or(0, |&ours| theirs.signum() * i64::from(ours))
}

impl ProofTracer for Tracer {
    fn add_original_clause(&mut self, id: i64, _redundant: bool, clause: &[i32], restored: bool) {
        if !restored {
            self.number(id, self.next_given);
            self.next_given += 1;
        }
        if clause.is_empty() {
            // CaDiCaL then has nothing to derive, but a proof must add the empty clause itself.
            self.derive(id, clause, &[id]);
        }
    }

    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], hints: &[i64]) {
        self.derive(id, clause, hints);
    }

    fn add_assumption_clause(&mut self, id: i64, clause: &[i32], hints: &[i64]) {
        self.derive(id, clause, hints);
    }

    fn delete_clause(&mut self, id: i64, _redundant: bool, _clause: &[i32]) {
        if self.set_aside.get(id as usize) == Some(&false) {
            self.deleted.push(renumbered(&self.ids, id));
        }
    }

    fn weaken_minus(&mut self, id: i64, _clause: &[i32]) {
        if let Some(set_aside) = self.set_aside.get_mut(id as usize) {
            *set_aside = true;
        }
    }

    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
