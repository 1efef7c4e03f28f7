//! The search for a family among all fields. The costs are tried from the least upwards. At each, the
//! fields take turns, because one that has no family may take for ever to refute, a cut at a time.

use anyhow::Result;

use super::ring::{Layout, Ring};
use crate::board::Cover;
use crate::engine::budget::Budget;
use crate::engine::model::cnf::{Formula, clause_of, literal};
use crate::engine::model::{Constraint, INFINITE, Potential};
use crate::engine::search::potential;
use crate::engine::solvers::{Sat, SatAnswer, SatSetup, open_sat};
use crate::engine::{Options, Progress};
use crate::topics::bounds::Field;

/// The costs that are tried, the turns that a field gets at each, and the size of a turn.
const COSTS: i64 = 10;
const TURNS: usize = 30;
const CANDIDATES_A_TURN: usize = 20;
const CONFLICTS_A_CANDIDATE: u32 = 10_000;

/// How a search stands. It is kept up to date, so that a limit loses nothing.
#[derive(Default)]
pub struct Standing {
    pub base: Option<(i64, Cover)>,
    /// No base of the kind has fewer turns, by the solver's word.
    pub least_cost: i64,
    /// The greatest cost that was tried.
    pub tried: i64,
}

/// One field, with what has been learnt about it.
struct Case<'a> {
    ring: Ring<'a>,
    potential: Potential,
    cuts: Vec<Constraint>,
}

/// The question whether a case has a family of some cost.
struct Trial<'a, 'b> {
    case: &'b mut Case<'a>,
    sat: Box<dyn Sat>,
    /// The ring's ways that are not refuted, as assumptions.
    open: Vec<Vec<i32>>,
}

/// The fields that repeat with the bands and have only these directions, if any are given. Of those
/// that a symmetry of the layout exchanges, one is enough.
fn fields(Layout { board, bands, .. }: &Layout, directions: &[u8]) -> Vec<Field> {
    let (size, starts) = (board.width(), &bands.starts);
    let mut pairs = starts.iter().zip(starts.iter().rev());
    let is_symmetric = pairs.all(|(left, right)| left + right + bands.width == size as usize);
    let is_allowed = |code: u8| directions.is_empty() || directions.contains(&(0x11 << code));
    let (mut chosen, mut images) = (Vec::new(), Vec::new());
    for field in Field::classes().into_iter().flatten() {
        let repeats = bands.width.is_multiple_of(field.period() as usize);
        if repeats && field.directions().all(is_allowed) && !images.contains(&field) {
            let mut image = field.clone();
            for _ in 0..if is_symmetric { 4 } else { 1 } {
                images.extend([image.transposed(), image.clone()]);
                image = image.transposed().mirrored(size - 1);
            }
            chosen.push(field);
        }
    }
    chosen
}

impl Standing {
    pub fn search(
        &mut self,
        layout: &Layout,
        directions: &[u8],
        options: &Options,
        budget: &Budget,
    ) -> Result<()> {
        let (fields, mut cases) = (fields(layout, directions), Vec::new());
        for (number, field) in (1..).zip(&fields) {
            budget.check()?;
            options.announce(format!("finding a potential for field {number} of {}", fields.len()));
            let ring = Ring::new(layout, field.clone());
            if ring.model.sites.iter().all(|site| !site.states.is_empty()) {
                let potential =
                    potential::find(&ring.model, &ring.unknowns(), options.seed, budget)?;
                cases.push(Case { ring, potential, cuts: Vec::new() });
            }
        }
        let bound = |case: &Case| case.potential.bound(&case.ring.model);
        let least = cases.iter().map(bound).min().unwrap_or(INFINITE);
        self.least_cost = least;
        for cost in least..least.saturating_add(COSTS) {
            self.tried = cost;
            let within_reach = cases.iter_mut().filter(|case| bound(case) <= cost);
            let trials = within_reach.map(|case| Trial::new(case, cost, options, budget));
            let mut trials = trials.collect::<Result<Vec<_>>>()?;
            for _ in 0..TURNS {
                if trials.is_empty() {
                    break;
                }
                let stage = format!("trying {cost} in {} of the fields", trials.len());
                (options.progress)(&Progress { stage, best: None, bound: Some(self.least_cost) });
                for trial in &mut trials {
                    self.base = trial.take_turn(budget)?;
                    if self.base.is_some() {
                        return Ok(());
                    }
                }
                trials.retain(|trial| !trial.open.is_empty());
            }
            if trials.is_empty() {
                self.least_cost = cost + 1;
            }
        }
        Ok(())
    }
}

impl<'a, 'b> Trial<'a, 'b> {
    fn new(case: &'b mut Case<'a>, cost: i64, options: &Options, budget: &Budget) -> Result<Self> {
        let formula = Formula::new(&case.ring.model, &case.potential, Some(cost), budget)?;
        let (variables, seed) = (formula.variables, options.seed);
        let setup = SatSetup { variables, seed, budget: budget.clone(), proof: None };
        let mut sat = open_sat(options.solver, setup)?;
        formula.clauses().for_each(|(clause, _)| sat.add(clause));
        case.cuts.iter().for_each(|cut| sat.add(&clause_of(cut)));
        let assumed = |way: &Vec<_>| way.iter().map(|&atom| literal(atom, true)).collect();
        let open = case.ring.ways.iter().map(assumed).collect();
        Ok(Self { case, sat, open })
    }

    /// Looks at a few candidates of the first open way, which then goes last unless it is refuted.
    /// Returns a proved base, after its turns.
    fn take_turn(&mut self, budget: &Budget) -> Result<Option<(i64, Cover)>> {
        let (ring, way) = (&self.case.ring, self.open.remove(0));
        for _ in 0..CANDIDATES_A_TURN {
            let answer = self.sat.solve(&way, Some(CONFLICTS_A_CANDIDATE))?;
            budget.check()?;
            let assignment = match answer {
                SatAnswer::Satisfied(assignment) => assignment,
                SatAnswer::Unsatisfiable => return Ok(None),
                SatAnswer::Unknown => break,
            };
            let base = ring.decode(&assignment);
            let cuts = ring.cuts(&base, budget)?;
            if cuts.is_empty() {
                return Ok(ring.model.cost(&assignment).zip(Some(base)));
            }
            for cut in &cuts {
                self.sat.add(&clause_of(cut));
            }
            self.case.cuts.extend(cuts);
        }
        self.open.push(way);
        Ok(None)
    }
}
