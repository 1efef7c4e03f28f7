//! The numbers by which the page shades the cells where a tour loses turns: their [`Slack`].

use anyhow::Result;
use serde::Serialize;

use crate::board::{Bands, Cover};
use crate::engine::budget::Budget;
use crate::topics::bounds::Slack;

/// The cells that have any slack, in units of 1 / `scale` of a turn.
#[derive(Serialize)]
pub struct SlackCells {
    scale: i64,
    corner: i32,
    cells: Vec<(i32, i32, u64)>,
}

impl SlackCells {
    pub fn of(cover: &Cover, budget: &Budget) -> Result<Self> {
        let Slack { scale, corner, cells, .. } = Slack::of(cover, budget)?;
        let cells = cells.into_iter().filter(|&(_, slack)| slack > 0);
        let cells = cells.map(|(cell, slack)| (cell.x, cell.y, slack)).collect();
        Ok(Self { scale, corner, cells })
    }
}

/// The slack of every member of a family, from that of the first few.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FamilySlack {
    slacks: Vec<SlackCells>,
    /// For each band of the last member, the first column from which its slack repeats.
    slack_starts: Vec<usize>,
}

impl FamilySlack {
    /// Weights vary with position only near the sides. So slack repeats with the moves as soon as a
    /// whole copy of each band lies clear of the corner squares.
    pub fn of(base: &Cover, bands: &Bands, budget: &Budget) -> Result<Self> {
        let mut slacks = Vec::new();
        loop {
            let member = bands.repeat(base, slacks.len())?;
            let slack = SlackCells::of(&member, budget)?;
            let (size, corner) = (member.board().width() as usize, slack.corner as usize);
            let added = bands.width * slacks.len();
            slacks.push(slack);
            let clear_copy = |(place, start): (usize, &usize)| {
                let start = start + place * added;
                let (first, end) = (start.max(corner), start + added + bands.width);
                (first + bands.width <= end.min(size - corner)).then_some(first)
            };
            if let Some(slack_starts) = bands.starts.iter().enumerate().map(clear_copy).collect() {
                return Ok(Self { slacks, slack_starts });
            }
        }
    }
}
