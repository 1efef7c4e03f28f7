//! varisat (Harder), in pure Rust.
//!
//! It has no limits and no interrupt, but it stops when writing its proof fails. So it writes one
//! to nowhere, and the writer fails on demand. After that the solver is unusable.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use anyhow::Result;
use varisat::{ExtendFormula, Lit, ProofFormat};

use super::{Sat, SatAnswer, SatSetup};
use crate::engine::budget::Budget;

/// About what a conflict adds to the proof, by which a limit on conflicts is approximated.
const BYTES_PER_CONFLICT: u64 = 500;

pub struct Varisat {
    solver: varisat::Solver<'static>,
    variables: usize,
    bytes_left: Rc<Cell<u64>>,
    is_broken: bool,
}

struct Tripwire {
    budget: Budget,
    bytes_left: Rc<Cell<u64>>,
}

impl Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes_left.set(self.bytes_left.get().saturating_sub(bytes.len() as u64));
        if self.bytes_left.get() == 0 || self.budget.is_spent() {
            return Err(io::Error::other("stopped"));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Varisat {
    pub fn new(setup: SatSetup) -> Self {
        let bytes_left = Rc::new(Cell::new(u64::MAX));
        let mut solver = varisat::Solver::new();
        let tripwire = Tripwire { budget: setup.budget, bytes_left: Rc::clone(&bytes_left) };
        solver.write_proof(tripwire, ProofFormat::Varisat);
        Self { solver, variables: setup.variables as usize, bytes_left, is_broken: false }
    }
}

fn literals(clause: &[i32]) -> Vec<Lit> {
    clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)).collect()
}

impl Sat for Varisat {
    fn add(&mut self, clause: &[i32]) {
        self.solver.add_clause(&literals(clause));
    }

    fn solve(&mut self, assumptions: &[i32], conflicts: Option<u32>) -> Result<SatAnswer> {
        if self.is_broken {
            return Ok(SatAnswer::Unknown);
        }
        self.bytes_left.set(conflicts.map_or(u64::MAX, |n| u64::from(n) * BYTES_PER_CONFLICT));
        self.solver.assume(&literals(assumptions));
        Ok(match self.solver.solve() {
            Ok(true) => {
                let mut values = vec![false; self.variables];
                for literal in self.solver.model().unwrap_or_default() {
                    values[literal.index()] = literal.is_positive();
                }
                SatAnswer::Satisfied(values)
            }
            Ok(false) => SatAnswer::Unsatisfiable,
            Err(_) => {
                self.is_broken = true;
                SatAnswer::Unknown
            }
        })
    }
}
