//! Where a tour loses turns. A cell's slack is what its turn and its two weights add up to, above its
//! floor. The weights cancel, so the slacks add up to the turns by which the tour misses the bound.

use anyhow::Result;

use super::claim::{AllSizesClaim, CornerPotential, Weights, only_claim};
use crate::board::{Board, Cell, Cover, Leaper, opposite};
use crate::engine::budget::Budget;
use crate::render::Shading;

const CERTIFICATES: [&str; 2] = [
    include_str!("../../../proofs/bounds/8n-28/certificate.json"),
    include_str!("../../../proofs/bounds/8n-24/certificate.json"),
];

/// Scale times turns is `base` plus all the cells' slack.
pub struct Slack {
    pub scale: i64,
    /// The width of the corner squares, which have weights of their own.
    pub corner: i32,
    base: i64,
    pub cells: Vec<(Cell, u64)>,
}

impl Slack {
    /// Under whichever built-in potential gives this board the best bound. With no weights at all,
    /// as for another leaper, a cell's slack is a turn that it could have avoided. No cell may have
    /// more than two moves.
    pub fn of(cover: &Cover, budget: &Budget) -> Result<Self> {
        let mut best = Self::under(cover, &CornerPotential::zero(), budget)?;
        for potential in CornerPotential::built_in()? {
            if cover.leaper() == Leaper::KNIGHT && potential.fits(cover.board()) {
                let slack = Self::under(cover, &potential, budget)?;
                if slack.base * best.scale > best.base * slack.scale {
                    best = slack;
                }
            }
        }
        Ok(best)
    }

    fn under(cover: &Cover, potential: &CornerPotential, budget: &Budget) -> Result<Self> {
        let (board, scale) = (cover.board(), potential.scale);
        let mut slack = Self { scale, corner: potential.size, base: 0, cells: Vec::new() };
        for cell in board.cells() {
            budget.check()?;
            let used = cover.bits(cell);
            let moves: Vec<(u8, i64)> = (board.neighbours(cover.leaper(), cell))
                .map(|(code, end)| (code, potential.weight(board, cell, end)))
                .collect();
            let own = moves.iter().filter(|(code, _)| used >> code & 1 == 1);
            let (mut floor, mut charge) = (i64::MAX, own.map(|(_, weight)| weight).sum());
            for (place, &(code, weight)) in moves.iter().enumerate() {
                for &(other, other_weight) in &moves[..place] {
                    let pair = weight + other_weight + scale * i64::from(code != opposite(other));
                    floor = floor.min(pair);
                    if used == 1 << code | 1 << other {
                        charge = pair;
                    }
                }
            }
            // The end of an open tour has no floor to compare with: all of its charge is base.
            let floor = if used.count_ones() == 2 { floor } else { charge };
            slack.base += floor;
            slack.cells.push((cell, (charge - floor) as u64));
        }
        Ok(slack)
    }

    /// As in "Turns: floors 167.2 + slack 4.8".
    pub fn caption(&self) -> String {
        let total: u64 = self.cells.iter().map(|(_, slack)| slack).sum();
        format!(
            "Turns: floors {} + slack {}",
            self.in_turns(self.base),
            self.in_turns(total as i64)
        )
    }

    pub fn shading(&self) -> Shading {
        Shading::new("slack", self.cells.iter().copied(), |slack| self.in_turns(slack as i64))
    }

    fn in_turns(&self, amount: i64) -> String {
        ((amount as f64 * 1000.0 / self.scale as f64).round() / 1000.0).to_string()
    }
}

impl CornerPotential {
    /// The potentials for 8n - 28 and 8n - 24.
    pub fn built_in() -> Result<[Self; 2]> {
        let [plain, sharp] = CERTIFICATES.map(|certificate| {
            let (AllSizesClaim::ByPotential(Weights { potential, .. })
            | AllSizesClaim::ByField { potential, .. }) = only_claim(certificate)?;
            anyhow::Ok(potential)
        });
        Ok([plain?, sharp?])
    }

    /// No weights: every slack is a plain turn.
    const fn zero() -> Self {
        Self { scale: 1, size: 0, side: Vec::new(), corner: Vec::new() }
    }

    /// Whether the four corner squares fit on the board without overlapping.
    fn fits(&self, board: &Board) -> bool {
        2 * self.size <= board.width().min(board.height())
    }

    /// The weight at `from` of the move to `to`, on a board that the potential fits.
    pub fn weight(&self, board: &Board, from: Cell, to: Cell) -> i64 {
        let fold = |from: i32, to: i32, length: i32| {
            if 2 * from < length { (from, to) } else { (length - 1 - from, length - 1 - to) }
        };
        let (x, y) = (fold(from.x, to.x, board.width()), fold(from.y, to.y, board.height()));
        let sides = self.side_weight(x.0, x.1) + self.side_weight(y.0, y.1);
        if x.0.max(y.0) >= self.size {
            return sides;
        }
        sides + self.corner_weight(Cell::new(x.0, y.0), Cell::new(x.1, y.1))
    }
}
