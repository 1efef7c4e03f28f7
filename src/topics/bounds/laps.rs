//! The exact lower bounds of `models/formula.md`. The checker does the whole search, so a claim
//! needs only the weights for the fields, and the bounds that are worth claiming.

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::WantedBound;
use super::claim::{AllSizesClaim, CornerPotential, FieldCase};
use super::tables::built_in_claim;
use crate::board::Shape;
use crate::engine::budget::Budget;
use crate::engine::store::{Checked, Claim, LapBound, Policy, Problem, Store};
use crate::engine::{Options, Outcome, Status};

/// Five turns in the interior leave a field forced only from this depth.
const FIELD_DEPTH: u8 = 17;
/// The least board on which a field is forced from that depth.
const LEAST_SIZE: u32 = 54;
/// The weights must show 8n less this, to rule out islands.
const WEIGHTS_CONSTANT: u32 = 22;
/// The turns of the best tours, less 8n, are taken to repeat within so many sizes.
const LONGEST_STEP: u8 = 120;

/// At least 8n - `constant` turns, for n = `from`, `from` + `step`, and so on.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progression {
    pub from: u32,
    pub step: u8,
    pub constant: u8,
    band: u8,
}

impl Progression {
    pub fn holds(self, size: usize) -> bool {
        size.checked_sub(self.from as usize).is_some_and(|it| it.is_multiple_of(self.step.into()))
    }

    pub fn turns_at(self, size: usize) -> i64 {
        8 * size as i64 - i64::from(self.constant)
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LapWeights {
    potential: CornerPotential,
    margin: i32,
    scale: i64,
    cases: Vec<FieldCase>,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    #[serde(rename = "all-sizes-by-laps")]
    AllSizesByLaps,
}

/// A claim `all-sizes-by-laps`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormulaClaim {
    kind: Kind,
    pub shape: Shape,
    pub bounds: Vec<Progression>,
    weights: LapWeights,
}

impl FormulaClaim {
    /// The claim that the same weights prove other bounds.
    pub fn with_bounds(&self, bounds: Vec<Progression>) -> Self {
        Self {
            kind: Kind::AllSizesByLaps,
            shape: self.shape,
            bounds,
            weights: self.weights.clone(),
        }
    }

    /// The bound for this size, and for those after it that need no further cases.
    pub fn starting_at(&self, size: usize) -> Option<Progression> {
        let bound = *self.bounds.iter().find(|it| it.holds(size))?;
        Some(Progression { from: size.try_into().ok()?, step: LONGEST_STEP, ..bound })
    }

    /// What it says of one square board, as a claim `by-laps` about the problem.
    pub fn for_board(&self, size: usize, problem: Problem) -> Option<Claim> {
        let progression = self.starting_at(size)?;
        let (bound, band, weights) =
            (progression.turns_at(size), progression.band, json!(self.weights));
        Some(Claim::ByLaps(LapBound { problem, bound, band, weights }))
    }
}

struct ByShape;

impl Policy for ByShape {
    type Claim = FormulaClaim;

    fn admits(&self, _: &FormulaClaim) -> bool {
        true
    }

    fn is_as_good(&self, one: &Checked<FormulaClaim>, other: &Checked<FormulaClaim>) -> bool {
        let (one, other) = (&one.claim, &other.claim);
        one.shape == other.shape && other.bounds.iter().all(|it| one.bounds.contains(it))
    }
}

/// Asks for a proof that the best known tours and 2-factors of all large boards have the fewest turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WantedFormula {
    /// Leaves out the closed tours, which take far longer.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub two_factor: bool,
}

impl WantedFormula {
    /// `best` gives the turns of the best known cover. It only chooses what the checker is asked.
    pub fn solve(
        self,
        best: impl Fn(usize, Shape) -> Result<i64>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Outcome> {
        let store = Store::open(ByShape, options.output.as_deref(), budget)?;
        if let Some(fault) = store.adopt_saved(budget).pop() {
            return Err(fault).context("the certificate in the output folder does not verify");
        }
        let prove = |shape: Shape| {
            let bounds = progressions(|size| Ok(8 * size as i64 - best(size, shape)?))?;
            let kept = store.kept();
            if kept.iter().any(|it| it.claim.shape == shape && it.claim.bounds == bounds) {
                return Ok(());
            }
            let weights = match kept.first() {
                Some(earlier) => earlier.claim.weights.clone(),
                None => find_weights(options, budget)?,
            };
            options.announce("checking that no lap is left".to_owned());
            let claim = FormulaClaim { kind: Kind::AllSizesByLaps, shape, bounds, weights };
            store.offer(claim, budget).map(drop)
        };
        let shapes = &[Shape::TwoFactor, Shape::Closed][..if self.two_factor { 1 } else { 2 }];
        let is_proved = budget.absorb(shapes.iter().copied().try_for_each(prove))?.is_some();
        Ok(Outcome {
            certified: is_proved,
            statements: store.kept().iter().map(|it| it.statement.clone()).collect(),
            stopped: budget.reached().filter(|_| !is_proved),
            ..Outcome::new(if is_proved { Status::Proved } else { Status::Unknown })
        })
    }
}

fn find_weights(options: &Options, budget: &Budget) -> Result<LapWeights> {
    let wanted = WantedBound { constant: WEIGHTS_CONSTANT, field_depth: Some(FIELD_DEPTH) };
    let claim =
        if options.from_scratch { wanted.find(options, budget)? } else { Some(built_in_claim()?) };
    budget.check()?;
    let Some(AllSizesClaim::ByField { scale, cases, .. }) = claim else {
        bail!("no weights for the fields were found");
    };
    let [_, potential] = CornerPotential::built_in()?;
    Ok(LapWeights { margin: i32::from(FIELD_DEPTH) - potential.size, potential, scale, cases })
}

/// Splits the even sizes from [`LEAST_SIZE`] into progressions that each have one constant, with
/// steps as short as they can be.
fn progressions(constant_at: impl Fn(usize) -> Result<i64>) -> Result<Vec<Progression>> {
    let sizes = (LEAST_SIZE..LEAST_SIZE + u32::from(LONGEST_STEP)).step_by(2);
    let with_constant = |size: u32| Ok((size, u8::try_from(constant_at(size as usize)?)?));
    let all: Vec<(u32, u8)> = sizes.map(with_constant).collect::<Result<_>>()?;
    let (mut found, mut left) = (Vec::new(), all.clone());
    for step in (2..=LONGEST_STEP).step_by(2).filter(|&it| LONGEST_STEP.is_multiple_of(it)) {
        for &(from, constant) in &all[..usize::from(step / 2)] {
            let bound = Progression { from, step, constant, band: step };
            let holds = |&(size, _): &(u32, u8)| bound.holds(size as usize);
            if all.iter().all(|it| !holds(it) || it.1 == constant) && left.iter().any(holds) {
                left.retain(|it| !holds(it));
                found.push(bound);
            }
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_split_into_the_shortest_steps() {
        let constant = |size: usize| Ok([18, 20, 18, 21, 18, 20][size / 2 % 6]);
        let found = progressions(constant).unwrap();
        let found: Vec<_> = found.iter().map(|it| (it.from, it.step, it.constant)).collect();
        assert_eq!(found, [(56, 4, 18), (54, 12, 21), (58, 12, 20), (62, 12, 20)]);
    }
}
