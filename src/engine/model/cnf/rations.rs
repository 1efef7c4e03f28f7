//! An order in which to refute a formula whose regions are nearly independent.
//!
//! A **ration** gives each region a limit on its slack. A small one leaves so little freedom that
//! it is refuted quickly, and usually for the limits of a few regions alone. That also disposes of
//! every ration that gives those regions no more. So the rations are tried from the smallest up, as
//! in MaxSAT by implicit hitting sets (Davies and Bacchus, 2011), and each starts from what the
//! solver learnt on the others. Left to itself, a solver spends most of its time on wasteful shares.

use super::Formula;

pub struct Rations<'a> {
    formula: &'a Formula,
    /// The slack of each region in the latest ration.
    latest: Vec<i64>,
    /// What the latest ration had to share out.
    total: i64,
    /// Sets of regions with limits that no solution keeps.
    refuted: Vec<Vec<(usize, i64)>>,
}

impl Formula {
    /// Leaves a single ration, which limits nothing.
    pub fn forget_regions(&mut self) {
        self.regions.clear();
    }

    /// For the newest counter.
    pub fn rations(&self) -> Rations<'_> {
        Rations {
            formula: self,
            latest: vec![0; self.regions.len()],
            total: 0,
            refuted: Vec::new(),
        }
    }
}

impl Rations<'_> {
    /// The smallest ration that is not yet refuted, as literals to assume.
    pub fn smallest(&mut self) -> Option<Vec<i32>> {
        let (_, allowance) = self.formula.total?;
        while self.total <= allowance {
            if self.share_out(0, self.total) {
                return Some((0..self.latest.len()).filter_map(|it| self.limit(it)).collect());
            }
            self.total += 1;
        }
        None
    }

    /// Notes that the latest ration is refuted, by those of its literals that `was_needed`.
    pub fn refute(&mut self, mut was_needed: impl FnMut(i32) -> bool) {
        let needed =
            (0..self.latest.len()).filter(|&it| self.limit(it).is_some_and(&mut was_needed));
        self.refuted.push(needed.map(|region| (region, self.latest[region])).collect());
    }

    /// The literal that keeps a region within the latest ration, unless it cannot pass that.
    fn limit(&self, region: usize) -> Option<i32> {
        let Formula { nodes, regions, .. } = self.formula;
        nodes[regions[region]].at_least(self.latest[region] + 1).map(|above| -above)
    }

    /// Whether the regions from `first` on can share `left` so that no refutation applies.
    fn share_out(&mut self, first: usize, left: i64) -> bool {
        let most = |region: usize| if region < first { self.latest[region] } else { left };
        let applies = |limits: &Vec<_>| limits.iter().all(|&(region, limit)| most(region) <= limit);
        !self.refuted.iter().any(applies)
            && (first == self.latest.len()
                || (0..=left).any(|share| {
                    self.latest[first] = share;
                    self.share_out(first + 1, left - share)
                }))
    }
}
