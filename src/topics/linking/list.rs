//! Every simple linking of a pseudotour: found by direct search, and each verified by the checker.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use super::encoding::{Linking, Stage};
use super::simple::{Classifier, Polygon, Tally, each_simple};
use crate::board::{Pseudotour, Symmetry};
use crate::checker;
use crate::engine::budget::Budget;
use crate::engine::store::{Claim, Folder, Witness, read_claims};
use crate::engine::{Options, Progress, Status};

/// A list ends once its tours have this many squares in all.
const MAX_SQUARES: usize = 100_000_000;
/// A certificate holds a tour of each class, up to this many squares in all.
const MAX_SAVED_SQUARES: usize = 10_000_000;

/// The closed simple linkings that meet the restrictions, and whether those are all of them.
/// `stop` is told how many there are so far.
pub fn all(
    linking: &Linking,
    pseudotour: &Pseudotour,
    stop: &dyn Fn(usize) -> bool,
) -> Result<(Vec<Polygon>, bool)> {
    let (never, factor) = (AtomicBool::new(false), pseudotour.cover());
    let problem = checker::problem::read(&json!(linking.problem(Stage::Simple)), &never)?;
    let rotation = (linking.symmetry.map(Symmetry::from))
        .map(|symmetry| (symmetry, Classifier::new(factor.board(), factor.leaper())));
    let (mut polygons, mut verdict, found) = (Vec::new(), Ok(0), std::cell::Cell::new(0));
    let is_over = || found.get() * factor.board().area() >= MAX_SQUARES || stop(found.get());
    let end = each_simple(pseudotour, &is_over, |polygon| {
        let tour = polygon.apply(factor);
        if linking.polygon.is_none_or(|figure| polygon.figure() == Some(figure))
            && rotation.as_ref().is_none_or(|(turn, by)| by.identify(&tour).1.contains(turn))
        {
            verdict = (problem.cost(&tour.rows().into(), &never))
                .with_context(|| format!("the checker rejected the linking {polygon}"));
            polygons.push(polygon);
            found.set(polygons.len());
        }
        if verdict.is_err() || is_over() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    verdict.map(|_| (polygons, end.is_continue()))
}

/// What `solve link --all` adds to an outcome.
pub(super) struct List {
    pub keys: Map<String, Value>,
    /// A witness for each class.
    pub claims: Vec<Witness>,
    pub is_complete: bool,
    has_polygons: bool,
}

pub(super) fn list(
    linking: &Linking,
    pseudotour: &Pseudotour,
    options: &Options,
    budget: &Budget,
) -> Result<List> {
    let (polygons, is_complete) = all(linking, pseudotour, &|found| {
        let stage = format!("{found} linkings so far");
        (options.progress)(&Progress { stage, best: None, bound: None });
        budget.is_spent()
    })?;
    let (factor, problem) = (pseudotour.cover(), linking.problem(Stage::Simple));
    let classes = Classifier::new(factor.board(), factor.leaper()).classes(factor, polygons);
    let saved =
        if options.output.is_some() { MAX_SAVED_SQUARES / factor.board().area() } else { 1 };
    let claims = (classes.iter().take(saved))
        .map(|class| Witness::of_cover(&problem, 0, &class.polygons[0].apply(factor)));
    let Tally { raw, distinct, symmetric } = Tally::of(&classes);
    let keys = [
        ("raw", json!(raw)),
        ("distinct", json!(distinct)),
        ("symmetric", json!(symmetric)),
        ("complete", json!(is_complete)),
        ("classes", json!(classes)),
    ];
    let keys = keys.into_iter().map(|(key, value)| (key.into(), value)).collect();
    Ok(List {
        keys,
        claims: claims.collect(),
        is_complete,
        has_polygons: pseudotour.circuit_count() > 1,
    })
}

impl List {
    /// An empty list is held against the solver's answer.
    pub fn confirm(&self, status: Status) -> Result<()> {
        let says_none = self.is_complete && self.has_polygons && self.claims.is_empty();
        ensure!(!says_none || status != Status::Feasible, "the list misses a verified linking");
        Ok(())
    }

    /// Saves the witnesses, unless the folder has as many already.
    pub fn save(&self, options: &Options) -> Result<()> {
        let Some(path) = options.output.as_ref().filter(|_| !self.claims.is_empty()) else {
            return Ok(());
        };
        let folder = Folder::open(Some(path), &Budget::unlimited())?;
        if read_claims::<Value>(path)?.len() < self.claims.len() {
            folder.save(&Default::default(), || {
                Ok(self.claims.iter().map(|it| json!(Claim::Witness(it.clone()))).collect())
            })?;
        }
        Ok(())
    }
}
