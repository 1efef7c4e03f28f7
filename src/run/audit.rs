//! The audit of a file's tours: what the checker finds, set beside the best known turns and crossings,
//! and saved on request as the witnesses of a certificate.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use serde::Serialize;

use super::records::best_known;
use crate::board::{Error, Leaper, Shape};
use crate::checker::audit::{Assertion, Kind};
use crate::engine::budget::Budget;
use crate::engine::files::Source;
use crate::engine::lock;
use crate::engine::store::{Checked, Claim, Policy, Problem, Store, Witness};
use crate::notation::Hints;
use crate::notation::audit::{Audit, Examined, examine_source};
use crate::topics::tours::{Objective, Tours};

/// Audits every tour in a text, in any notation, as the command `destrier audit` does.
///
/// ```
/// let audits = destrier::audit("1 4 7\n6 . 2\n3 8 5")?;
/// assert!(audits[0].valid);
/// assert_eq!((audits[0].kind, audits[0].turns), (destrier::Kind::Closed, Some(8)));
///
/// let audits = destrier::audit("a1 b3 c1 c2")?;
/// assert!(audits[0].problems[0].text.contains("c1 to c2"));
/// # Ok::<(), destrier::Error>(())
/// ```
///
/// # Errors
/// If the text cannot be read as a tour at all. A tour with faults is no error: its audit lists
/// them.
pub fn audit(text: &str) -> Result<Vec<Audit>, Error> {
    Ok(FileAudit::of(&text.into(), &Hints::default(), &[], &Budget::unlimited())?.audits)
}

/// The best known turns and crossings of a size. They are remembered, since looking them up
/// verifies them, which takes far longer than the audit of a small tour.
fn records(size: usize) -> [Option<i64>; 2] {
    static BY_SIZE: Mutex<BTreeMap<usize, [Option<i64>; 2]>> = Mutex::new(BTreeMap::new());
    let known = lock(&BY_SIZE).get(&size).copied();
    let look_up = || [Objective::Turns, Objective::Crossings].map(|it| best_known(size, it));
    let best = known.unwrap_or_else(look_up);
    lock(&BY_SIZE).insert(size, best);
    best
}

fn beside_records(tours: &[Examined]) -> Vec<Audit> {
    let mut audits: Vec<Audit> = tours.iter().map(Audit::of).collect();
    for audit in &mut audits {
        let (is_full_square, size) = (audit.turns_minus_8n.is_some(), audit.width as usize);
        if is_full_square && audit.kind == Kind::Closed && audit.leaper == Leaper::KNIGHT {
            [audit.best_known_turns, audit.best_known_crossings] = records(size);
        }
    }
    audits
}

/// The audits of all the tours of a file. A file of one tour is shown as that tour's audit.
pub struct FileAudit {
    tours: Vec<Examined>,
    pub audits: Vec<Audit>,
}

impl FileAudit {
    /// The assertions are tested of every tour.
    pub fn of(
        source: &Source,
        hints: &Hints,
        asserted: &[Assertion],
        budget: &Budget,
    ) -> Result<Self> {
        let tours = examine_source(source, hints, asserted, budget)?;
        Ok(Self { audits: beside_records(&tours), tours })
    }

    pub fn is_valid(&self) -> bool {
        self.audits.iter().all(|audit| audit.valid)
    }

    /// Adds the tours to a certificate folder, which keeps its best witness of each problem and all
    /// its other claims. Returns whether every witness was better than any that it had.
    pub fn save(&self, folder: &Path, budget: &Budget) -> Result<bool> {
        let mut problems = Vec::new();
        for (problem, _) in self.tours.iter().flat_map(witnessed) {
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        let store = Store::open(BestWitnesses { problems }, Some(folder), budget)?;
        store.adopt_saved(budget);
        let mut are_all_kept = true;
        for tour in &self.tours {
            let cover = tour.cover()?;
            for (problem, value) in witnessed(tour) {
                budget.check()?;
                let witness = Claim::Witness(Witness::of_cover(&problem, value, &cover));
                are_all_kept &= store.add(witness, budget).context("cannot save the tour")?.is_kept;
            }
        }
        store.save().map(|()| are_all_kept)
    }
}

/// The problems that a tour is saved as a solution of, with its values: that of turns, and that of
/// crossings if anything was asserted of those.
fn witnessed(Examined { reading, verdict, .. }: &Examined) -> Vec<(Problem, i64)> {
    let Some(counts) = &verdict.counts else { return Vec::new() };
    let shape = match verdict.kind {
        Kind::Closed => Shape::Closed,
        Kind::Open => Shape::Open,
        Kind::TwoFactor | Kind::Broken => Shape::TwoFactor,
    };
    let tours = Tours { leaper: reading.leaper, shape, ..Tours::on(reading.board.clone()) };
    let mut solved = vec![(tours.problem(Objective::Turns), counts.turns as i64)];
    if reading.assertions.iter().any(|stated| matches!(stated.assertion, Assertion::Crossings(_))) {
        solved.push((tours.problem(Objective::Crossings), counts.crossings as i64));
    }
    solved
}

/// Keeps the cheapest witness of each of these problems, and leaves every other claim alone.
struct BestWitnesses {
    problems: Vec<Problem>,
}

impl Policy for BestWitnesses {
    type Claim = Claim;
    const SHARES_FOLDER: bool = true;

    fn admits(&self, claim: &Claim) -> bool {
        claim.witness().is_some() && self.problems.contains(claim.problem())
    }

    fn is_as_good(&self, one: &Checked<Claim>, other: &Checked<Claim>) -> bool {
        let both = one.claim.witness().zip(other.claim.witness());
        both.is_some_and(|(one, other)| one.problem == other.problem && one.value <= other.value)
    }
}

impl Serialize for FileAudit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Several<'a> {
            valid: bool,
            tours: &'a [Audit],
        }
        match &self.audits[..] {
            [only] => only.serialize(serializer),
            tours => Several { valid: self.is_valid(), tours }.serialize(serializer),
        }
    }
}

impl fmt::Display for FileAudit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.audits[..] {
            return only.fmt(out);
        }
        for (number, audit) in (1..).zip(&self.audits) {
            writeln!(out, "tour {number}\n{audit}\n")?;
        }
        let valid = self.audits.iter().filter(|audit| audit.valid).count();
        write!(out, "{valid} of {} tours are valid", self.audits.len())
    }
}
