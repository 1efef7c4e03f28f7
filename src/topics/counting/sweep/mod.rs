//! Counts tours by sweeping the board, one cell at a time. `models/counting.md` has the mathematics.
//!
//! In reading order: `demands` states the question, `order` chooses the order of the cells, `needs`
//! and `plan` make a `step` for each, `diagram` finds the profiles, `pairing` and `layer` count the
//! states, and `ranks` turns a number back into a tour. This file drives them. Several boards are
//! swept together for as long as their steps agree, so a strip's shorter lengths cost little more.

mod demands;
mod diagram;
mod layer;
mod needs;
mod order;
mod packed;
mod pairing;
mod plan;
mod ranks;
mod size;
mod step;

use std::collections::BTreeMap;

use anyhow::Result;
use indexmap::IndexSet;
use num_bigint::BigUint;

pub use demands::Demands;
pub use order::Direction;
pub use size::TooWide;

use crate::board::Shape;
use crate::engine::Options;
use crate::engine::budget::{Budget, Limit, most_memory};
use diagram::{Leeways, Stage};
use layer::{Layer, Passage, big};
use packed::{Field, Packed, bits_for};
use pairing::Keys;
use plan::Plan;
use step::Step;

/// How many tours have each value of the measure, which is 0 if there is none.
pub type Totals = BTreeMap<i64, BigUint>;

type Found<'a> = &'a mut (dyn FnMut(usize, Totals) + Send);

/// The most words in a profile or in a key.
const MAX_WORDS: usize = 32;

/// Evaluates `$body` with `$words` as a constant: the least of a few sizes that passes `$fits`.
macro_rules! with_words {
    ($fits:expr, $words:ident => $body:expr) => {
        with_words!($fits, $words => $body; 1, 2, 3, 6)
    };
    ($fits:expr, $words:ident => $body:expr; $($size:literal),*) => {
        $(if $fits($size) {
            const $words: usize = $size;
            $body
        } else)* {
            const $words: usize = $crate::topics::counting::sweep::MAX_WORDS;
            $body
        }
    };
}
use with_words;

/// What a sweep may spend, and where it reports.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub options: &'a Options,
    pub budget: &'a Budget,
    /// The bytes against which its forecast is held.
    pub memory: u64,
}

impl<'a> Work<'a> {
    pub fn new(options: &'a Options, budget: &'a Budget) -> Self {
        Self { options, budget, memory: most_memory(options.memory_limit) }
    }

    /// Runs `work` with the options' number of threads, none of which outlives it.
    fn on_threads<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.options.threads.max(1));
        threads.build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))?
    }

    fn announce(&self, doing: &str, turn: usize, turns: usize, so_far: usize) {
        self.options.announce(format!("{doing}: cell {} of {turns}, {so_far} in hand", turn + 1));
    }
}

/// The diagram of some boards, all for the same shape of tour.
pub struct Sweep {
    steps: IndexSet<Step>,
    stages: Vec<Stage>,
    plans: Vec<Plan>,
    /// For each plan, the stage of each of its cells.
    courses: Vec<Vec<usize>>,
    is_closed: bool,
}

/// The part of a course that is swept for its own sake.
struct Branch {
    /// How many stages it shares with the longest course, whose own branch starts at 0.
    start: usize,
    /// The leeways after each stage from there on.
    leeways: Vec<usize>,
}

/// A sweep with a limit on each board's measure.
struct Limited<'a> {
    sweep: &'a Sweep,
    leeways: Leeways,
    branches: Vec<Branch>,
    /// The longest course.
    trunk: usize,
    /// The leeway before the first step.
    first_leeway: i32,
    measure_bits: u32,
}

impl Sweep {
    pub fn new(
        all: impl IntoIterator<Item = Result<Demands>>,
        direction: Direction,
        work: &Work,
    ) -> Result<Self> {
        let (mut steps, mut plans, mut is_closed) = (IndexSet::new(), Vec::new(), false);
        let too_wide = |what: String| TooWide(what, Limit::Memory);
        for demands in all {
            let demands = demands?;
            let cells = order::order(&demands, direction, work.budget)?.ok_or_else(|| {
                let cells = order::MAX_FRONTIER;
                too_wide(format!("its frontier passes {cells} cells, where 16 can take gigabytes"))
            })?;
            plans.push(Plan::new(&demands, cells, &mut steps, work.budget)?);
            is_closed = demands.shape == Shape::Closed;
        }
        let words = plans.iter().map(|plan| plan.profile_words).max().unwrap_or(0);
        if words > MAX_WORDS {
            let (bits, most) = (64 * words, 64 * MAX_WORDS);
            return Err(too_wide(format!("a profile takes {bits} bits, of at most {most}")).into());
        }
        let (stages, courses) = work.on_threads(|| {
with_words!(|size| words <= size, WORDS => diagram::stages::<WORDS>(&plans, &steps, work))
})?;
        Ok(Self { steps, stages, plans, courses, is_closed })
    }

    /// For a sweep of one board: its totals, up to a limit on the measure.
    pub fn totals(&self, limit: Option<i64>, work: &Work) -> Result<Totals> {
        let mut totals = Totals::new();
        self.each_total(limit, work, &mut |_, found| totals = found)?;
        Ok(totals)
    }

    /// For a sweep of one board: the least value of the measure, and how many tours have it.
    pub fn least(&self, work: &Work) -> Result<Option<(i64, BigUint)>> {
        let plan = &self.plans[0];
        let most = plan.least_measure + self.greatest_cost(&self.courses[0]);
        let most = plan.measure_limit.map_or(most, |limit| limit.min(most));
        // No 2-factor is below this. Tours are seldom far above, and a tight limit saves most work.
        let floor = most - i64::from(self.limited(Some(most), work.budget)?.first_leeway);
        for excess in (0..62).map(|power| (1 << power) - 1) {
            let found = self.totals(Some(floor + excess), work)?.pop_first();
            if found.is_some() || floor + excess >= most {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Gives `found` the number and the totals of each board, as soon as they are known.
    pub fn each_total(&self, limit: Option<i64>, work: &Work, found: Found) -> Result<()> {
        if self.plans.is_empty() {
            return Ok(());
        }
        let limited = self.limited(limit, work.budget)?;
        work.on_threads(
            || with_words!(|size| limited.fits(size), WORDS => limited.count::<WORDS>(work, found)),
        )
    }

    fn greatest_cost(&self, course: &[usize]) -> i64 {
        course.iter().map(|&stage| i64::from(self.stages[stage].greatest_cost)).sum()
    }

    /// Works backwards from the end of each course. `limit` adds to the boards' own limits.
    fn limited(&self, limit: Option<i64>, budget: &Budget) -> Result<Limited<'_>> {
        let numbers = 0..self.courses.len();
        let trunk = numbers.clone().max_by_key(|&it| self.courses[it].len()).unwrap_or(0);
        let (mut leeways, mut forks) = (Leeways::default(), Vec::<(usize, usize)>::new());
        let (mut branches, mut first_leeway) = (BTreeMap::new(), Leeways::NONE);
        // The trunk comes last, because it must keep whatever any branch needs.
        for number in numbers.filter(|&it| it != trunk).chain([trunk]) {
            let (course, plan) = (&self.courses[number], &self.plans[number]);
            let shared =
                course.iter().zip(&self.courses[trunk]).take_while(|(a, b)| a == b).count();
            let start = if number == trunk { 0 } else { shared.min(course.len() - 1) };
            let at_end = limit
                .into_iter()
                .chain(plan.measure_limit)
                .min()
                .map_or(Leeways::UNLIMITED, |limit| {
                    (limit - plan.least_measure).clamp(-1, i32::MAX.into()) as i32
                });
            let mut list =
                leeways.add(vec![at_end; self.stages[course[course.len() - 1]].targets()]);
            let mut after_each = Vec::new();
            for turn in (start..course.len()).rev() {
                budget.check()?;
                after_each.push(list);
                list = leeways.before(&self.stages, course[turn], list);
                for &(_, fork) in forks.iter().filter(|it| number == trunk && it.0 == turn) {
                    list = leeways.either(list, fork);
                }
            }
            after_each.reverse();
            forks.push((start, list));
            first_leeway = leeways.get(list).first().copied().unwrap_or(Leeways::NONE);
            branches.insert(number, Branch { start, leeways: after_each });
        }
        let greatest = self.courses.iter().map(|course| self.greatest_cost(course)).max();
        let (branches, measure_bits) =
            (branches.into_values().collect(), bits_for(greatest.unwrap_or(0) as u64));
        Ok(Limited { sweep: self, leeways, branches, trunk, first_leeway, measure_bits })
    }
}

impl Limited<'_> {
    fn fits(&self, words: usize) -> bool {
        self.sweep.plans.iter().all(|plan| pairing::fits(words, plan.slots, self.measure_bits))
    }

    const fn keys(&self, words: usize) -> Keys {
        let measure = Field::new(64 * words - self.measure_bits as usize, self.measure_bits);
        Keys { measure, is_closed: self.sweep.is_closed }
    }

    fn passage(&self, words: usize, board: usize, turn: usize) -> Passage<'_> {
        let (stage, branch) =
            (&self.sweep.stages[self.sweep.courses[board][turn]], &self.branches[board]);
        let leeways = self.leeways.get(branch.leeways[turn - branch.start]);
        Passage { step: &self.sweep.steps[stage.step], stage, leeways, keys: self.keys(words) }
    }

    /// The layer after one more cell of a board.
    fn advance<const WORDS: usize>(
        &self,
        layer: &Layer<WORDS>,
        board: usize,
        turn: usize,
        work: &Work,
    ) -> Result<Layer<WORDS>> {
        work.announce("counting states", turn, self.sweep.courses[board].len(), layer.states());
        layer.next(self.passage(WORDS, board, turn), work.budget)
    }

    fn count<const WORDS: usize>(&self, work: &Work, found: Found) -> Result<()> {
        let courses = &self.sweep.courses;
        let mut layer = Layer::<WORDS>::first();
        for turn in 0..courses[self.trunk].len() {
            let forks = |&board: &usize| board != self.trunk && self.branches[board].start == turn;
            for board in (0..courses.len()).filter(forks) {
                let mut own = self.advance(&layer, board, turn, work)?;
                for turn in turn + 1..courses[board].len() {
                    own = self.advance(&own, board, turn, work)?;
                }
                found(board, self.totals_in(&own, board));
            }
            layer = self.advance(&layer, self.trunk, turn, work)?;
        }
        found(self.trunk, self.totals_in(&layer, self.trunk));
        Ok(())
    }

    /// After the last step there is at most one profile, and a key holds only the measure.
    fn totals_in<const WORDS: usize>(&self, layer: &Layer<WORDS>, board: usize) -> Totals {
        let (measure, least) = (self.keys(WORDS).measure, self.sweep.plans[board].least_measure);
        let entry =
            |(key, count): (&Packed<WORDS>, _)| (least + key.get(measure) as i64, big(count));
        if layer.states() == 0 { Totals::new() } else { layer.group(0).map(entry).collect() }
    }
}
