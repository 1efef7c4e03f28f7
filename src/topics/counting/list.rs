//! Lists the selected tours, or one of each class, and has the checker verify that none is missing.

use std::fmt;

use anyhow::{Result, ensure};
use num_bigint::BigUint;
use serde::Serialize;

use super::selection::Numbered;
use super::sweep::{TooWide, Work};
use super::unlisted::Question;
use super::{CONVENTION, Receiver, Selection, classes};
use crate::board::{Cover, Symmetry};
use crate::checker::Statement;
use crate::engine::Options;
use crate::engine::budget::{Budget, Limit};
use crate::engine::store::CERTIFICATE_FILE;

/// Where the certificate goes, in the folder of a list.
pub const CERTIFICATE_FOLDER: &str = "certificate";
/// A longer list is not certified, as the solver must meet each of its tours.
const CERTIFIED_TOURS: u32 = 20_000;

/// Which tours to list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The tours.
    pub selection: Selection,
    /// List one of each class, under the symmetries that keep the board and the conditions.
    pub distinct: bool,
    /// Stop after this many.
    pub limit: Option<usize>,
}

/// What is known of a list.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(clippy::struct_field_names, reason = "each is named as its JSON key is")]
pub struct Listed {
    /// How many tours it has.
    pub listed: usize,
    /// Whether every tour, or every class, was listed.
    pub complete: bool,
    /// Whether the checker verified that.
    pub certified: bool,
    /// How many tours there are, listed or not.
    pub count: Option<String>,
    /// The symmetries under which one tour of each class was listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    symmetries: Vec<&'static str>,
    convention: &'static str,
    restricted: bool,
    /// What the checker proved, in its own words.
    pub statements: Vec<Statement>,
    /// The limit that came before the end of the list, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
}

/// A list while it is being made.
struct Lister<'a> {
    listing: &'a Listing,
    group: Vec<Symmetry>,
    receive: Receiver<'a>,
    work: Work<'a>,
    result: Listed,
}

impl Listing {
    /// Lists all the selected tours.
    #[must_use]
    pub const fn of(selection: Selection) -> Self {
        Self { selection, distinct: false, limit: None }
    }

    /// Gives `receive` the tours. A list that the solver made is certified, and so is a short one
    /// from a sweep if the options have a folder for the certificate.
    pub(crate) fn run(
        &self,
        options: &Options,
        budget: &Budget,
        receive: Receiver,
    ) -> Result<Listed> {
        let tours = &self.selection.tours;
        let group = tours.symmetries();
        let result = Listed {
            listed: 0,
            complete: false,
            certified: false,
            count: None,
            symmetries: group.iter().filter(|_| self.distinct).map(|it| it.name()).collect(),
            convention: CONVENTION,
            restricted: tours.is_restricted(),
            statements: Vec::new(),
            stopped: None,
        };
        let mut lister =
            Lister { listing: self, group, receive, work: Work::new(options, budget), result };
        let has_certificate =
            options.output.as_ref().filter(|it| it.join(CERTIFICATE_FILE).exists());
        if budget.absorb(lister.run())?.is_none() {
            lister.result.stopped = budget.reached();
        }
        if let Some(folder) = has_certificate.filter(|_| !lister.result.certified) {
            budget.check()?;
            anyhow::bail!(
                "{} certifies an earlier list, but not this one; choose another folder",
                folder.display()
            );
        }
        Ok(lister.result)
    }
}

impl Lister<'_> {
    fn run(&mut self) -> Result<()> {
        let (selection, Work { options, budget, .. }) = (&self.listing.selection, self.work);
        let (question, classes) = match selection.numbered(true, &self.work) {
            Err(error) if error.is::<TooWide>() => self.solve()?,
            numbered => {
                let numbered = numbered?;
                let is_short = numbered.count() <= CERTIFIED_TOURS.into();
                let certifies = is_short && options.output.is_some() && cfg!(feature = "solvers");
                let classes = self.sweep(&numbered, certifies)?;
                if !certifies {
                    return Ok(());
                }
                (Question::swept(selection, classes.first())?, classes)
            }
        };
        if self.result.complete && options.proof {
            let statements = question.certify(classes, options, budget)?;
            (self.result.certified, self.result.statements) = (!statements.is_empty(), statements);
        }
        Ok(())
    }

    /// Passes a tour on, unless the list is full.
    fn offer(&mut self, tour: &Cover) -> Result<bool> {
        let has_room = self.listing.limit != Some(self.result.listed);
        if has_room {
            (self.receive)(tour)?;
            self.result.listed += 1;
        }
        Ok(has_room)
    }

    /// Returns the classes, if asked to keep them.
    fn sweep(&mut self, numbered: &Numbered, keeps_classes: bool) -> Result<Vec<Cover>> {
        let (count, distinct) = (numbered.count(), self.listing.distinct);
        self.result.count = Some(count.to_string());
        let wanted = self.listing.limit.map_or(usize::MAX, |it| it.saturating_add(1));
        let (mut next, mut batch, mut classes) = (BigUint::ZERO, wanted, Vec::new());
        while next < count {
            batch = batch.saturating_mul(8).min(numbered.batch());
            for tour in numbered.tours((0..batch).map(|it| &next + it), &self.work)? {
                self.work.budget.check()?;
                let stands =
                    (distinct || keeps_classes) && classes::stands_for_class(&tour, &self.group);
                if (stands || !distinct) && !self.offer(&tour)? {
                    return Ok(classes);
                }
                classes.extend((stands && keeps_classes).then_some(tour));
            }
            next += batch;
        }
        self.result.complete = true;
        Ok(classes)
    }

    /// What the solver has found by a limit is still listed.
    fn solve(&mut self) -> Result<(Question, Vec<Cover>)> {
        let Listing { selection, distinct, limit } = self.listing;
        let Work { options, budget, .. } = self.work;
        let is_enough =
            |classes, tours| limit.is_some_and(|it| it < if *distinct { classes } else { tours });
        let (question, found) = Question::solve(selection, is_enough, options, budget)?;
        let (mut count, mut fits) = (0, true);
        for class in &found.classes {
            let members = classes::members(class, &self.group);
            count += members.len();
            for tour in members.iter().take(if *distinct { 1 } else { usize::MAX }) {
                fits &= self.offer(tour)?;
            }
        }
        if fits && !found.is_complete {
            budget.check()?;
        }
        ensure!(found.is_complete || !fits, "the solver could not list all these tours");
        self.result.complete = fits;
        self.result.count = found.is_complete.then(|| count.to_string());
        Ok((question, found.classes))
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "listed {}", self.listed)?;
        if !self.symmetries.is_empty() {
            write!(out, ", one of each class under {}", self.symmetries.join(", "))?;
        }
        self.count.iter().try_for_each(|count| write!(out, "; {count} in all"))?;
        writeln!(out, "\n{CONVENTION}")?;
        match (self.complete, self.certified) {
            (true, true) => writeln!(out, "the list is complete")?,
            (true, false) => writeln!(out, "the list is complete: computed, not certified")?,
            (false, _) => writeln!(out, "the list is not complete")?,
        }
        self.statements.iter().try_for_each(|it| writeln!(out, "verified: {}", it.text))
    }
}
