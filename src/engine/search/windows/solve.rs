//! One window's model, solved by SAT with a potential of its own and limited effort.

use anyhow::Result;

use super::tour::Contracted;
use crate::engine::budget::Budget;
use crate::engine::encoding::Unknowns;
use crate::engine::model::cnf::{Formula, TooLarge, clause_of, literal};
use crate::engine::model::{Model, State};

use crate::engine::search::potential::Fractional;
use crate::engine::solvers::{self, SatAnswer, SatSetup, Solver};

/// The solver is asked at most this often about one window.
const ROUNDS: usize = 60;
const ASCENT_STEPS: usize = 120;
const SMALL_GAP: i64 = 5;
/// Costs are divided until the largest is less than twice this.
const MOST_COST: i32 = 12;

pub struct Solved {
    /// The cheapest other solution found.
    pub found: Option<Vec<bool>>,
    /// Whether there is no better one.
    pub is_exhausted: bool,
}

/// A counter needs small numbers. A change is costed exactly before it is made, so rounding here can
/// only miss a gain.
fn coarsened(mut part: Model) -> Model {
    let states = part.sites.iter().flat_map(|site| site.states.iter());
    let factor = states.map(|state| state.cost / MOST_COST).max().unwrap_or(0);
    for site in part.sites.iter_mut().filter(|_| factor > 1) {
        site.states =
            site.states.iter().map(|&it| State { cost: it.cost / factor, ..it }).collect();
    }
    part
}

/// Looks for any other solution that is no worse than `now` by more than `rise`, so that the search
/// can drift across a plateau, and then for better and better ones.
pub fn solve(
    part: Model,
    graph: &Contracted,
    now: &[bool],
    rise: i64,
    conflicts: u32,
    seed: u32,
    budget: &Budget,
) -> Result<Solved> {
    let mut solved = Solved { found: None, is_exhausted: false };
    let part = &coarsened(part);
    let Some(cost) = part.cost(now) else { return Ok(solved) };
    let relaxed = Fractional::new(part, &Unknowns::independent(), |_| ASCENT_STEPS, budget)?;
    // Halves are sharper, and worth their larger counter once the window is nearly at its best.
    let scale = if cost - relaxed.fine().bound(part) <= SMALL_GAP { 2 } else { 1 };
    let potential = relaxed.coarse(&[scale], budget);
    let mut formula = match Formula::new(part, &potential, Some(cost + rise), budget) {
        Err(error) if error.is::<TooLarge>() => return Ok(solved),
        built => built?,
    };
    let setup =
        SatSetup { variables: formula.variables, seed, budget: budget.clone(), proof: None };
    let mut sat = solvers::open_sat(Solver::Cadical, setup)?;
    formula.clauses().for_each(|(clause, _)| sat.add(clause));
    let used = (0..now.len()).filter(|&atom| now[atom]);
    sat.add(&used.map(|atom| literal(atom, false)).collect::<Vec<_>>());
    for _ in 0..ROUNDS {
        let mut values = match sat.solve(&[], Some(conflicts))? {
            SatAnswer::Satisfied(values) => values,
            SatAnswer::Unsatisfiable => return Ok(Solved { is_exhausted: true, ..solved }),
            SatAnswer::Unknown => break,
        };
        values.truncate(now.len());
        let mut cuts: Vec<Vec<i32>> = part.missed_counts(&values).iter().map(clause_of).collect();
        let leaves = |cut: Vec<usize>| cut.into_iter().map(|atom| literal(atom, true)).collect();
        cuts.extend(graph.cuts(&values).into_iter().map(leaves));
        if cuts.is_empty() {
            let Some(cost) = part.cost(&values) else { break };
            cuts.push(formula.lower_allowance(potential.allowance(part, cost - 1)));
            solved.found = Some(values);
        }
        for cut in &cuts {
            sat.add(cut);
        }
    }
    Ok(solved)
}
