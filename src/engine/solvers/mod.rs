//! One adapter for each solver. They know nothing of knights.

#[cfg(feature = "solvers")]
mod cadical;
mod command;
#[cfg(feature = "solvers")]
mod highs;

pub mod printed;
#[cfg(feature = "solvers")]
mod tracer;
#[cfg(feature = "solvers")]
mod varisat;

use std::path::PathBuf;

use anyhow::Result;

use super::budget::Budget;
#[cfg(feature = "solvers")]
pub use highs::solve_linear;

/// The solver that searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// The SAT solver CaDiCaL.
    #[default]
    Cadical,
    /// The SAT solver varisat.
    Varisat,
    /// The MILP solver HiGHS.
    Highs,
    /// A shell command that runs a SAT solver, as `--solver-command` takes it.
    #[doc(hidden)]
    Command(&'static str),
}

/// Where an LRAT proof goes. The clauses that the solver is given are numbered from `first_id`.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "solvers"), allow(dead_code))]
pub struct ProofTarget {
    pub path: PathBuf,
    pub first_id: usize,
    /// Derived clauses are numbered from here, which leaves room for lazy cuts below.
    pub first_derived_id: usize,
}

#[cfg_attr(not(feature = "solvers"), allow(dead_code))]
pub struct SatSetup {
    pub variables: i32,
    pub seed: u32,
    pub budget: Budget,
    /// Only CaDiCaL writes one.
    pub proof: Option<ProofTarget>,
}

#[cfg_attr(not(feature = "solvers"), allow(dead_code))]
pub enum SatAnswer {
    /// The truth of variables 1, 2, ...
    Satisfied(Vec<bool>),
    Unsatisfiable,
    Unknown,
}

/// An incremental SAT solver.
pub trait Sat {
    fn add(&mut self, clause: &[i32]);

    /// `conflicts` limits the effort, in a way that repeats exactly.
    fn solve(&mut self, assumptions: &[i32], conflicts: Option<u32>) -> Result<SatAnswer>;

    /// Whether the latest "no" may rest on this assumption.
    fn needed(&mut self, _assumption: i32) -> bool {
        true
    }

    /// Completes the proof file, if there is one.
    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "solvers"), allow(dead_code))]
pub struct LinearLimits {
    /// Branch-and-bound nodes: a limit that repeats exactly.
    pub nodes: Option<u32>,
    /// Stop at the first feasible point.
    pub any_solution: bool,
    pub seed: u32,
}

#[cfg_attr(not(feature = "solvers"), allow(dead_code))]
#[derive(serde::Serialize, serde::Deserialize)]
pub enum LinearAnswer {
    /// The value of each column.
    Solved {
        values: Vec<f64>,
        optimal: bool,
    },
    /// Or unbounded: HiGHS does not always tell which.
    Infeasible,
    Unknown,
}

#[cfg(feature = "solvers")]
pub fn open_sat(solver: Solver, setup: SatSetup) -> Result<Box<dyn Sat>> {
    Ok(match solver {
        Solver::Command(command) => Box::new(command::Outside::new(command, setup)),
        Solver::Varisat => Box::new(varisat::Varisat::new(setup)),
        Solver::Cadical | Solver::Highs => Box::new(cadical::Cadical::new(setup, &[])?),
    })
}

/// CaDiCaL, set for many short calls on one large formula.
#[cfg(feature = "solvers")]
pub fn open_for_short_calls(setup: SatSetup, is_refuting: bool) -> Result<Box<dyn Sat>> {
    let further = if is_refuting { cadical::REFUTING } else { &[] };
    Ok(Box::new(cadical::Cadical::new(setup, &[cadical::SHORT_CALLS, further].concat())?))
}

#[cfg(not(feature = "solvers"))]
const NO_SOLVERS: &str = "this needs a solver, and destrier was built with --no-default-features";

#[cfg(not(feature = "solvers"))]
pub fn open_sat(solver: Solver, setup: SatSetup) -> Result<Box<dyn Sat>> {
    let Solver::Command(command) = solver else { anyhow::bail!(NO_SOLVERS) };
    Ok(Box::new(command::Outside::new(command, setup)))
}

#[cfg(not(feature = "solvers"))]
pub fn open_for_short_calls(_: SatSetup, _: bool) -> Result<Box<dyn Sat>> {
    anyhow::bail!(NO_SOLVERS)
}

#[cfg(not(feature = "solvers"))]
pub fn solve_linear(
    _: &crate::engine::model::linear::LinearModel,
    _: LinearLimits,
    _: &Budget,
) -> Result<LinearAnswer> {
    anyhow::bail!(NO_SOLVERS)
}
