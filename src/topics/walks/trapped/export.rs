//! A walk as an OEIS b-file, and as a certificate.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Numbering, Summary, Walk};
use crate::checker::{self, Statement, greedy};
use crate::engine::budget::Budget;
use crate::engine::store::Folder;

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
    pub fn write_b_file(self, out: &mut dyn Write, walk: &Walk, summary: &Summary) -> Result<()> {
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
            Self::Walk => walk.run(|visit| write(visit.label)).map(drop),
            Self::Traps => summary.traps.iter().copied().try_for_each(write),
            Self::Strides => summary.strides.iter().copied().try_for_each(write),
        }
    }
}

impl Walk {
    /// This walk in the checker's terms.
    pub fn rule(&self) -> greedy::Rule {
        let numbering = match self.numbering {
            Numbering::Spiral => greedy::Numbering::Spiral,
            Numbering::Quadrant => greedy::Numbering::Quadrant,
        };
        greedy::Rule { leaper: self.leaper.into(), numbering, start: self.start, traps: self.traps }
    }
}

/// Has the checker replay the walk, and adds it to the claims of a certificate folder if one is given.
pub(crate) fn certify(walk: &Walk, summary: &Summary, folder: Option<&Path>) -> Result<Statement> {
    let steps = summary.visited - 1;
    ensure!(
        steps <= MAX_CERTIFIED_STEPS,
        "{steps} steps are past the limit of 10^7 for a certificate; write a b-file"
    );
    let mut terms = Vec::new();
    walk.run(|visit| {
        terms.push(visit.label);
        Ok(())
    })?;
    let Walk { leaper, numbering, start, traps, .. } = walk;
    let claim = json!({
        "kind": "greedy-walk", "leaper": leaper, "numbering": numbering, "start": start,
        "traps": traps, "terms": terms,
    });
    let statement = checker::verify_claim(&claim, None, &AtomicBool::new(false))
        .context("the checker rejected the walk")?;
    if let Some(path) = folder {
        let folder = Folder::open(Some(path), &Budget::unlimited())?;
        let mut claims: Vec<serde_json::Value> = crate::engine::store::read_claims(path)?;
        if !claims.contains(&claim) {
            claims.push(claim);
        }
        folder.save(&Default::default(), || Ok(claims))?;
    }
    Ok(statement)
}
