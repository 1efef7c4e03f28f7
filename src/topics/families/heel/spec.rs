//! Which heels to search among, and how one is found or read back from its certificate.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Direction, HeelEncoding, Side, Strip};
use crate::board::{Leaper, Pattern};
use crate::checker::Statement;
use crate::engine::budget::Budget;
use crate::engine::store::{self, Claim};
use crate::engine::{Options, Outcome, search};
use crate::topics::tours::Objective;

const LONGEST_SIDE: u32 = 200;
const STANDARD: &str = "a knight's heel at the bottom, in the direction 26";

/// Which of the lines of the interior a heel may join. Users know it as the heel's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Joining {
    /// The lines and the walls of the 2 x 2 formation's heel (period 8, depth 4)
    Boxed,
    /// Lines 4 to 7 are joined to lines 8 to 11 in any order (period a multiple of 8)
    Lanes,
    /// Any lines
    Free,
}

/// As JSON, these are the keys of the certificate's problem.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heels {
    #[serde(rename = "rule")]
    pub joining: Joining,
    pub period: u32,
    pub depth: u32,
    pub objective: Objective,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaper: Leaper,
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: Direction,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Side,
}

fn is_default<T: Default + PartialEq>(setting: &T) -> bool {
    *setting == T::default()
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Stated {
    Heel(Heels),
}

/// What `solve heel` adds to its outcome: the pattern, for a reader. A program has the certificate.
#[derive(Clone, Debug, Serialize)]
pub struct HeelRows {
    #[serde(skip)]
    rows: Vec<String>,
}

impl HeelRows {
    pub fn added_to(outcome: Outcome) -> Outcome<Self> {
        let rows = outcome.witness.as_ref().and_then(store::Witness::answer).unwrap_or_default();
        outcome.map(|()| Self { rows })
    }
}

impl fmt::Display for HeelRows {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.iter().try_for_each(|row| writeln!(out, "  {row}"))
    }
}

/// A heel from a certificate, which the checker has verified.
pub struct SavedHeel {
    pub heels: Heels,
    pub pattern: Pattern,
    pub statement: Statement,
}

impl SavedHeel {
    /// `None` if the path leads to no certificate with a heel in it.
    pub fn find(path: &Path) -> Result<Option<Self>> {
        let Ok(folder) = store::locate(path) else { return Ok(None) };
        for claim in store::read_claims::<Claim>(&folder)? {
            if let (Some(witness), Some(Stated::Heel(heels))) =
                (claim.witness(), claim.problem().read())
            {
                // A heel is quick to verify, and a search with no time must still report on it.
                let statement = store::verify(&claim, None, &Budget::unlimited())?;
                let pattern = witness.answer().context("its answer is no pattern")?;
                return Ok(Some(Self { heels, pattern, statement }));
            }
        }
        Ok(None)
    }
}

/// The heel in a certificate folder, to be laid at the bottom of a frame.
pub fn read_heel(path: &Path) -> Result<Pattern> {
    let read = || {
        let saved =
            SavedHeel::find(&store::locate(path)?)?.context("its certificate holds no heel")?;
        ensure!(saved.heels.is_standard(), "a frame takes only {STANDARD}");
        Ok(saved.pattern)
    };
    read().with_context(|| {
        format!(
            "cannot read a heel, as `destrier solve heel -o` saves one, from {}",
            path.display()
        )
    })
}

impl Heels {
    pub const DEFAULT_PERIOD: u32 = 8;
    pub const DEFAULT_DEPTH: u32 = 4;

    pub fn solve(self, options: &Options, budget: &Budget) -> Result<Outcome<HeelRows>> {
        search::solve(&HeelEncoding::new(self)?, options, budget).map(HeelRows::added_to)
    }

    /// Whether it lies as the published heels do, whose lines have numbers.
    fn is_standard(self) -> bool {
        is_default(&(self.leaper, self.direction, self.side))
    }

    /// Where these heels lie, unless the settings make no sense together.
    pub fn strip(self) -> Result<Strip> {
        let Self { joining, period, depth, objective, leaper, direction, side } = self;
        for (name, value) in [("period", period), ("depth", depth)] {
            ensure!(
                (1..=LONGEST_SIDE).contains(&value),
                "the {name} must be from 1 to {LONGEST_SIDE}, not {value}"
            );
        }
        ensure!(
            joining == Joining::Free || self.is_standard(),
            "the rules boxed and lanes are for {STANDARD}; try free"
        );
        ensure!(objective != Objective::None, "a heel's objective is turns or crossings");
        ensure!(
            joining != Joining::Lanes || period % 8 == 0,
            "the rule lanes needs a period that is a multiple of 8, not {period}"
        );
        ensure!(
            joining != Joining::Boxed || (period, depth) == (8, 4),
            "the rule boxed exists at period 8 and depth 4 only; try lanes or free"
        );
        Strip::new(leaper, direction, side, period as i32, depth as i32)
    }
}

impl Joining {
    /// Whether a path may join the lines x + 2y = `one` and x + 2y = `other`.
    pub(super) fn joins(self, one: i32, other: i32) -> bool {
        let (low, high) = (one.min(other), one.max(other));
        let lane = low.rem_euclid(8);
        match self {
            Self::Boxed => matches!((lane, high - low), (4 | 6, 5) | (5 | 7, 3)),
            Self::Lanes => lane >= 4 && (8..12).contains(&(lane + high - low)),
            Self::Free => true,
        }
    }

    /// The least sideways shift that maps these heels to themselves.
    pub(super) const fn stride(self) -> usize {
        if matches!(self, Self::Free) { 1 } else { 8 }
    }
}
