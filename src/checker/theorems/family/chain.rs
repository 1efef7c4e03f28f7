//! How many members of a family must be walked. A larger member is a smaller one with more copies
//! of one block, and a block only pairs up the paths that enter it. Once a stack of blocks pairs them
//! as a shorter stack did, nothing new can happen. The letters are those of `models/families.md`,
//! sections 3 to 5.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::checker::geometry::{Cell, each_code, opposite};
use crate::checker::theorems::family::member::{Family, Member, Slope};
use crate::checker::watch::Watch;

/// The most blocks that are glued in search of a repeated pairing.
const MOST_BLOCKS: isize = 5000;

/// The name of an edge across a level, from its lower end: track, depth, distance below, code.
type Port = (u8, isize, isize, usize);

/// Of 2p ends, the first p are the lower ports and the rest the upper. Each holds its partner.
type Pairing = Vec<usize>;

/// The last t such that, if members 0 to t are tours, all are. The seams must match.
/// It is also `None` if the check is stopped.
pub(crate) fn last_needed(family: &Family, watch: &Watch) -> Option<isize> {
    let slope = family.slope?;
    let margin = 2 * (family.band.max(family.size - family.band - family.period) + 2);
    let level = margin + 4 * family.core_depth;
    // The first member with m >= 2M + 2R.
    let first = (0..=2 * level).find(|t| family.size + family.period * t > 2 * level)?;
    let mut last = 0;
    for t in [first, first + 1] {
        let frame = Frame { member: family.member(t + 2), slope, watch };
        let block = frame.pairing(level, level + 2 * family.period)?;
        last = last.max(t + 2 * first_repeat(&block)?);
    }
    Some(last)
}

/// The cells of one member that are outside its straight core, each with a height. A line across
/// the core counts as one edge. This is the graph Γ.
struct Frame<'a> {
    member: Member<'a>,
    slope: Slope,
    watch: &'a Watch<'a>,
}

impl Frame<'_> {
    /// The track, depth and height of a frame cell.
    fn place(&self, cell: Cell) -> (u8, isize, isize) {
        let (x, y) = if self.slope == Slope::Steep { (cell.0, cell.1) } else { (cell.1, cell.0) };
        let (m, depth) = (self.member.size - 1, self.member.family.core_depth);
        let (half, from_middle) = (u8::from(2 * x > m), (2 * x - m).abs());
        if x < depth {
            (0, x, y)
        } else if x > m - depth {
            (1, m - x, y)
        } else if y < depth {
            (2 + half, y, m - from_middle)
        } else {
            (4 + half, m - y, from_middle)
        }
    }

    fn height(&self, cell: Cell) -> isize {
        self.place(cell).2
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let (size, depth) = (self.member.size, self.member.family.core_depth);
        (0..size).flat_map(move |y| {
            let gap = if (depth..size - depth).contains(&y) { depth..size - depth } else { 0..0 };
            (0..gap.start).chain(gap.end..size).map(move |x| Cell(x, y))
        })
    }

    /// The edges across a level in order of name, each as its lower end and its code there.
    fn ports(&self, level: isize) -> Option<BTreeMap<Port, (Cell, usize)>> {
        let mut ports = BTreeMap::new();
        for cell in self.cells() {
            self.watch.spend(1).ok()?;
            let (track, depth, height) = self.place(cell);
            for code in each_code(self.member.word(cell)) {
                if height < level && self.height(self.member.edge(cell, code).0) >= level {
                    ports.insert((track, depth, level - height, code), (cell, code));
                }
            }
        }
        Some(ports)
    }

    /// How the paths between two levels pair their ports. By Lemma 3 it is never `None`.
    fn pairing(&self, low: isize, high: isize) -> Option<Pairing> {
        let (lower, upper) = (self.ports(low)?, self.ports(high)?);
        if !lower.keys().eq(upper.keys()) {
            return None;
        }
        // Each port as the directed edge by which a path leaves the block there.
        let downward = |&(cell, code): &(Cell, usize)| self.reversed(cell, code);
        let exits: Vec<_> = lower.values().map(downward).chain(upper.values().copied()).collect();
        let number: HashMap<_, _> = exits.iter().copied().zip(0..).collect();
        let partner = |&(cell, code): &(Cell, usize)| {
            let (mut cell, mut code) = self.reversed(cell, code);
            loop {
                self.watch.spend(1).ok()?;
                let next = self.member.edge(cell, code).0;
                if !(low..high).contains(&self.height(next)) {
                    return number.get(&(cell, code)).copied();
                }
                (cell, code) = (next, self.member.onward(next, code));
            }
        };
        exits.iter().map(partner).collect()
    }

    fn reversed(&self, cell: Cell, code: usize) -> (Cell, usize) {
        (self.member.edge(cell, code).0, opposite(code))
    }
}

/// The least number of blocks whose stack has the pairing of a shorter stack.
fn first_repeat(block: &Pairing) -> Option<isize> {
    let ports = block.len() / 2;
    let mut power: Pairing = (ports..2 * ports).chain(0..ports).collect();
    let mut seen = BTreeSet::new();
    (1..=MOST_BLOCKS).find(|_| {
        let next = glue(&power, block);
        seen.insert(std::mem::replace(&mut power, next));
        seen.contains(&power)
    })
}

/// The pairing of one slab below another. Cycles that this closes are left for the walks to find.
fn glue(below: &Pairing, above: &Pairing) -> Pairing {
    let ports = below.len() / 2;
    let partner = |start: usize| {
        let (mut end, mut is_below) = (start, start < ports);
        loop {
            end = if is_below { below[end] } else { above[end] };
            if is_below == (end < ports) {
                return end;
            }
            end = if is_below { end - ports } else { end + ports };
            is_below = !is_below;
        }
    };
    (0..2 * ports).map(partner).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rotation_of_three_strands_repeats_after_three_blocks() {
        assert_eq!(first_repeat(&vec![4, 5, 3, 2, 0, 1]), Some(3));
    }

    #[test]
    fn a_block_that_turns_strands_back_settles_after_one() {
        // Lower 0 and 1 are joined, lower 2 goes to upper 0, and upper 1 and 2 are joined.
        let block = vec![1, 0, 3, 2, 5, 4];
        assert_eq!(glue(&block, &block), block);
        assert_eq!(first_repeat(&block), Some(2));
    }
}
