//! Every simple linking of a pseudotour: found by direct search, each verified by the checker, and
//! sorted into classes as it is found, so that little is left to do when a limit ends the search.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use super::classes::Classes;
use super::{Class, Classifier, Linking, Polygon, Subproblem, Tally, each_simple};
use crate::board::{Pseudotour, Symmetry};
use crate::checker;
use crate::engine::budget::Budget;
use crate::engine::store::{Checked, Claim, Policy, Problem, Store, Witness};

/// A list ends once its tours have this many squares in all.
const MAX_SQUARES: usize = 100_000_000;
/// The tours of one certificate have this many squares in all, so that it is written in a moment.
const SQUARES_PER_CERTIFICATE: usize = 1_000_000;
/// Tours with this many squares in all are saved even after a limit.
const SQUARES_ALWAYS_SAVED: usize = 65_536;

#[derive(Clone, Debug, Serialize)]
pub(super) struct List {
    #[serde(flatten)]
    pub tally: Tally,
    pub complete: bool,
    /// With an output folder: how many classes, from the first, have a tour in a certificate.
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<usize>,
    pub classes: Vec<Class>,
}

impl List {
    pub fn new(classes: Vec<Class>, complete: bool) -> Self {
        Self { tally: Tally::of(&classes), complete, saved: None, classes }
    }

    /// The closed simple linkings that meet the restrictions. `stop` is told how many there are so
    /// far. A `known` linking is added if the search is stopped before it comes to that one.
    pub fn search(
        linking: &Linking,
        pseudotour: &Pseudotour,
        classifier: &Classifier,
        mut known: Option<Polygon>,
        stop: &dyn Fn(usize) -> bool,
    ) -> Result<Self> {
        let factor = pseudotour.cover();
        let problem = serde_json::to_value(linking.problem(Subproblem::Simple))?;
        let problem = checker::Recounter::new(&problem)?;
        let (mut classes, found) = (Classes::default(), std::cell::Cell::new(0));
        let mut add = |polygon: Polygon| -> Result<()> {
            if linking.polygon.is_some_and(|wanted| polygon.named() != Some(wanted)) {
                return Ok(());
            }
            let tour = polygon.apply(factor);
            let (key, fixed_by) = classifier.identify(&tour);
            if linking.symmetry.is_none_or(|wanted| fixed_by.contains(&Symmetry::from(wanted))) {
                (problem.cost(&tour.rows().into()))
                    .with_context(|| format!("the checker rejected the linking {polygon}"))?;
                classes.add(polygon, key, &fixed_by);
                found.set(found.get() + 1);
            }
            Ok(())
        };
        let is_over = || found.get() * factor.board().area() >= MAX_SQUARES || stop(found.get());
        let mut added = Ok(());
        let end = each_simple(pseudotour, &is_over, |polygon| {
            known.take_if(|known| *known == polygon);
            added = add(polygon);
            if added.is_err() || is_over() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        added?;
        if let Some(polygon) = known {
            anyhow::ensure!(end.is_break(), "the list misses the verified linking {polygon}");
            add(polygon)?;
        }
        Ok(Self::new(classes.sorted(), end.is_continue()))
    }

    /// Saves a tour of each class, in `all`, `all-2`, ... below `folder`, while the budget lasts.
    pub fn save(
        &mut self,
        problem: &Problem,
        pseudotour: &Pseudotour,
        folder: &Path,
        budget: &Budget,
    ) -> Result<()> {
        let (factor, unlimited) = (pseudotour.cover(), Budget::unlimited());
        let (area, saved) = (factor.board().area(), self.saved.insert(0));
        let may_go_on = |saved: usize| !budget.is_spent() || saved * area < SQUARES_ALWAYS_SAVED;
        let classifier = &Classifier::new(factor.board(), factor.leaper());
        for (number, classes) in (1..).zip(self.classes.chunks(SQUARES_PER_CERTIFICATE / area)) {
            if !may_go_on(*saved) {
                break;
            }
            let name = if number == 1 { "all".into() } else { format!("all-{number}") };
            let policy = OnePerClass { problem, classifier };
            let store = Store::open(policy, Some(&folder.join(name)), budget)?;
            store.adopt_saved(budget);
            let mut added = *saved;
            for class in classes {
                if !may_go_on(added) {
                    break;
                }
                let tour = class.polygons[0].apply(factor);
                store.add(Claim::Witness(Witness::of_cover(problem, 0, &tour)), &unlimited)?;
                added += 1;
            }
            store.save()?;
            *saved = added;
        }
        Ok(())
    }

    /// Whether a limit cut the search or the saving short.
    pub fn is_cut_short(&self) -> bool {
        !self.complete || self.saved.is_some_and(|saved| saved < self.classes.len())
    }
}

impl fmt::Display for List {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = if self.complete { "" } else { " found before a limit" };
        writeln!(out, "simple linkings{extent}: {}", self.tally)?;
        self.classes.iter().try_for_each(|class| writeln!(out, "  {class}"))?;
        let all = self.classes.len();
        self.saved.filter(|&saved| saved < all).map_or(Ok(()), |saved| {
            writeln!(out, "saved before a limit: only the first {saved} of these {all} classes")
        })
    }
}

/// Keeps one tour of each class.
struct OnePerClass<'a> {
    problem: &'a Problem,
    classifier: &'a Classifier,
}

impl Policy for OnePerClass<'_> {
    type Claim = Claim;

    fn admits(&self, claim: &Claim) -> bool {
        claim.problem() == self.problem
    }

    fn is_as_good(&self, one: &Checked<Claim>, other: &Checked<Claim>) -> bool {
        one.claim == other.claim
    }

    fn key(&self, claim: &Claim) -> Option<u128> {
        Some(self.classifier.identify(&claim.witness()?.cover()?).0)
    }

    fn files(claim: &Claim) -> Vec<&str> {
        claim.files()
    }
}
