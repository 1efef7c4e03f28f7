//! Clauses that only an export needs. No certificate holds them, so they have no rules.

use crate::engine::model::Count;
use crate::engine::model::cnf::literal;
use crate::engine::model::linear::{LinearModel, Relation};

pub struct Clauses {
    pub variables: usize,
    pub count: usize,
    /// Each clause ends with a 0.
    literals: Vec<i32>,
}

impl Clauses {
    /// None yet, for a model that has this many variables already.
    pub const fn after(variables: usize) -> Self {
        Self { variables, count: 0, literals: Vec::new() }
    }

    /// Makes new variables, and returns the first.
    pub const fn declare(&mut self, count: usize) -> i32 {
        self.variables += count;
        (self.variables - count + 1) as i32
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause.into_iter().chain([0]));
        self.count += 1;
    }

    pub fn add_exactly_one(&mut self, literals: &[i32]) {
        self.add(literals.iter().copied());
        for (at, &one) in literals.iter().enumerate() {
            for &other in &literals[..at] {
                self.add([-one, -other]);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[i32]> {
        self.literals.split(|&literal| literal == 0).take(self.count)
    }

    /// The formula allows no more of the rarer truth value than the count does, but demands only
    /// one. This demands them all, by a sequential counter (Sinz, 2005).
    pub fn complete_count(&mut self, count: &Count) {
        let Some(others) = count.atoms.len().checked_sub(count.number) else {
            return self.add([]);
        };
        let (value, wanted) = (count.number <= others, count.number.min(others));
        if wanted < 2 {
            return;
        }
        // Variable `row + j` needs more than j of the atoms so far to have the value.
        let mut row = self.declare(wanted);
        (0..wanted as i32).for_each(|j| self.add([-(row + j)]));
        for &atom in &count.atoms {
            let earlier = std::mem::replace(&mut row, self.declare(wanted));
            for j in 0..wanted as i32 {
                self.add([-(row + j), earlier + j, literal(atom, value)]);
                if j > 0 {
                    self.add([-(row + j), earlier + j - 1]);
                }
            }
        }
        self.add([row + wanted as i32 - 1]);
    }

    /// Adds each clause as a row, where variable v is column v - 1. The new columns are continuous.
    pub fn add_to(&self, linear: &mut LinearModel) {
        while linear.columns.len() < self.variables {
            linear.add_column(0.0, 1.0, false, 0.0);
        }
        for clause in self.iter() {
            let negated = clause.iter().filter(|&&literal| literal < 0).count();
            let term = |it: &i32| (it.unsigned_abs() as usize - 1, f64::from(it.signum()));
            let terms = clause.iter().map(term).collect();
            linear.add_row(terms, Relation::AtLeast, 1.0 - negated as f64);
        }
    }
}
