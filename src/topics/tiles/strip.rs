//! The potential on the states of a side, by shortest paths from its corner.
//!
//! The side is the left one. A state has a bit for each move that passes through the row of squares
//! from y = 0 to y = 1 and has an end at depth 0 or 1, in the order of the format.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::{overlaps, quarters, square_of};
use crate::board::{Cell, Leaper, Move};
use crate::engine::budget::Budget;

const CORNER_ROWS: i32 = 3;
/// The distance of a state that no walk has reached. It is above that of any other.
const FAR: i32 = 99;

/// A move by its lower end and its upper end.
type Rising = (Cell, Cell);

struct Strip {
    rising: Vec<Rising>,
    moves: Vec<Move>,
    /// The states of a row and of the next.
    arcs: Vec<(usize, usize)>,
}

/// The potential, and the C of the 5n - C that it proves.
pub fn best_potential(budget: &Budget) -> Result<(Vec<i32>, i32)> {
    let strip = Strip::new();
    let states = || 0..1_usize << strip.moves.len();
    let mut corner: Vec<i32> = states().map(|state| if state == 0 { 0 } else { FAR }).collect();
    for row in -1..CORNER_ROWS {
        corner =
            strip.advance(&corner, &states().map(|it| strip.share(it, row)).collect::<Vec<_>>());
    }
    let surplus =
        |state| strip.share(state, CORNER_ROWS) - 2 - 2 * i32::from(strip.is_strong(state));
    let (surplus, mut potential): (Vec<i32>, _) = (states().map(surplus).collect(), corner.clone());
    for round in 0.. {
        budget.check()?;
        ensure!(round < potential.len(), "some repeating side has too few crossings");
        let next = strip.advance(&potential, &surplus);
        if next.iter().zip(&potential).all(|(next, old)| next >= old) {
            break;
        }
        potential = next.iter().zip(&potential).map(|(&next, &old)| next.min(old)).collect();
    }
    let total = |last: usize| potential[last] + surplus[last] + corner[strip.mirrored(last)];
    let constant = 23 - states().map(total).fold(FAR, i32::min);
    Ok((potential, constant))
}

impl Strip {
    fn new() -> Self {
        let knight = Leaper::KNIGHT;
        let lower_ends = [-1, 0].into_iter().flat_map(|y| (0..4).map(move |x| Cell::new(x, y)));
        let mut rising: Vec<Rising> = lower_ends
            .flat_map(|from| {
                knight.codes().map(move |code| (from, from.shifted(knight.step(code))))
            })
            .collect();
        rising.retain(|(from, to)| to.y >= 1 && (0..=1).contains(&from.x.min(to.x)));
        let moves =
            rising.iter().filter_map(|&(from, to)| Move::between(knight, from, to)).collect();
        let mut strip = Self { rising, moves, arcs: Vec::new() };

        let mut by_passing: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for above in 0..1 << strip.moves.len() {
            let (passing, degrees) = strip.at_line(above, 0);
            by_passing.entry(passing).or_default().push((above, degrees));
        }
        for below in 0..1 << strip.moves.len() {
            let (passing, degrees) = strip.at_line(below, 1);
            let fits = |more: &[u8; 4]| {
                matches!(std::array::from_fn(|x| degrees[x] + more[x]), [2, 2, 0..=2, 0..=2])
            };
            let next = by_passing[&passing].iter().filter(|(_, more)| fits(more));
            strip.arcs.extend(next.map(|&(above, _)| (below, above)));
        }
        strip
    }

    fn used(&self, state: usize) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(move |at| state >> at & 1 == 1)
    }

    /// The moves that pass over a line of cells, by their depths, and the number that end at each depth.
    fn at_line(&self, state: usize, line: i32) -> (Vec<(i32, i32)>, [u8; 4]) {
        let (mut passing, mut degrees) = (Vec::new(), [0; 4]);
        for (from, to) in self.used(state).map(|at| self.rising[at]) {
            match [from, to].into_iter().find(|end| end.y == line) {
                Some(end) => degrees[end.x as usize] += 1,
                None => passing.push((from.x, to.x)),
            }
        }
        (passing, degrees)
    }

    /// The distances one row on, if each state costs this much to leave.
    fn advance(&self, distances: &[i32], costs: &[i32]) -> Vec<i32> {
        let mut next = vec![FAR; distances.len()];
        for &(below, above) in &self.arcs {
            next[above] = next[above].min(distances[below] + costs[below]);
        }
        next
    }

    fn overlaps_in_row(&self, state: usize) -> impl Iterator<Item = (Cell, i32)> {
        overlaps(&self.moves, state).filter(|&(quarter, _)| square_of(quarter).y == 0)
    }

    /// The halves of crossings in the row that is this far from the corner, on this side of the diagonal.
    fn share(&self, state: usize, row: i32) -> i32 {
        self.overlaps_in_row(state).filter(|(at, _)| at.x < at.y + 4 * row).map(|it| it.1).sum()
    }

    fn is_strong(&self, state: usize) -> bool {
        let covered = || self.used(state).flat_map(|at| quarters(self.moves[at]));
        let beside =
            |depth: i32| covered().filter(|at| at.y == 2 && at.x.abs_diff(4 * depth) == 1).count();
        (beside(0) + 2 * beside(1)) % 3 != 1
            || self.overlaps_in_row(state).any(|(at, halves)| halves == 1 && square_of(at).x > 0)
    }

    fn mirrored(&self, state: usize) -> usize {
        let image = |cell: Cell| Cell::new(cell.x, 1 - cell.y);
        let images =
            self.used(state).map(|at| (image(self.rising[at].1), image(self.rising[at].0)));
        images
            .filter_map(|it| self.rising.iter().position(|&own| own == it))
            .map(|at| 1 << at)
            .sum()
    }
}
