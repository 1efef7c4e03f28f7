//! The proof by field in three steps, each of which may run on another machine. A job is one case.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::search::ByField;
use crate::engine::Options;
use crate::engine::budget::{Budget, Limit};
use crate::engine::search::part::{Aim, Answer};
use crate::engine::store::{Case, Witness};
use crate::topics::bounds::Field;

const SANE_BOUNDS: Range<i64> = 0..1 << 32;

/// The cases that together show that no cover has fewer turns than `bound`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldJobs {
    pub bound: i64,
    pub fields: Vec<Field>,
}

pub struct FieldSplit {
    pub jobs: FieldJobs,
    pub witness: Option<Witness>,
}

impl ByField<'_> {
    /// Shares out the proof of a bound. Without one, it is that of the head start, or else of the
    /// best cover on a thin ring; the options' time limit is for that search alone. `None` if the
    /// argument does not reach the bound.
    pub fn split(
        &self,
        bound: Option<i64>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Option<FieldSplit>> {
        let (mut bound, mut witness) =
            (bound.or(options.head_start.bound), options.head_start.witnesses.first().cloned());
        if bound.is_none() {
            let found = options.with_budget(|it| {
                self.search(options, it, |search| {
                    self.construct(search).and_then(|()| self.climb(search))
                })
            })?;
            if let Some(limit) = found.stopped.filter(|&limit| limit != Limit::Time) {
                return Err(limit.into());
            }
            (bound, witness) = (found.value, found.witness);
        }
        let Some(bound) = bound.filter(|it| SANE_BOUNDS.contains(it)) else { return Ok(None) };
        let jobs = FieldJobs { bound, fields: self.0.classes.clone() };
        Ok(self.cases(bound, bound, budget)?.map(|_| FieldSplit { jobs, witness }))
    }

    /// Settles the case of one field. A refutation leaves its files in the folder, if it needs any.
    pub fn conquer(
        &self,
        (field, bound): (&Field, i64),
        folder: &Path,
        options: &Options,
        budget: &Budget,
    ) -> Result<(Answer, Case)> {
        let is_sane = self.0.classes.contains(field) && SANE_BOUNDS.contains(&bound);
        let prepared = is_sane.then(|| self.0.prepare(field, bound)).flatten();
        let prepared = prepared.context("its field and its bound make no case for this board")?;
        let answer = match prepared.open.zip(prepared.case.refutation.as_ref()) {
            Some((interior, evidence)) => {
                let aim = Aim::Refute(Some((folder, evidence)));
                self.0.ask((field, interior), bound, aim, options, budget)?
            }
            None => Answer::Refuted,
        };
        Ok((answer, prepared.case))
    }
}
