//! Solves the program by a first-order method, whose every iterate is a sound potential: the
//! primal-dual hybrid gradient of Chambolle and Pock (2011), with the reflection, anchoring and
//! restarts of Lu and Yang (2024).
//!
//! Each class holds a mixture of its states, which drifts towards the cheap ones. Each unknown
//! moves against the disagreement between the mixtures that it joins. A step is one pass, and needs
//! no factorisation, so it serves a window and a whole large board alike.

use std::rc::Rc;

use super::program::{Class, Program, each_bit};
use crate::engine::budget::Budget;

/// The anchor moves once the steps have shrunk by this, or it has served this share of all steps.
const RESTART_SHRINKAGE: f64 = 0.2;
const RESTART_SHARE: f64 = 0.36;
/// A mean square step at which the iterates have settled.
const SETTLED: f64 = 1e-11;

#[derive(Clone)]
struct Point {
    /// The share of each state of each class.
    mixtures: Vec<f64>,
    values: Vec<f64>,
}

#[derive(Clone)]
pub struct Ascent {
    pub program: Rc<Program>,
    best: Point,
    /// By class.
    mixture_rates: Vec<f64>,
    /// By unknown; 0 once it is pinned.
    value_rates: Vec<f64>,
}

impl Ascent {
    pub fn new(program: Program) -> Self {
        // Weights are of the size of the costs, and shares are of size 1.
        let balance = 1.0 / program.unit;
        let mut loads = vec![0.0; program.gains.len()];
        for class in &program.classes {
            let mut sharers = [0.0; 16];
            class.terms.iter().for_each(|&(position, _)| sharers[position] += 1.0);
            for &(position, tie) in &class.terms {
                loads[tie.unknown] += class.copies * sharers[position];
            }
        }
        let even = |class: &Class| vec![1.0 / class.states.len() as f64; class.states.len()];
        let mixtures = program.classes.iter().flat_map(even).collect();
        Self {
            best: Point { mixtures, values: vec![0.0; loads.len()] },
            mixture_rates: program.classes.iter().map(|it| balance / stiffness(it)).collect(),
            value_rates: loads
                .iter()
                .map(|&it| if it > 0.0 { 1.0 / (balance * it) } else { 0.0 })
                .collect(),
            program: Rc::new(program),
        }
    }

    /// The same, with every unknown at 0.
    pub fn at_zero(&self) -> Self {
        let mut zero = self.clone();
        zero.best.values.fill(0.0);
        zero
    }

    pub fn values(&self) -> &[f64] {
        &self.best.values
    }

    pub fn is_pinned(&self, unknown: usize) -> bool {
        self.value_rates[unknown] == 0.0
    }

    pub fn pin(&mut self, unknown: usize, value: f64) {
        (self.best.values[unknown], self.value_rates[unknown]) = (value, 0.0);
    }

    /// Takes this many steps, or fewer if it settles or the budget is spent.
    pub fn climb(&mut self, steps: usize, budget: &Budget) {
        let (mut anchor, mut point) = (self.best.clone(), self.best.clone());
        let (mut age, mut first_length) = (0.0, 0.0);
        let settled = SETTLED * self.value_rates.len() as f64;
        for step in (0..steps).take_while(|_| !budget.is_spent()) {
            let length = self.step_from(&point);
            if length <= settled {
                break;
            } else if age == 0.0 {
                first_length = length;
            }
            age += 1.0;
            if length < RESTART_SHRINKAGE.powi(2) * first_length
                || age > 10.0 + RESTART_SHARE * step as f64
            {
                (anchor, point, age) = (self.best.clone(), self.best.clone(), 0.0);
                continue;
            }
            let pull = 1.0 / (age + 1.0);
            reflect(&mut point.mixtures, &self.best.mixtures, &anchor.mixtures, pull);
            reflect(&mut point.values, &self.best.values, &anchor.values, pull);
        }
    }

    /// Puts the next iterate in `best`, and returns the squared length of the step.
    fn step_from(&mut self, point: &Point) -> f64 {
        let Point { mixtures, values } = &mut self.best;
        // Until the last loop, `values` gathers each unknown's gradient.
        values.copy_from_slice(&self.program.gains);
        let (mut start, mut length) = (0, 0.0);
        for (class, rate) in self.program.classes.iter().zip(&self.mixture_rates) {
            let span = start..start + class.states.len();
            start = span.end;
            let (old, new) = (&point.mixtures[span.clone()], &mut mixtures[span]);
            let charge = class.charges(&point.values);
            for ((state, old), new) in class.states.iter().zip(old).zip(&mut *new) {
                *new = old - rate * charge(*state);
            }
            let level = level_that_leaves_one(new);
            let mut truths = [0.0; 16];
            for ((state, old), new) in class.states.iter().zip(old).zip(new) {
                *new = (*new - level).max(0.0);
                length += (*new - old) * (*new - old);
                each_bit(state.bits, |position| truths[position] += 2.0 * *new - old);
            }
            for &(position, tie) in &class.terms {
                values[tie.unknown] += class.copies * tie.sign as f64 * truths[position];
            }
        }
        for ((new, old), rate) in values.iter_mut().zip(&point.values).zip(&self.value_rates) {
            length += (*new * rate / self.program.unit).powi(2);
            *new = old + *new * rate;
        }
        length
    }
}

/// Mirrors a point in its next iterate, and draws it towards the anchor.
fn reflect(point: &mut [f64], next: &[f64], anchor: &[f64], pull: f64) {
    for ((point, next), anchor) in point.iter_mut().zip(next).zip(anchor) {
        *point = (1.0 - pull) * (2.0 * next - *point) + pull * anchor;
    }
}

/// The level above which the numbers' excesses add up to 1, by Michelot's (1986) iteration.
fn level_that_leaves_one(numbers: &[f64]) -> f64 {
    let mut level =
        numbers.iter().fold(f64::MIN, |most, &it| if it > most { it } else { most }) - 1.0;
    let mut count_before = usize::MAX;
    loop {
        let (mut sum, mut count) = (0.0, 0);
        for &number in numbers {
            sum += if number > level { number } else { 0.0 };
            count += usize::from(number > level);
        }
        if count >= count_before || count == 0 {
            return level;
        }
        (level, count_before) = ((sum - 1.0) / count as f64, count);
    }
}

/// How strongly a change of mixture can move the atoms: Gershgorin's bound on their scatter matrix.
fn stiffness(class: &Class) -> f64 {
    let mut together = [[0.0_f64; 16]; 16];
    for state in &class.states {
        each_bit(state.bits, |a| each_bit(state.bits, |b| together[a][b] += 1.0));
    }
    let atoms = 0..class.terms.iter().map(|term| term.0 + 1).max().unwrap_or(0);
    let scatter = |a: usize, b: usize| {
        together[a][b] - together[a][a] * together[b][b] / class.states.len() as f64
    };
    atoms.clone().map(|a| atoms.clone().map(|b| scatter(a, b).abs()).sum()).fold(0.5, f64::max)
}
