//! Every pattern that can run along one seam: a side, a fold, a corridor or a wall.
//!
//! The cells near the edge, taken modulo its step, are a small graph on a cylinder. The fields on both
//! sides send fixed moves into it, and a search through all ways to add the rest keeps those with the
//! wanted crossings.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::layout::{Layout, Seam, Wanted};
use crate::board::{Cell, Leaper, Move, is_turn, opposite, spell_codes};
use crate::engine::budget::Budget;

const KNIGHT: Leaper = Leaper::KNIGHT;
const MOST_CELLS: usize = 200;
/// A move crosses no copy of another that is more steps away than this.
const NEAR_STEPS: i32 = 8;
const MOST_PATTERNS: usize = 1000;

/// A move between two cells of the strip, which are given by their numbers.
struct Link {
    leap: Move,
    ends: [usize; 2],
}

struct Strip<'a> {
    links: Vec<Link>,
    /// By cell: the links of which it is the earlier end.
    links_from: Vec<Vec<usize>>,
    /// By link: the links that it crosses, and how often in a step.
    crossed: Vec<Vec<(usize, i32)>>,
    /// By link: the crossings that it would add to a step.
    loads: Vec<i32>,
    words: Vec<u8>,
    /// The patterns so far, after their turns.
    found: BTreeSet<(usize, Vec<u8>)>,
    budget: &'a Budget,
}

/// The patterns of a seam on a base of this size, those with the fewest turns first. Any with over
/// twice as many are left out: they mostly add folds, whose ends are dear. Sizes that differ by whole
/// periods get the same patterns in the same order.
pub fn patterns(
    layout: &Layout,
    wanted: Wanted,
    size: usize,
    budget: &Budget,
) -> Result<Vec<Seam>> {
    let Wanted { ends, steps, width, crossings } = wanted;
    let ([from, to], period) = (ends.map(|end| layout.point(end)), i32::from(layout.period));
    let step = Cell::new((to.x - from.x) / i32::from(steps), (to.y - from.y) / i32::from(steps));
    // Cells are counted from the one that holds the edge's first end.
    let [(left, x), (bottom, y)] =
        [from.x, from.y].map(|at| (size as i32 * at / period, size as i32 * at % period));
    let level = |cell: Cell| {
        step.x * ((2 * cell.y + 1) * period - 2 * y) - step.y * ((2 * cell.x + 1) * period - 2 * x)
    };
    let (fields, long) = (layout.fields_beside(ends), step.x.abs().max(step.y.abs()));
    let field = |cell| fields[usize::from(level(cell) < 0)];
    let is_free =
        |cell| field(cell).is_some() && level(cell).abs() < 2 * period * long * i32::from(width);
    let turns_round = |cell: Cell| {
        (cell.x * step.x + cell.y * step.y).div_euclid(step.x * step.x + step.y * step.y)
    };
    let reach = long + 2 * i32::from(width) + 1;
    let near = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Cell::new(x, y)));
    let mut cells: Vec<Cell> = near.filter(|&it| is_free(it) && turns_round(it) == 0).collect();
    ensure!(cells.len() <= MOST_CELLS, "the seam {ends:?} has over {MOST_CELLS} cells in a step");
    cells.sort_by_key(|&cell| level(cell));

    let (mut words, mut links_from) = (vec![0; cells.len()], vec![Vec::new(); cells.len()]);
    let (mut links, mut fixed) = (Vec::new(), Vec::new());
    for (number, &cell) in cells.iter().enumerate() {
        for code in KNIGHT.codes() {
            let (leap, next) = (Move::new(KNIGHT, cell, code), cell.shifted(KNIGHT.step(code)));
            let same = next.shifted((-turns_round(next) * step.x, -turns_round(next) * step.y));
            match cells.iter().position(|&cell| cell == same) {
                Some(other) if code < 4 => {
                    links_from[number.min(other)].push(links.len());
                    links.push(Link { leap, ends: [number, other] });
                }
                None if field(next).is_some_and(|word| word >> code & 1 == 1) => {
                    words[number] |= 1 << code;
                    fixed.push(leap);
                }
                _ => {}
            }
        }
    }
    let meetings = |one: Move, other: Move| {
        let copy = |by: i32| other.from.shifted((by * step.x, by * step.y));
        let copies = (-NEAR_STEPS..=NEAR_STEPS).map(|by| Move::new(KNIGHT, copy(by), other.code));
        copies.filter(|&copy| one.crosses(copy)).count() as i32
    };
    let with_fixed = |leap: Move| fixed.iter().map(|&other| meetings(leap, other)).sum::<i32>();
    let crossed_by = |link: &Link| {
        let all = links.iter().map(|other| meetings(link.leap, other.leap)).enumerate();
        all.filter(|&(_, often)| often > 0).collect()
    };
    let crossed = links.iter().map(crossed_by).collect();
    let loads =
        links.iter().map(|it| with_fixed(it.leap) + meetings(it.leap, it.leap) / 2).collect();
    let allowance = i32::from(crossings) - fixed.iter().map(|&it| with_fixed(it)).sum::<i32>() / 2;
    let mut strip =
        Strip { links, links_from, crossed, loads, words, found: BTreeSet::new(), budget };
    strip.extend(0, 0, allowance)?;

    let &(fewest, _) = strip.found.first().with_context(|| {
        format!(
            "the seam {ends:?} has no pattern of width {width} with {crossings} crossings in a step"
        )
    })?;
    let found = strip.found.into_iter().take_while(|&(turns, _)| turns <= 2 * fewest);
    let seam = |(_, words): (_, Vec<u8>)| {
        // A cell on the edge itself is listed, whichever triangle it is counted in.
        let differs = |&(&cell, word): &(&Cell, u8)| Some(word) != field(cell) || level(cell) == 0;
        let listed = cells.iter().zip(words).filter(differs);
        let cells =
            listed.map(|(at, word)| (left + at.x, bottom + at.y, spell_codes(word).collect()));
        Seam { ends, steps, cells: cells.collect() }
    };
    Ok(found.map(seam).collect())
}

impl Strip<'_> {
    /// Adds a link with the sign 1, and takes it away again with -1.
    fn toggle(&mut self, link: usize, sign: i32) {
        let Link { leap, ends } = self.links[link];
        self.words[ends[0]] ^= 1 << leap.code;
        self.words[ends[1]] ^= 1 << opposite(leap.code);
        for &(other, often) in &self.crossed[link] {
            self.loads[other] += sign * often;
        }
    }

    /// Completes the cells from this one on, without the first `skipped` of its links.
    fn extend(&mut self, cell: usize, skipped: usize, allowance: i32) -> Result<()> {
        match self.words.get(cell).map(|word| word.count_ones()) {
            Some(2) => return self.extend(cell + 1, 0, allowance),
            Some(0 | 1) => self.budget.check()?,
            None if allowance == 0 => {
                let turns = self.words.iter().filter(|&&word| is_turn(word)).count();
                self.found.insert((turns, self.words.clone()));
                if self.found.len() > MOST_PATTERNS {
                    self.found.pop_last();
                }
                return Ok(());
            }
            _ => return Ok(()),
        }
        for at in skipped..self.links_from[cell].len() {
            let link = self.links_from[cell][at];
            let left = allowance - self.loads[link];
            if left >= 0
                && self.links[link].ends.iter().all(|&end| self.words[end].count_ones() < 2)
            {
                self.toggle(link, 1);
                self.extend(cell, at + 1, left)?;
                self.toggle(link, -1);
            }
        }
        Ok(())
    }
}
