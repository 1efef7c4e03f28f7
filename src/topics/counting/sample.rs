//! Exactly uniform samples: a number is drawn below the count, and turned into its tour.

use anyhow::{Result, ensure};
use fastrand::Rng;
use num_bigint::BigUint;
use serde::Serialize;

use super::sweep::{TooWide, Work};
use super::unlisted::Question;
use super::{CONVENTION, Receiver, Selection, classes};
use crate::engine::Options;
use crate::engine::budget::{Budget, Limit};
use crate::topics::tours::Objective;

/// What is known of a sample.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many tours were drawn.
    pub sampled: usize,
    /// How many tours they were drawn from.
    pub count: Option<String>,
    seed: u32,
    convention: &'static str,
    /// The limit that came before all were drawn, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
}

/// Every number below `bound` is as likely: random bits are drawn until they make one.
fn below(bound: &BigUint, random: &mut Rng) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let bits = BigUint::new((0..words).map(|_| random.u32(..)).collect());
        let number = bits >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// Draws `wanted` tours independently, so one may come twice. There are none if no tour is selected.
pub fn sample(
    selection: &Selection,
    wanted: usize,
    options: &Options,
    budget: &Budget,
    receive: Receiver,
) -> Result<Sample> {
    let (work, mut random) = (Work::new(options, budget), Rng::with_seed(options.seed.into()));
    let (mut sampled, mut count) = (0, None);
    let mut draw = || -> Result<()> {
        // The best tours are few, but those within a limit may be far too many for the solver.
        let numbered = match selection.numbered(selection.optimal != Objective::None, &work) {
            Err(error) if error.is::<TooWide>() && selection.is_measured() => {
                let (question, found) = Question::solve(selection, |_, _| false, options, budget)?;
                budget.check()?;
                ensure!(found.is_complete, "the solver could not list all these tours");
                let members = |class| classes::members(class, &question.group);
                let all: Vec<_> = found.classes.iter().flat_map(members).collect();
                count = Some(all.len().to_string());
                while sampled < wanted && !all.is_empty() {
                    budget.check()?;
                    receive(&all[random.u64(..all.len() as u64) as usize])?;
                    sampled += 1;
                }
                return Ok(());
            }
            numbered => numbered?,
        };
        let total = numbered.count();
        count = Some(total.to_string());
        while sampled < wanted && total != BigUint::ZERO {
            let numbers =
                (0..numbered.batch().min(wanted - sampled)).map(|_| below(&total, &mut random));
            for tour in numbered.tours(numbers, &work)? {
                budget.check()?;
                receive(&tour)?;
                sampled += 1;
            }
        }
        Ok(())
    };
    let stopped = match draw() {
        Err(error) if error.is::<TooWide>() => return Err(error),
        drawn => budget.absorb(drawn)?.map_or_else(|| budget.reached(), |()| None),
    };
    Ok(Sample { sampled, count, seed: options.seed, convention: CONVENTION, stopped })
}
