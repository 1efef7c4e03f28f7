//! What the pictures of a walk show.

use anyhow::{Result, ensure};

use super::primes::is_prime;
use super::{Summary, Walk};
use crate::render::{Leap, PlanePicture, StrideChart};

const MAX_STEPS: u64 = 1_000_000;

/// The path of a walk whose summary is known.
pub(crate) fn picture(walk: &Walk, summary: &Summary, marks_primes: bool) -> Result<PlanePicture> {
    let steps = summary.visited - 1;
    ensure!(steps <= MAX_STEPS, "{steps} steps are past the limit of 10^6 for a picture");
    let (mut leaps, mut primes) = (Vec::new(), Vec::new());
    walk.run(|visit| {
        if visit.from != visit.cell {
            leaps.push(Leap { from: visit.from, to: visit.cell, stride: visit.traps_before });
        }
        primes.extend((marks_primes && is_prime(visit.label)).then_some(visit.cell));
        Ok(())
    })?;
    Ok(PlanePicture {
        title: walk.to_string(),
        caption: caption(summary, marks_primes),
        start: walk.numbering.cell(walk.start),
        leaps,
        traps: summary.traps.iter().map(|&label| walk.numbering.cell(label)).collect(),
        primes,
    })
}

pub(crate) fn stride_chart<'a>(walk: &Walk, summary: &'a Summary) -> Result<StrideChart<'a>> {
    let count = summary.strides.len() as u64;
    ensure!(count > 0, "there is no stride to chart: the piece was not trapped within the limit");
    ensure!(count <= MAX_STEPS, "{count} strides are past the limit of 10^6 for a chart");
    let (title, caption) = (walk.to_string(), caption(summary, false));
    Ok(StrideChart { title, caption, lengths: &summary.strides })
}

fn caption(summary: &Summary, counts_primes: bool) -> String {
    let primes = if counts_primes { format!(", {} prime", summary.primes) } else { String::new() };
    let traps = match summary.traps[..] {
        [] => "not trapped so far".into(),
        [label] => format!("trapped on {label}"),
        _ => format!("{} traps", summary.traps.len()),
    };
    format!("{} squares{primes}; {traps}", summary.visited)
}
