//! A side of the board, row by row: Lemma 5.
//!
//! The side is the left one, so x is the depth. Its **strip** is the moves with an end at depth
//! 0 or 1. The **state** of a row of squares is the set of strip moves that pass through it, and is
//! given in the coordinates of row 0. Shares are in halves of a crossing.

use std::collections::HashMap;

use crate::checker::fault::{Result, require};
use crate::checker::geometry::{Cell, Leaper};
use crate::checker::theorems::tiles::tile::{Quarter, Tile, square_of};
use crate::checker::watch::Watch;

/// The rows at each end of a side that it shares with the next side.
const CORNER_ROWS: isize = 3;

/// Bit i is set if move i of the strip is used.
type State = usize;

pub(super) struct Strip {
    /// The moves through row 0, each from its lower end, by that end's y and x and then by code.
    moves: Vec<Tile>,
}

impl Strip {
    pub(super) fn new(knight: &Leaper) -> Result<Self> {
        let mut moves = Vec::new();
        // No move from further away has a quarter beside the edges that `is_strong` looks at.
        for from in [-1, 0].into_iter().flat_map(|y| (0..=4).map(move |x| Cell(x, y))) {
            for tile in (0..8).map(|code| Tile::new(from, knight.step(code))) {
                let to = tile.ends[1];
                if to.0 < 0 || to.1 < 1 {
                    continue;
                }
                let is_in_strip = from.0.min(to.0) <= 1;
                let is_too_deep = |it: &Quarter| square_of(*it).0 >= CORNER_ROWS;
                require!(
                    if is_in_strip {
                        !tile.quarters.iter().any(is_too_deep)
                    } else {
                        current(&tile) == 0
                    },
                    "the move from {from} to {to} is on the wrong side of the strip's edge"
                );
                moves.extend(is_in_strip.then_some(tile));
            }
        }
        Ok(Self { moves })
    }

    /// The least that the shares of a whole side can add up to, less 2 for each row outside the
    /// corners, and 2 more for each of those that is strong.
    pub(super) fn least_surplus(&self, potential: &[i32], watch: &Watch) -> Result<i64> {
        let count = 1 << self.moves.len();
        require!(potential.len() == count, "the potential needs {count} numbers");
        let potential = |state: State| i64::from(potential[state]);
        let surplus: Vec<i64> = (0..count)
            .map(|state| self.share(state, CORNER_ROWS) - 2 - 2 * i64::from(self.is_strong(state)))
            .collect();
        let arcs = self.arcs(watch)?;
        for &(below, above) in &arcs {
            require!(
                potential(above) <= potential(below) + surplus[below],
                "the potential rises too far from state {below} to state {above}"
            );
        }

        let corner = self.corner_shares(&arcs, watch)?;
        let mut lowest = i64::MAX;
        for (state, share) in (0..count).filter_map(|state| Some((state, corner[state]?))) {
            require!(
                potential(state) <= share,
                "the potential of state {state} is above the {share} that a corner gives it"
            );
            // Seen from the far corner, the last row before it has the mirror image of its state.
            let last = self.mirrored(state);
            lowest = lowest.min(potential(last) + surplus[last] + share);
        }
        Ok(lowest)
    }

    fn used(&self, state: State) -> impl Iterator<Item = &Tile> {
        self.moves.iter().enumerate().filter(move |(bit, _)| state >> bit & 1 == 1).map(|it| it.1)
    }

    /// Each quarter of row 0 that two of the moves share, with the number that those two share in all.
    fn overlaps(&self, state: State) -> Vec<(Quarter, usize)> {
        let mut overlaps = Vec::new();
        for (place, tile) in self.used(state).enumerate() {
            for shared in self.used(state).take(place).map(|other| tile.shared(other)) {
                let in_row = shared.iter().filter(|&&quarter| square_of(quarter).1 == 0);
                overlaps.extend(in_row.map(|&quarter| (quarter, shared.len())));
            }
        }
        overlaps
    }

    /// The share of the row that is this far from the corner. Quarters past the board's diagonal
    /// belong to the next side.
    fn share(&self, state: State, row: isize) -> i64 {
        let own = self.overlaps(state).into_iter().filter(|(Cell(x, y), _)| *x < y + 4 * row);
        own.map(|(_, shared)| if shared == 1 { 2 } else { 1 }).sum()
    }

    fn is_strong(&self, state: State) -> bool {
        let is_inner_double =
            |&(quarter, shared): &(Quarter, usize)| shared == 2 && square_of(quarter).0 >= 1;
        self.used(state).map(current).sum::<i64>().rem_euclid(3) != 1
            || self.overlaps(state).iter().any(is_inner_double)
    }

    fn mirrored(&self, state: State) -> State {
        let has_image = |tile: &Tile| {
            self.used(state).any(|it| it.joins(tile.ends.map(|Cell(x, y)| Cell(x, 1 - y))))
        };
        self.moves.iter().enumerate().map(|(bit, tile)| usize::from(has_image(tile)) << bit).sum()
    }

    /// What a state has at the line of cells y = `line`, which is 0 or 1: the number of moves that
    /// end at each depth, and the set of those that pass over, each by the depths of its ends.
    fn at_line(&self, state: State, line: isize) -> ([usize; 4], u16) {
        let (mut degrees, mut passing) = ([0; 4], 0);
        for tile in self.used(state) {
            match tile.ends.iter().find(|end| end.1 == line) {
                Some(end) => degrees[end.0.cast_unsigned()] += 1,
                None => passing |= 1 << (4 * tile.ends[0].0 + tile.ends[1].0),
            }
        }
        (degrees, passing)
    }

    /// The states that a row and the one above it can have together. Every move of a cell of depth 0
    /// or 1 is in the strip, so that cell has exactly two. A deeper cell has at most two.
    fn arcs(&self, watch: &Watch) -> Result<Vec<(State, State)>> {
        let states = 0..1 << self.moves.len();
        let mut by_passing: HashMap<u16, Vec<_>> = HashMap::new();
        for above in states.clone() {
            let (degrees, passing) = self.at_line(above, 0);
            by_passing.entry(passing).or_default().push((above, degrees));
        }
        let mut arcs = Vec::new();
        for below in states {
            let (degrees, passing) = self.at_line(below, 1);
            for (above, more) in &by_passing[&passing] {
                watch.spend(1)?;
                let total = |depth: usize| degrees[depth] + more[depth];
                if total(0) == 2 && total(1) == 2 && total(2) <= 2 && total(3) <= 2 {
                    arcs.push((below, *above));
                }
            }
        }
        Ok(arcs)
    }

    /// For each state that the first row past a corner can have, the least share of the rows before it.
    fn corner_shares(&self, arcs: &[(State, State)], watch: &Watch) -> Result<Vec<Option<i64>>> {
        // Row -1 is off the board, and has no moves.
        let mut least = vec![None; 1 << self.moves.len()];
        least[0] = Some(0);
        for row in -1..CORNER_ROWS {
            watch.ask()?;
            let with_row =
                |(state, sum): (State, &Option<i64>)| Some((*sum)? + self.share(state, row));
            let sums: Vec<Option<i64>> = least.iter().enumerate().map(with_row).collect();
            least.fill(None);
            for &(below, above) in arcs {
                least[above] = least[above].into_iter().chain(sums[below]).min();
            }
        }
        Ok(least)
    }
}

/// A tile's quarters beside the edge (0, 0)-(0, 1), less those beside the edge (1, 0)-(1, 1).
fn current(tile: &Tile) -> i64 {
    let sign = |quarter: &Quarter| match quarter {
        Cell(1, 2) => 1,
        Cell(3 | 5, 2) => -1,
        _ => 0,
    };
    tile.quarters.iter().map(sign).sum()
}
