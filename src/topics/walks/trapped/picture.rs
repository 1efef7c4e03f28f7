//! What the two pictures of a walk show: its path, and a chart of its strides.

use anyhow::{Result, ensure};

use super::Summary;
use super::primes::is_prime;
use crate::engine::budget::Budget;
use crate::render::{Leap, PlanePicture, StrideChart};

const MAX_STEPS: u64 = 1_000_000;

impl Summary {
    pub fn picture(&self, marks_primes: bool, budget: &Budget) -> Result<PlanePicture> {
        let walk = self.walk;
        let steps = self.record.visited - 1;
        ensure!(steps <= MAX_STEPS, "{steps} steps are past the limit of 10^6 for a picture");
        let (mut leaps, mut primes) = (Vec::new(), Vec::new());
        walk.replay(budget, |visit| {
            if visit.from != visit.cell {
                leaps.push(Leap { from: visit.from, to: visit.cell, stride: visit.traps_before });
            }
            primes.extend((marks_primes && is_prime(visit.label)).then_some(visit.cell));
            Ok(())
        })?;
        Ok(PlanePicture {
            title: walk.to_string(),
            caption: self.caption(marks_primes),
            start: walk.numbering.cell(walk.start),
            leaps,
            traps: self.record.traps.iter().map(|&label| walk.numbering.cell(label)).collect(),
            primes,
        })
    }

    pub fn stride_chart(&self) -> Result<StrideChart<'_>> {
        let count = self.record.strides.len() as u64;
        ensure!(
            count > 0,
            "there is no stride to chart: the piece was not trapped within the limit"
        );
        ensure!(count <= MAX_STEPS, "{count} strides are past the limit of 10^6 for a chart");
        let (title, caption) = (self.walk.to_string(), self.caption(false));
        Ok(StrideChart { title, caption, lengths: &self.record.strides })
    }

    fn caption(&self, counts_primes: bool) -> String {
        let primes = self.record.primes.filter(|_| counts_primes);
        let primes = primes.map_or(String::new(), |count| format!(", {count} prime"));
        let traps = match self.record.traps[..] {
            [] => "not trapped so far".into(),
            [label] => format!("trapped on {label}"),
            _ => format!("{} traps", self.record.traps.len()),
        };
        format!("{} squares{primes}; {traps}", self.record.visited)
    }
}
