//! Turns demands and an order of the cells into steps, by giving everything that must be remembered
//! a field for as long as it matters.

use anyhow::Result;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::demands::{Demands, MEASURE};
use super::needs::{Charges, NEED_BITS, Needs};
use super::packed::{Field, Layout, bits_for};
use super::size::Spread;
use super::step::{Choice, PendingMove, RunningSum, Step};
use crate::board::{Cell, Crossings, Move, Shape, Symmetry, codes_in, opposite};
use crate::engine::budget::Budget;

pub struct Plan {
    pub cells: Vec<Cell>,
    /// For each cell, the number of its step.
    pub steps: Vec<usize>,
    /// After each step, how many states the frontier could have.
    pub spreads: Vec<Spread>,
    pub profile_words: usize,
    pub slots: usize,
    /// The part of the measure that every tour has, which no step charges.
    pub least_measure: i64,
    pub measure_limit: Option<i64>,
}

/// A move whose use a later step must know.
struct Memory {
    field: Field,
    last_step: usize,
}

struct Planner<'a> {
    demands: &'a Demands,
    /// These four are by the board's index.
    turn: Vec<usize>,
    needs: Vec<Needs>,
    fields: Vec<Field>,
    slots: Vec<u8>,
    frontier: Vec<Cell>,
    /// The cell that has each slot.
    holders: Vec<Option<Cell>>,
    memories: FxHashMap<Move, Memory>,
    /// By sum: its field while it runs, the last step that adds to it, and its least total.
    sum_fields: Vec<Option<Field>>,
    last_steps: Vec<usize>,
    least: Vec<i64>,
    layout: Layout,
    moves: &'a [Move],
    crossings: Option<Crossings<'a>>,
}

impl Plan {
    /// New steps are added to `known`, which several plans may share.
    pub fn new(
        demands: &Demands,
        cells: Vec<Cell>,
        known: &mut IndexSet<Step>,
        budget: &Budget,
    ) -> Result<Self> {
        let is_usable = |step: &Move| demands.neighbours(step.from).any(|it| it.0 == step.code);
        let moves: Vec<Move> = demands.board.moves(demands.leaper).filter(is_usable).collect();
        let mut planner = Planner::new(demands, &cells, &moves, budget)?;
        let (mut steps, mut spreads) = (Vec::new(), Vec::new());
        for (turn, &cell) in cells.iter().enumerate() {
            budget.check()?;
            steps.push(known.insert_full(planner.step(turn, cell)).0);
            let needs = planner.frontier.iter().map(|&it| (it, &planner.needs[planner.index(it)]));
            spreads.push(Spread::of(demands, needs));
        }
        Ok(Self {
            cells,
            steps,
            spreads,
            profile_words: planner.layout.words(),
            slots: if demands.shape == Shape::TwoFactor { 0 } else { planner.holders.len() },
            least_measure: planner.least[MEASURE],
            measure_limit: demands.sums[MEASURE].1,
        })
    }
}

impl<'a> Planner<'a> {
    fn new(
        demands: &'a Demands,
        cells: &[Cell],
        moves: &'a [Move],
        budget: &Budget,
    ) -> Result<Self> {
        let Demands { board, leaper, sums, .. } = demands;
        let counts_crossings = sums.iter().any(|(sum, _)| sum.per_crossing != 0);
        let last_step = |crosses: bool| if crosses { cells.len() - 1 } else { 0 };
        let mut planner = Self {
            demands,
            turn: vec![0; board.area()],
            needs: (0..board.area()).map(|_| Needs::default()).collect(),
            fields: vec![Field::default(); board.area()],
            slots: vec![0; board.area()],
            frontier: Vec::new(),
            holders: Vec::new(),
            memories: FxHashMap::default(),
            sum_fields: vec![None; sums.len()],
            last_steps: sums.iter().map(|(sum, _)| last_step(sum.per_crossing != 0)).collect(),
            least: vec![0; sums.len()],
            layout: Layout::default(),
            moves,
            crossings: counts_crossings.then(|| Crossings::among(*leaper, moves)),
        };
        for (turn, &cell) in cells.iter().enumerate() {
            budget.check()?;
            let weight = |sum: usize, bits| sums[sum].0.at(cell, bits).into();
            let needs = Needs::new(demands.ways(cell), weight, &mut planner.least);
            for &sum in &needs.sums {
                planner.last_steps[sum] = planner.last_steps[sum].max(turn);
            }
            (planner.turn[board.index(cell)], planner.needs[board.index(cell)]) = (turn, needs);
        }
        Ok(planner)
    }

    const fn index(&self, cell: Cell) -> usize {
        self.demands.board.index(cell)
    }

    /// The step that decides a move.
    fn turn_of(&self, step: Move) -> usize {
        self.turn[self.index(step.from)].min(self.turn[self.index(step.to)])
    }

    fn step(&mut self, turn: usize, cell: Cell) -> Step {
        let mut step = Step { need: self.fields[self.index(cell)], ..Step::default() };
        // A step reads all its fields and slots before it writes any, so these are free at once.
        self.frontier.retain(|&other| other != cell);
        self.holders.iter_mut().filter(|it| **it == Some(cell)).for_each(|it| *it = None);
        let expiring = self.memories.values().filter(|memory| memory.last_step == turn);
        step.freed = expiring.map(|memory| memory.field).chain([step.need]).collect();
        step.freed.sort_unstable();
        step.freed.iter().for_each(|&field| self.layout.free(field));
        for (code, other) in self.demands.neighbours(cell) {
            if self.turn[self.index(other)] > turn {
                step.moves.push(self.pending_move(turn, cell, code, other));
            }
        }
        self.memories.retain(|_, memory| memory.last_step > turn);
        step.choices = self.choices(cell);
        self.add_sums(turn, &mut step);
        if turn + 1 + self.frontier.len() == self.demands.board.cell_count() {
            step.last_needs =
                Some(self.frontier.iter().map(|&it| self.fields[self.index(it)]).collect());
        }
        step
    }

    fn images(&self, step: Move) -> Vec<Move> {
        let Demands { board, leaper, .. } = self.demands;
        self.demands.orbit(step, |symmetry: Symmetry, it| {
            Move::new(*leaper, symmetry.cell(board, it.from), symmetry.code(*leaper, it.code))
        })
    }

    fn pending_move(&mut self, turn: usize, cell: Cell, code: u8, other: Cell) -> PendingMove {
        let (index, step) = (self.index(other), Move::new(self.demands.leaper, cell, code));
        let need_before = self.fields[index];
        if !self.frontier.contains(&other) {
            self.frontier.push(other);
            self.fields[index] = self.layout.take(NEED_BITS);
            let slot = self.holders.iter().position(Option::is_none).unwrap_or(self.holders.len());
            self.holders.resize(self.holders.len().max(slot + 1), None);
            (self.holders[slot], self.slots[index]) = (Some(other), slot as u8);
        }
        let images = self.images(step);
        let crossed = self.crossings.iter().flat_map(|all| all.of(step, 0..usize::MAX));
        let crossed: Vec<Move> = crossed.map(|place| self.moves[place]).collect();
        let memories = |moves: &[Move]| {
            let earlier = moves.iter().filter(|&&it| self.turn_of(it) < turn);
            let mut fields: Vec<Field> = earlier.map(|it| self.memories[it].field).collect();
            fields.sort_unstable();
            fields
        };
        let last_step = images.iter().chain(&crossed).map(|&it| self.turn_of(it)).max();
        let (twin, crossed) = (memories(&images).first().copied(), memories(&crossed));
        let mut memory = Field::default();
        if let Some(last_step) = last_step.filter(|&last_step| last_step > turn) {
            memory = self.layout.take(1);
            self.memories.insert(step, Memory { field: memory, last_step });
        }
        let effects = self.needs[index].decide(opposite(code));
        PendingMove {
            code,
            need: [need_before, self.fields[index]],
            effects,
            memory,
            twin,
            crossed,
        }
    }

    fn choices(&self, cell: Cell) -> Vec<Choice> {
        let (leaper, needs) = (self.demands.leaper, &self.needs[self.index(cell)]);
        let slot = |cell: Cell| Some(self.slots[self.index(cell)]);
        // A reflection in a line through the cell can map one of its moves to another.
        let is_symmetric = |bits: u8| {
            let images = codes_in(bits).flat_map(|code| self.images(Move::new(leaper, cell, code)));
            let mut own =
                images.filter(|&image| self.turn_of(image) == self.turn[self.index(cell)]);
            own.all(|image| codes_in(bits).any(|code| Move::new(leaper, cell, code) == image))
        };
        let mut choices = Vec::new();
        for (number, need) in needs.all.iter().enumerate() {
            for (bits, weights) in need.choices.iter().filter(|it| is_symmetric(it.0)) {
                let others = codes_in(*bits).map(|code| slot(cell.shifted(leaper.step(code))));
                let mut joined: Vec<Option<u8>> = others.collect();
                let flags = u8::from(need.moves == 1) << joined.len();
                joined.extend((need.moves == 1).then(|| slot(cell)));
                joined.extend((need.moves + bits.count_ones() == 1).then_some(None));
                let joins =
                    joined.try_into().ok().filter(|_| self.demands.shape != Shape::TwoFactor);
                let charges = needs.charges(weights);
                choices.push(Choice { need: number as u8, bits: *bits, charges, joins, flags });
            }
        }
        choices
    }

    /// Gives a step the sums that it changes or ends, and renumbers its charges to match.
    fn add_sums(&mut self, turn: usize, step: &mut Step) {
        let sums = &self.demands.sums;
        let is_due = |&sum: &usize| self.last_steps[sum] == turn || sums[sum].0.per_crossing != 0;
        let mut touched: IndexSet<usize> =
            [MEASURE].into_iter().chain((0..sums.len()).filter(is_due)).collect();
        let effects =
            step.moves.iter_mut().flat_map(|it| it.effects.iter_mut().flatten().flatten());
        let charges = effects.map(|effect| &mut effect.charges);
        let charges = charges.chain(step.choices.iter_mut().map(|choice| &mut choice.charges));
        for (sum, _) in charges.flat_map(|charges: &mut Charges| charges.iter_mut()) {
            *sum = touched.insert_full(*sum).0;
        }
        step.measure_per_crossing = sums[MEASURE].0.per_crossing.into();
        for &number in touched.iter().skip(1) {
            let per_crossing = i64::from(sums[number].0.per_crossing);
            // Crossings of negative weight are paid from a float, so the total never falls below 0.
            let float =
                (-per_crossing).max(0) * (self.demands.board.cell_count().pow(2) / 2) as i64;
            let room = sums[number].1.unwrap_or(0) - self.least[number] + float;
            let (before, is_last) = (self.sum_fields[number], self.last_steps[number] == turn);
            let most = if is_last { room } else { room + float };
            let take = || self.layout.take(bits_for(most.max(0) as u64));
            let after = if is_last { Field::default() } else { before.unwrap_or_else(take) };
            self.sum_fields[number] = Some(after);
            let added = if before.is_none() { float } else { 0 };
            let field = [before.unwrap_or_default(), after];
            step.sums.push(RunningSum { field, added, per_crossing, most });
            if is_last {
                step.freed.push(field[0]);
                self.layout.free(field[0]);
            }
        }
    }
}
