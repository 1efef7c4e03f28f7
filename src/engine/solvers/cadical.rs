//! CaDiCaL (Biere and others), through its incremental interface.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use cadical_sys::{CaDiCal, Status, Terminator};

use super::tracer::Tracer;
use super::{Sat, SatAnswer, SatSetup};
use crate::engine::budget::Budget;

/// The options for many short calls on one large formula. They switch off what goes through every
/// clause now and then, or at each call.
pub const SHORT_CALLS: &[(&str, i32)] =
    &[("inprocessing", 0), ("lucky", 0), ("rephase", 0), ("walk", 0), ("target", 0)];

/// Further options that make a long refutation quicker, but a solution harder to find.
pub const REFUTING: &[(&str, i32)] = &[
    // Clearing out learnt clauses also goes through every clause, so it is rare and thorough.
    ("reduceint", 100),
    ("reducetarget", 90),
    // So does renumbering the variables that are left.
    ("compact", 0),
    // A call goes on from the trail of the one before.
    ("ilb", 2),
    // These add work to each conflict, and save too few conflicts.
    ("bumpreason", 0),
    ("eagersubsume", 0),
    ("shrinkreap", 0),
];

pub struct Cadical {
    solver: CaDiCal,
    variables: i32,
    proof: Option<Rc<RefCell<Tracer>>>,
}

struct Stopper {
    budget: Budget,
    proof: Option<Rc<RefCell<Tracer>>>,
}

impl Terminator for Stopper {
    fn terminated(&mut self) -> bool {
        self.budget.is_spent()
            || self.proof.as_ref().is_some_and(|proof| proof.borrow().has_failed())
    }
}

impl Cadical {
    pub fn new(setup: SatSetup, options: &[(&str, i32)]) -> Result<Self> {
        let mut solver = CaDiCal::new();
        solver.set("seed", (setup.seed % 2_000_000_000) as i32);
        // Most moves are unused and most counters low.
        solver.set("phase", 0);
        // Few restarts: on large boards each one has long straight lines to propagate again.
        solver.set("stabilizeonly", 1);
        for &(option, value) in options {
            solver.set(option, value);
        }
        let proof = setup.proof.map(Tracer::create).transpose()?;
        let proof = proof.map(|writer| Rc::new(RefCell::new(writer)));
        if let Some(proof) = &proof {
            solver.connect_proof_tracer1(Rc::clone(proof), true, false);
        }
        solver.connect_terminator(Stopper { budget: setup.budget, proof: proof.clone() });
        solver.resize(setup.variables);
        Ok(Self { solver, variables: setup.variables, proof })
    }
}

impl Sat for Cadical {
    fn add(&mut self, clause: &[i32]) {
        for &literal in clause.iter().chain(&[0]) {
            self.solver.add(literal);
        }
    }

    fn solve(&mut self, assumptions: &[i32], conflicts: Option<u32>) -> Result<SatAnswer> {
        for &literal in assumptions {
            self.solver.assume(literal);
        }
        if let Some(conflicts) = conflicts {
            self.solver.limit("conflicts", i32::try_from(conflicts).unwrap_or(i32::MAX));
        }
        let answer = match self.solver.solve() {
            Status::SATISFIABLE => {
                SatAnswer::Satisfied((1..=self.variables).map(|v| self.solver.val(v) > 0).collect())
            }
            Status::UNSATISFIABLE => {
                // This makes it derive the clause that refutes the assumptions.
                self.solver.conclude();
                SatAnswer::Unsatisfiable
            }
            Status::UNKNOWN => SatAnswer::Unknown,
        };
        self.proof.as_ref().map_or(Ok(()), |proof| proof.borrow_mut().take_failure())?;
        Ok(answer)
    }

    fn needed(&mut self, assumption: i32) -> bool {
        self.solver.failed(assumption)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.proof.as_ref().map_or(Ok(()), |proof| proof.borrow_mut().finish())
    }
}
