//! HiGHS (Huangfu and Hall), through `good_lp`.
//!
//! It obeys a deadline but cannot be interrupted, so it runs in a child process.

use std::time::Instant;

use anyhow::{Result, bail};
use good_lp::{
    Expression, ProblemVariables, ResolutionError, Solution, SolutionStatus, SolverModel, Variable,
};

use super::{LinearAnswer, LinearLimits};
use crate::engine::budget::Budget;
use crate::engine::model::linear::{LinearModel, Relation};

pub fn solve_linear(
    model: &LinearModel,
    limits: LinearLimits,
    budget: &Budget,
) -> Result<LinearAnswer> {
    let answer = budget.in_child_process(|| solve(model, limits, budget.deadline()))?;
    Ok(answer.unwrap_or(LinearAnswer::Unknown))
}

fn solve(
    model: &LinearModel,
    limits: LinearLimits,
    deadline: Option<Instant>,
) -> Result<LinearAnswer> {
    let mut variables = ProblemVariables::new();
    let columns: Vec<Variable> = (model.columns.iter())
        .map(|column| {
            let bounded = good_lp::variable().min(column.lower).max(column.upper);
            variables.add(if column.integer { bounded.integer() } else { bounded })
        })
        .collect();
    let cost: Expression = model.columns.iter().zip(&columns).map(|(c, &v)| c.cost * v).sum();
    // One thread always: HiGHS refuses a change of thread count, and one thread repeats exactly.
    let mut problem = (variables.minimise(cost).using(good_lp::highs))
        .set_threads(1)
        .set_option("mip_rel_gap", 0.0)
        .set_option("random_seed", (limits.seed % 2_000_000_000) as i32);
    if let Some(deadline) = deadline {
        let left = deadline.saturating_duration_since(Instant::now());
        problem = problem.set_time_limit(left.as_secs_f64());
    }
    if let Some(nodes) = limits.nodes {
        problem = problem.set_option("mip_max_nodes", nodes as i32);
    }
    if model.skips_presolve {
        problem = problem.set_option("presolve", "off");
    }
    if model.prefers_interior_point {
        problem = problem.set_option("solver", "ipm");
    }
    if limits.any_solution {
        problem = problem.set_option("mip_max_improving_sols", 1);
    }
    for row in &model.rows {
        let sum: Expression = row.terms.iter().map(|&(at, factor)| factor * columns[at]).sum();
        problem.add_constraint(match row.relation {
            Relation::AtMost => sum.leq(row.constant),
            Relation::Equal => sum.eq(row.constant),
            Relation::AtLeast => sum.geq(row.constant),
        });
    }
    Ok(match problem.solve() {
        Ok(solution) => LinearAnswer::Solved {
            values: columns.iter().map(|&column| solution.value(column)).collect(),
            // The gap allowed is 0, so a "gap limit" is an optimum within rounding error.
            optimal: !matches!(solution.status(), SolutionStatus::TimeLimit),
        },
        Err(ResolutionError::Infeasible | ResolutionError::Unbounded) => LinearAnswer::Infeasible,
        Err(ResolutionError::Other("NoSolutionFound")) => LinearAnswer::Unknown,
        Err(error) => bail!("HiGHS failed: {error}"),
    })
}
