//! The numbers by which the page shades the cells where a tour loses turns: their [`Slack`].

use anyhow::Result;
use serde::Serialize;

use crate::board::Cover;
use crate::engine::budget::Budget;
use crate::run::records::ProvedFamily;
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
    /// The first column of the last member from which its slack repeats.
    slack_band: usize,
}

impl FamilySlack {
    /// Weights vary with position only near the sides. So slack repeats with the moves as soon as a
    /// whole period of the band lies clear of the corner squares.
    pub fn of(family: &ProvedFamily, budget: &Budget) -> Result<Self> {
        let (start, period) = (family.bands.starts[0], family.bands.period());
        let mut slacks = Vec::new();
        loop {
            let member = family.bands.repeat(&family.base, slacks.len())?;
            let slack = SlackCells::of(&member, budget)?;
            let (size, corner) = (member.board().width() as usize, slack.corner as usize);
            slacks.push(slack);
            let slack_band = start.max(corner);
            let end = (start + period * slacks.len()).min(size - corner);
            if slack_band + period <= end {
                return Ok(Self { slacks, slack_band });
            }
        }
    }
}
