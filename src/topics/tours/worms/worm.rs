//! Simulated annealing of a few cells of a 2-factor, for few crossings and few cycles.
//!
//! A step is a **worm**. It drops a move, and then one of the two loose ends wanders: it takes a move to
//! a cell, which drops one of its own. When the ends meet, the cycles are counted. A worm that climbs
//! too high, grows too long or makes too many cycles is undone.

use fastrand::Rng;

use super::cycles::Cycles;
use super::sheet::Sheet;
use crate::board::{codes_in, opposite};

/// What a cycle too many counts as on the way, in crossings, unless another penalty is given.
pub const PENALTY: f64 = 2.5;
/// The moves of a loose end, for each cell of the window.
const MOVES_PER_CELL: usize = 170;
const HOT: f64 = 0.9;
const COLD: f64 = 0.4;
const STAGES: usize = 16;
/// A loose end wanders at this many times the temperature.
const RESTLESSNESS: f64 = 1.5;
const LONGEST: usize = 30;
const MOST_RISE: i32 = 4;
/// Few worms that start at a move with no crossings come to anything, so most are not tried.
const UNCROSSED_ODDS: u8 = 10;
/// No move is crossed this often.
const MOST_LOAD: usize = 32;

struct Worm<'a> {
    sheet: &'a mut Sheet,
    cycles: &'a mut Cycles,
    random: &'a mut Rng,
    temperature: f64,
    /// By `MOST_LOAD` more than the crossings that a move of the loose end adds.
    weights: [f32; 2 * MOST_LOAD],
    toggled: Vec<(usize, u8)>,
}

/// Cools the cells of `cycles`, and leaves the best state met. With a `penalty`, that may have cycles too
/// many, each of which counts as twice so many crossings.
pub fn anneal(sheet: &mut Sheet, cycles: &mut Cycles, penalty: Option<f64>, random: &mut Rng) {
    let score = |sheet: &Sheet, excess: f64| {
        f64::from(sheet.crossings) + penalty.map_or(f64::MAX, |it| 2.0 * it) * excess
    };
    let (penalty, moves) = (penalty.unwrap_or(PENALTY), MOVES_PER_CELL * cycles.spots.len());
    let words = |sheet: &Sheet, cycles: &Cycles| -> Vec<u8> {
        cycles.spots.iter().map(|&spot| sheet.words[spot]).collect()
    };
    let mut excess = cycles.excess(sheet);
    let (mut least, mut best) = (score(sheet, excess), words(sheet, cycles));
    let weights = [0.0; 2 * MOST_LOAD];
    let mut worm = Worm { sheet, cycles, random, temperature: HOT, weights, toggled: Vec::new() };
    for stage in 0..STAGES {
        worm.cool_to(HOT + (COLD - HOT) * stage as f64 / (STAGES - 1) as f64);
        let mut toggles = 0;
        while toggles < 2 * moves / STAGES {
            let before = worm.sheet.crossings;
            let is_kept = worm.crawl().is_some() && {
                // The crossings have been judged already, unless they fell.
                let after = worm.cycles.excess(worm.sheet);
                let fall = f64::from((before - worm.sheet.crossings).max(0));
                let is_kept = worm.accepts(penalty * (after - excess) - fall);
                excess = if is_kept { after } else { excess };
                is_kept
            };
            toggles += 1 + worm.toggled.len();
            for (spot, code) in worm.toggled.drain(..).filter(|_| !is_kept) {
                worm.sheet.toggle(spot, code);
            }
            if is_kept && score(worm.sheet, excess) <= least {
                (least, best) = (score(worm.sheet, excess), words(worm.sheet, worm.cycles));
            }
        }
    }
    cycles.spots.iter().zip(best).for_each(|(&spot, word)| sheet.set(spot, word));
}

impl Worm<'_> {
    fn cool_to(&mut self, temperature: f64) {
        let weight = |at| ((MOST_LOAD as f64 - at as f64) / (RESTLESSNESS * temperature)).exp();
        (self.temperature, self.weights) =
            (temperature, std::array::from_fn(|at| weight(at) as f32));
    }

    fn accepts(&mut self, rise: f64) -> bool {
        rise <= 0.0 || self.random.f64() < (-rise / self.temperature).exp()
    }

    #[inline]
    fn toggle(&mut self, spot: usize, code: u8) {
        self.sheet.toggle(spot, code);
        self.toggled.push((spot, code));
    }

    /// Runs one worm. Gives `None` unless its ends meet.
    fn crawl(&mut self) -> Option<()> {
        let tail = self.cycles.spots[self.random.usize(..self.cycles.spots.len())];
        let (word, start) = (self.sheet.words[tail], self.sheet.crossings);
        let mut dropped =
            if self.random.bool() { word.trailing_zeros() } else { word.ilog2() } as u8;
        if self.cycles.free[tail] >> dropped & 1 == 0
            || (self.sheet.load(tail, dropped) == 0 && self.random.u8(..UNCROSSED_ODDS) != 0)
        {
            return None;
        }
        self.toggle(tail, dropped);
        let mut head = self.sheet.next(tail, dropped);
        for _ in 0..LONGEST {
            // Each way on: the sum of the weights so far, the code to take and the one to drop.
            let (mut ways, mut count, mut total) = ([(0.0, 0, 0); 12], 0, 0.0);
            let barred = self.sheet.words[head] | 1 << opposite(dropped);
            for taken in codes_in(self.cycles.free[head] & !barred) {
                let (pivot, load) = (self.sheet.next(head, taken), self.sheet.load(head, taken));
                if pivot != tail {
                    for drop in codes_in(self.sheet.words[pivot] & self.cycles.free[pivot]) {
                        let rise = load - self.sheet.load(pivot, drop);
                        total += self.weights[(MOST_LOAD as i32 + rise) as usize];
                        ways[count] = (total, taken, drop);
                        count += 1;
                    }
                } else if self.accepts(f64::from(self.sheet.crossings + load - start)) {
                    self.toggle(head, taken);
                    return Some(());
                }
            }
            let drawn = self.random.f32() * total;
            let &(_, taken, drop) = ways[..count].iter().find(|way| way.0 >= drawn)?;
            let pivot = self.sheet.next(head, taken);
            let rise = self.sheet.load(head, taken) - self.sheet.load(pivot, drop);
            if self.sheet.crossings + rise > start + MOST_RISE {
                return None;
            }
            self.toggle(head, taken);
            self.toggle(pivot, drop);
            (head, dropped) = (self.sheet.next(pivot, drop), drop);
        }
        None
    }
}
