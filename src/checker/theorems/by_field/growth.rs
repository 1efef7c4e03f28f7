//! Growth: a field that holds on a 4 x 4 seed also holds at the cell above the seed's top right, if
//! few cells turn within a margin of these. The only exception is an **island**: some cells, four or
//! more of them turns, that can all be given the field's moves with no change to any other cell.
//!
//! This is a complete search for a counterexample. Each cell of the window holds the set of move
//! pairs still open to it. A **stray** is a cell whose set has lost the field's pair. The target is
//! the first, and only strays are branched on, since all other cells can follow the field.

use crate::checker::claims::parallel::in_parallel;
use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::{Cell, Leaper, opposite};
use crate::checker::kernel::hashing::QuickMap;
use crate::checker::theorems::all_sizes::fields::{Field, Fields};
use crate::checker::theorems::all_sizes::window::{PairSet, Pairs};
use crate::checker::watch::Watch;

const SEED: isize = 4;
/// In a row this long, every cell is at one end of a seed's width.
pub(super) const LEAST_SIDE: isize = 2 * SEED - 1;
pub(crate) const ISLAND_TURNS: usize = 4;
const MOST_TURNS: usize = 5;
const MOST_MARGIN: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Growth {
    pub turns: usize,
    pub margin: isize,
}

impl Growth {
    pub(super) fn new(turns: usize, margin: usize) -> Result<Self> {
        limit("turns in a growing field", turns, MOST_TURNS)?;
        limit("cells in a margin", margin, MOST_MARGIN)?;
        Ok(Self { turns, margin: margin.cast_signed() })
    }

    pub(super) fn expect_holds(self, fields: &Fields, watch: &Watch) -> Result<()> {
        let Self { turns, margin } = self;
        in_parallel(fields.all.len(), watch.stop, |number, watch| {
            watch.ask()?;
            require!(
                !Search::new(&fields.all[number], self)?.has_counterexample(watch)?,
                "with {turns} turns and a margin of {margin}, a cell can leave field {}",
                number + 1
            );
            Ok(())
        })
    }
}

/// What is fixed about a cell of the window.
struct Place {
    cell: Cell,
    direction: usize,
    /// By code, if the move stays in the window.
    neighbours: [Option<usize>; 8],
    /// A bit for the cell's line of the field if that passes through the seed, and otherwise 0.
    line: u32,
    /// From the middle of the seed, in half cells, squared.
    distance: u16,
}

struct Search {
    pairs: Pairs,
    most_turns: usize,
    places: Vec<Place>,
    open: Vec<PairSet>,
    strays: Vec<usize>,
    /// The cells with no straight pair left.
    turns: usize,
    /// Each change to `open`, with the set before it.
    trail: Vec<(usize, PairSet)>,
}

fn is_seed(Cell(x, y): Cell) -> bool {
    (1 - SEED..=0).contains(&x) && (-SEED..0).contains(&y)
}

impl Search {
    /// The target is the origin.
    fn new(field: &Field, Growth { turns, margin }: Growth) -> Result<Self> {
        let knight = Leaper::new(1, 2)?;
        let row = |y| (1 - SEED - margin..=margin).map(move |x| Cell(x, y));
        let cells: Vec<Cell> = (-SEED - margin..=margin).flat_map(row).collect();
        let numbers: QuickMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let line_of = |cell: Cell| {
            let step = knight.step(field.at(cell).into());
            (step, cell.0 * step.1 - cell.1 * step.0)
        };
        let seed_lines: Vec<_> =
            cells.iter().copied().filter(|&it| is_seed(it)).map(line_of).collect();
        let mut places = Vec::new();
        for &cell in &cells {
            let (direction, line) = (usize::from(field.at(cell)), line_of(cell));
            let next = cell + knight.step(direction);
            require!(line_of(next) == line, "a line of a field must keep its direction");
            let neighbours =
                std::array::from_fn(|code| numbers.get(&(cell + knight.step(code))).copied());
            let line = seed_lines.iter().position(|&it| it == line).map_or(0, |bit| 1 << bit);
            let distance = (2 * cell.0 + SEED - 1).pow(2) + (2 * cell.1 + SEED + 1).pow(2);
            places.push(Place { cell, direction, neighbours, line, distance: distance as u16 });
        }
        let (pairs, strays, trail) = (Pairs::new(), Vec::new(), Vec::new());
        let open = vec![pairs.any; cells.len()];
        Ok(Self { pairs, most_turns: turns, places, open, strays, turns: 0, trail })
    }

    fn has_counterexample(&mut self, watch: &Watch) -> Result<bool> {
        for place in 0..self.places.len() {
            let Place { cell, direction, .. } = self.places[place];
            let follows = self.pairs.straight[direction];
            let is_possible = match cell {
                Cell(0, 0) => self.restrict(place, !follows),
                _ => !is_seed(cell) || self.restrict(place, follows),
            };
            if !is_possible {
                return Ok(false);
            }
        }
        self.can_complete(watch)
    }

    fn can_complete(&mut self, watch: &Watch) -> Result<bool> {
        watch.spend(1)?;
        if self.turns + self.hidden_turns() > self.most_turns {
            return Ok(false);
        }
        // Any order is sound. This one meets the turns soonest.
        let rank = |place: usize| {
            usize::from(self.is_turn(place)) << 16 | usize::from(self.places[place].distance)
        };
        let undecided = self.strays.iter().copied().filter(|&it| !self.open[it].is_power_of_two());
        let Some(place) = undecided.min_by_key(|&it| rank(it)) else {
            return Ok(!self.is_island());
        };
        let half = self.half_of(place);
        for kept in [half, !half] {
            let (changes, strays, turns) = (self.trail.len(), self.strays.len(), self.turns);
            if self.restrict(place, kept) && self.can_complete(watch)? {
                return Ok(true);
            }
            for (place, before) in self.trail.drain(changes..).rev() {
                self.open[place] = before;
            }
            self.strays.truncate(strays);
            self.turns = turns;
        }
        Ok(false)
    }

    fn is_turn(&self, place: usize) -> bool {
        self.open[place] & self.pairs.any_straight == 0
    }

    /// A line leaves the seed straight, so it has a turn if it has a stray. Lines share no cell.
    fn hidden_turns(&self) -> usize {
        let (mut with_stray, mut with_turn) = (0, 0);
        for &place in &self.strays {
            with_stray |= self.places[place].line;
            with_turn |= if self.is_turn(place) { self.places[place].line } else { 0 };
        }
        (with_stray & !with_turn).count_ones() as usize
    }

    /// A set that holds some of an undecided cell's pairs, and not all.
    fn half_of(&self, place: usize) -> PairSet {
        let (open, direction) = (self.open[place], self.places[place].direction);
        let by_code = [0, 4, 1, 5, 2, 6, 3, 7].map(|it| self.pairs.holding[direction ^ it]);
        let mut sets = [self.pairs.any_straight].into_iter().chain(by_code);
        sets.find(|set| open & set != 0 && open & !set != 0).unwrap_or(1 << open.trailing_zeros())
    }

    /// Once all strays are decided, a move on which one differs from the field leads to another
    /// stray, or out of the window. If none leads out, the strays can all be given the field's moves.
    fn is_island(&self) -> bool {
        let is_closed = |&place: &usize| {
            let Place { direction, neighbours, .. } = &self.places[place];
            let is_used = |code: usize| self.open[place] & self.pairs.holding[code] != 0;
            (0..8)
                .all(|code| neighbours[code].is_some() || is_used(code) == (code % 4 == *direction))
        };
        self.turns >= ISLAND_TURNS && self.strays.iter().all(is_closed)
    }

    /// Keeps only these pairs at a cell, and draws the consequences. False if that is impossible.
    fn restrict(&mut self, place: usize, kept: PairSet) -> bool {
        let mut next = self.trail.len();
        let mut is_possible = self.narrow(place, kept);
        while is_possible && let Some(&(place, _)) = self.trail.get(next) {
            next += 1;
            is_possible = (0..8).all(|code| {
                let Some(other) = self.places[place].neighbours[code] else { return true };
                let (here, there) = (self.pairs.holding[code], self.pairs.holding[opposite(code)]);
                // The other end may use the move if this one may, and likewise leave it unused.
                let may_use = if self.open[place] & here == 0 { 0 } else { there };
                let may_leave = if self.open[place] & !here == 0 { 0 } else { !there };
                let kept = may_use | may_leave;
                self.open[other] & !kept == 0 || self.narrow(other, kept)
            });
        }
        is_possible
    }

    fn narrow(&mut self, place: usize, kept: PairSet) -> bool {
        let (before, after) = (self.open[place], self.open[place] & kept);
        if after != before {
            let loses = |set: PairSet| before & set != 0 && after & set == 0;
            if loses(self.pairs.straight[self.places[place].direction]) {
                self.strays.push(place);
            }
            self.turns += usize::from(loses(self.pairs.any_straight));
            self.trail.push((place, before));
            self.open[place] = after;
        }
        after != 0 && self.turns <= self.most_turns
    }
}
