//! A walk as an OEIS b-file, and as a certificate. A summary keeps no labels, so each walks again.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Numbering, Summary, Walk};
use crate::board::Leaper;
use crate::checker::Statement;
use crate::engine::budget::Budget;
use crate::engine::store::{Checked, Policy, Store};

const MAX_CERTIFIED_STEPS: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Sequence {
    /// The labels, in the order of their first visits
    #[default]
    Walk,
    /// The label of each trap
    Traps,
    /// The length of each stride
    Strides,
}

impl Sequence {
    /// One line per term: its index from 1, a space, and the term.
    pub fn write_b_file(
        self,
        out: &mut dyn Write,
        summary: &Summary,
        budget: &Budget,
    ) -> Result<()> {
        budget.check()?;
        let (mut index, mut digits) = (0_u64, itoa::Buffer::new());
        let mut write = |term: u64| {
            index += 1;
            for (number, end) in [(index, b" "), (term, b"\n")] {
                out.write_all(digits.format(number).as_bytes())?;
                out.write_all(end)?;
            }
            Ok(())
        };
        match self {
            Self::Walk => summary.walk.replay(budget, |visit| write(visit.label)),
            Self::Traps => summary.record.traps.iter().copied().try_for_each(write),
            Self::Strides => summary.record.strides.iter().copied().try_for_each(write),
        }
    }
}

/// The claim that `docs/formats/walks.md` defines.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
enum WalkClaim {
    GreedyWalk {
        leaper: Leaper,
        numbering: Numbering,
        start: u64,
        traps: Option<u64>,
        terms: Vec<u64>,
    },
}

/// Keeps every different walk, beside whatever else the folder holds.
struct EveryWalk;

impl Policy for EveryWalk {
    type Claim = WalkClaim;

    const SHARES_FOLDER: bool = true;

    fn admits(&self, _claim: &WalkClaim) -> bool {
        true
    }

    fn is_as_good(&self, one: &Checked<WalkClaim>, other: &Checked<WalkClaim>) -> bool {
        one.claim == other.claim
    }
}

impl Summary {
    /// Has the checker replay the walk, and adds it to the certificate in `folder`, if one is given.
    pub fn certify(&self, folder: Option<&Path>, budget: &Budget) -> Result<Statement> {
        let steps = self.record.visited - 1;
        ensure!(
            steps <= MAX_CERTIFIED_STEPS,
            "{steps} steps are past the limit of 10^7 for a certificate; write a b-file"
        );
        let mut terms = Vec::new();
        self.walk.replay(budget, |visit| {
            terms.push(visit.label);
            Ok(())
        })?;
        let Walk { leaper, numbering, start, traps, .. } = self.walk;
        let store = Store::open(EveryWalk, folder, budget)?;
        store.adopt_saved(budget);
        let accepted =
            store.offer(WalkClaim::GreedyWalk { leaper, numbering, start, traps, terms }, budget);
        Ok(accepted.context("cannot certify the walk")?.checked.statement.clone())
    }
}
