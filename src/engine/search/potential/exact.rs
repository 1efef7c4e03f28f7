//! Finds whole weights with the greatest base: the dual of the model's LP, as a small MILP.

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::engine::budget::Budget;
use crate::engine::encoding::Unknowns;
use crate::engine::model::linear::{LinearModel, Relation};
use crate::engine::model::{Model, Potential, Tie};
use crate::engine::solvers::{self, LinearAnswer, LinearLimits};

/// No weight needs to be larger, in turns. The limit also keeps the program bounded.
const MAX_WEIGHT: f64 = 4.0;
const BRANCH_NODES: u32 = 20;

/// The tie of each atom of each site, and how many unknowns they use; the price is the last.
fn spread(model: &Model, unknowns: &Unknowns) -> (Vec<Vec<Option<Tie>>>, usize) {
    let mut holders = vec![0; model.atoms.len()];
    for &atom in model.sites.iter().flat_map(|site| &site.scope) {
        holders[atom] += 1;
    }
    let price = unknowns.ties.iter().flatten().map(|tie| tie.unknown + 1).max().unwrap_or(0);
    let mut is_priced = vec![false; model.atoms.len()];
    for &atom in model.counts.iter().take(unknowns.prices.min(1)).flat_map(|count| &count.atoms) {
        is_priced[atom] = true;
    }
    let mut seen = vec![0; model.atoms.len()];
    let mut tie_at = |atom: usize| {
        seen[atom] += 1;
        let tie = unknowns
            .ties
            .get(atom)
            .copied()
            .flatten()
            .filter(|_| holders[atom] > 1 && !is_priced[atom]);
        match seen[atom] {
            1 if is_priced[atom] => Some(Tie { unknown: price, sign: 1 }),
            1 => tie,
            2 => tie.map(|tie| Tie { sign: -tie.sign, ..tie }),
            _ => None,
        }
    };
    let ties = model.sites.iter().map(|site| site.scope.iter().map(|&atom| tie_at(atom)).collect());
    (ties.collect(), price + 1)
}

/// Any weights are sound, so a solver that stops early only costs sharpness.
pub fn find(model: &Model, unknowns: &Unknowns, seed: u32, budget: &Budget) -> Result<Potential> {
    let scale = unknowns.exact_scale.unwrap_or(1);
    let (ties, count) = spread(model, unknowns);
    let priced = model.counts.first().filter(|_| unknowns.prices > 0);
    let mut program = LinearModel::default();
    let limit = MAX_WEIGHT * scale as f64;
    for _ in 0..count {
        program.add_column(-limit, limit, true, 0.0);
    }
    program.columns[count - 1].cost = priced.map_or(0.0, |count| count.number as f64);
    // Sites whose states have the same charges share one floor.
    let mut floors = FxHashMap::default();
    for (site, ties) in model.sites.iter().zip(&ties).filter(|(site, _)| !site.states.is_empty()) {
        let mut charges: Vec<(Vec<(usize, i64)>, i32)> = Vec::new();
        for state in site.states.iter() {
            let held = ties.iter().enumerate().filter(|&(at, _)| state.holds(at));
            let mut terms: Vec<_> =
                held.filter_map(|(_, tie)| tie.map(|t| (t.unknown, t.sign))).collect();
            terms.sort_unstable();
            charges.push((terms, state.cost));
        }
        charges.sort_unstable();
        charges.dedup();
        let floor = *floors.entry(charges).or_insert_with_key(|charges| {
            let floor = program.add_column(f64::NEG_INFINITY, f64::INFINITY, true, 0.0);
            for (terms, cost) in charges {
                let weights = terms.iter().map(|&(unknown, sign)| (unknown, -sign as f64));
                let terms = weights.chain([(floor, 1.0)]).collect();
                program.add_row(terms, Relation::AtMost, (scale * i64::from(*cost)) as f64);
            }
            floor
        });
        program.columns[floor].cost -= 1.0;
    }
    let limits = LinearLimits { nodes: Some(BRANCH_NODES), seed, any_solution: false };
    let LinearAnswer::Solved { values, .. } = solvers::solve_linear(&program, limits, budget)?
    else {
        return Ok(Potential::zero());
    };
    let value = |unknown: usize| values[unknown].round() as i64;
    let weight = |tie: &Option<Tie>| tie.map_or(0, |tie| tie.sign * value(tie.unknown));
    let weights = ties.iter().map(|ties| ties.iter().map(weight).collect()).collect();
    let found = Potential {
        scale,
        weights,
        prices: priced.iter().map(|_| value(count - 1)).collect(),
        caps: Vec::new(),
    };
    Ok(if found.base(model) > 0 { found } else { Potential::zero() })
}
