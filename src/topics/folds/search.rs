//! The search for a base: lay the seams, complete the junctions to a 2-factor, and hand that to the
//! window search.
//!
//! A window cannot move a long seam. So every other round gives a seam or two another pattern, starts
//! their junctions afresh, and keeps the result if it is no worse.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use fastrand::Rng;

use super::plan::{Choice, Plan};
use crate::board::{Board, Cover, Leaper};
use crate::engine::budget::Budget;
use crate::engine::encoding::{Encoding, Layout};
use crate::engine::model::Potential;
use crate::engine::search::windows::Windows;
use crate::topics::tours::CoverEncoding;
use crate::topics::tours::worms::{Cycles, PENALTY, Sheet, Wiring, Worms};

/// The tries at a first sound choice, and at another one near it.
const FIRST_TRIES: usize = 5000;
const NEAR_TRIES: usize = 30;
/// A cycle too many counts as this much more after each round that ends with one.
const PENALTY_RISE: f64 = 0.1;
/// The windows of a round that keeps the seams, and of each junction that is started afresh.
const WINDOWS: usize = 24;
const WINDOWS_PER_JUNCTION: usize = 8;

/// A 2-factor of the base.
#[derive(Clone)]
pub struct State {
    pub choice: Choice,
    /// What the choice lays, by the board's index.
    plain: Vec<u8>,
    wirings: Vec<Wiring>,
    pub sheet: Sheet,
    excess: f64,
}

impl State {
    /// Whether the members that have been looked at are all tours.
    fn is_tour(&self) -> bool {
        self.excess == 0.0
    }

    pub fn cover(&self, board: &Board) -> Result<Cover> {
        Cover::from_bits(board.clone(), Leaper::KNIGHT, self.sheet.all_words())
    }

    fn count_cycles(&mut self) {
        self.excess = Cycles::new(&self.sheet, Vec::new(), &self.wirings).excess(&self.sheet);
    }
}

pub struct Search<'a> {
    pub plan: Plan<'a>,
    encoding: &'a CoverEncoding,
    windows: Windows<'a>,
    blank: Sheet,
    /// For a single board: a larger base of the same residue, on which choices are judged. The board
    /// itself is then one junction, and no member but itself matters.
    stand_in: Option<Plan<'a>>,
    state: Option<State>,
    rounds: usize,
    penalty: f64,
    random: Rng,
    budget: &'a Budget,
}

impl<'a> Search<'a> {
    /// The encoding is that of the base's crossings.
    pub fn new(
        encoding: &'a CoverEncoding,
        plan: Plan<'a>,
        stand_in: Option<Plan<'a>>,
        seed: u32,
        budget: &'a Budget,
    ) -> Result<Self> {
        encoding.prepare(budget)?;
        // The worms count the cycles of all the members, and may leave some for a later window to join.
        let graph = Layout { is_connected: false, ..encoding.layout().context("no windows")? };
        let windows = Windows::new(encoding.model(), graph, Potential::zero(), seed);
        let whole = vec![0; plan.board.area()];
        let blank =
            Sheet::blank(&plan.board, if stand_in.is_some() { &whole } else { &plan.junctions });
        let (state, rounds, penalty, random) = (None, 0, PENALTY, Rng::with_seed(seed.into()));
        Ok(Self {
            plan,
            encoding,
            windows,
            blank,
            stand_in,
            state,
            rounds,
            penalty,
            random,
            budget,
        })
    }

    /// Makes one round. Returns false if no sound choice was found to start from.
    pub fn round(&mut self) -> Result<bool> {
        self.rounds += 1;
        let judge = self.stand_in.as_ref().unwrap_or(&self.plan);
        let Some(mut state) = self.state.clone() else {
            let Some(choice) = judge.choose(FIRST_TRIES, &mut self.random, self.budget)? else {
                return Ok(false);
            };
            self.state = self.started(choice, None)?;
            return Ok(true);
        };
        if self.rounds.is_multiple_of(2) {
            self.improve(&mut state, None, WINDOWS)?;
        } else if let Some(other) = self.varied(&state)? {
            let score = |it: &State| f64::from(it.sheet.crossings) + self.penalty * it.excess;
            state = if score(&other) <= score(&state) { other } else { state };
        }
        self.penalty = if state.is_tour() { PENALTY } else { self.penalty + PENALTY_RISE };
        self.state = Some(state);
        Ok(true)
    }

    /// The state in hand, if it is a tour with fewer crossings than any that are given.
    pub fn tour_below(&self, crossings: Option<i32>) -> Option<&State> {
        let is_better = |state: &State| crossings.is_none_or(|most| state.sheet.crossings < most);
        self.state.as_ref().filter(|state| state.is_tour() && is_better(state))
    }

    /// Makes the base suit member t as well, and starts again if the seams do not.
    pub fn add_member(&mut self, t: usize) -> Result<()> {
        if self.plan.add_member(t)?
            && let Some(mut state) = self.state.take()
            && let (0, wirings) = self.plan.judge(&state.choice)?
        {
            state.wirings = wirings;
            state.count_cycles();
            self.state = Some(state);
        }
        Ok(())
    }

    fn varied(&mut self, old: &State) -> Result<Option<State>> {
        let judge = self.stand_in.as_ref().unwrap_or(&self.plan);
        for _ in 0..NEAR_TRIES {
            self.budget.check()?;
            let choice = judge.varied(&old.choice, &mut self.random);
            if choice != old.choice && judge.judge(&choice)?.0 == 0 {
                return self.started(choice, Some(old));
            }
        }
        Ok(None)
    }

    /// The state of a sound choice. It keeps the junctions of `old` in which the two choices lay the same.
    fn started(&self, choice: Choice, old: Option<&State>) -> Result<Option<State>> {
        let (plain, junctions) = (self.plan.plain_base(&choice)?, &self.plan.junctions);
        let is_changed = |&index: &usize| old.is_none_or(|old| old.plain[index] != plain[index]);
        let fresh: BTreeSet<usize> =
            (0..plain.len()).filter(is_changed).map(|it| junctions[it]).collect();
        let wirings = match self.stand_in {
            Some(_) => vec![Wiring::default()],
            None => self.plan.judge(&choice)?.1,
        };
        let mut sheet = self.blank.clone();
        sheet.spots().zip(&plain).for_each(|(spot, &word)| sheet.set(spot, word));
        if let Some(old) = old {
            for (spot, _) in sheet.spots().zip(junctions).filter(|it| !fresh.contains(it.1)) {
                sheet.set(spot, old.sheet.words[spot]);
            }
        }
        // On a single board, old moves may reach into a fresh junction and overfill its cells.
        for spot in sheet.spots() {
            while sheet.words[spot].count_ones() > 2 {
                sheet.toggle(spot, sheet.words[spot].trailing_zeros() as u8);
            }
        }
        if !sheet.complete() {
            return Ok(None);
        }
        let mut state = State { choice, plain, wirings, sheet, excess: 0.0 };
        for junction in fresh {
            self.improve(&mut state, Some(junction), WINDOWS_PER_JUNCTION)?;
        }
        state.count_cycles();
        Ok(Some(state))
    }

    /// Solves windows about the cells that are not as the seams lay them, in one junction or in all.
    fn improve(&self, state: &mut State, junction: Option<usize>, windows: usize) -> Result<()> {
        let (board, now) = (&self.plan.board, state.sheet.all_words());
        let is_odd = |&index: &usize| {
            now[index] != state.plain[index]
                && junction.is_none_or(|junction| self.plan.junctions[index] == junction)
        };
        let centres: Vec<_> = (0..now.len()).filter(is_odd).map(|it| board.cell(it)).collect();
        if centres.is_empty() {
            return Ok(());
        }
        let (blank, wirings, penalty) =
            (self.blank.clone(), state.wirings.clone(), Some(self.penalty));
        let worms = Worms { encoding: self.encoding, blank, wirings, penalty, centres };
        self.windows.restart(self.encoding.encode(&state.cover(board)?));
        for _ in 0..windows {
            self.budget.check()?;
            self.windows.step(Some(&worms), self.budget)?;
        }
        let found = self.windows.cheaper_than(i64::MAX).context("the windows lost the base")?;
        state.sheet = worms.sheet_of(&found);
        state.count_cycles();
        Ok(())
    }
}
