//! The complete models against the lazy cuts, one assignment at a time.

use serde_json::{Value, json};

use super::clauses::Clauses;
use crate::engine::budget::Budget;
use crate::engine::encoding::Complete;
use crate::engine::model::cnf::{Formula, literal};
use crate::engine::model::linear::LinearModel;
use crate::engine::model::{Count, Potential};
use crate::engine::solvers::{self, LinearAnswer, LinearLimits, Sat, SatAnswer, SatSetup, Solver};
use crate::run::instance::Task;

const SAMPLES: usize = 150;
const LINEAR_SAMPLES: usize = 6;

fn solver<'a>(variables: usize, clauses: impl Iterator<Item = &'a [i32]>) -> Box<dyn Sat> {
    let budget = Budget::unlimited();
    let setup = SatSetup { variables: variables as i32, seed: 0, budget, proof: None };
    let mut sat = solvers::open_sat(Solver::Cadical, setup).unwrap();
    clauses.for_each(|clause| sat.add(clause));
    sat
}

fn cube(assignment: &[bool]) -> Vec<i32> {
    assignment.iter().enumerate().map(|(atom, &value)| literal(atom, value)).collect()
}

fn admits(sat: &mut dyn Sat, assignment: &[bool]) -> bool {
    matches!(sat.solve(&cube(assignment), None).unwrap(), SatAnswer::Satisfied(_))
}

fn samples(mut sat: Box<dyn Sat>, atoms: usize) -> Vec<Vec<bool>> {
    let next = || {
        let SatAnswer::Satisfied(mut values) = sat.solve(&[], None).unwrap() else { return None };
        values.truncate(atoms);
        sat.add(&cube(&values).iter().map(|literal| -literal).collect::<Vec<_>>());
        Some(values)
    };
    std::iter::from_fn(next).take(SAMPLES).collect()
}

fn linear_admits(problem: &dyn Complete, assignment: &[bool]) -> bool {
    let mut linear = LinearModel::from_model(problem.model(), None);
    problem.path_demands().unwrap().iter().for_each(|demand| demand.add_rows(&mut linear));
    for (column, &value) in linear.columns.iter_mut().zip(assignment) {
        (column.lower, column.upper) = (f64::from(value), f64::from(value));
    }
    let answer =
        solvers::solve_linear(&linear, LinearLimits::default(), &Budget::unlimited()).unwrap();
    matches!(answer, LinearAnswer::Solved { .. })
}

/// Compares them on assignments of the bare model and of the complete one. Returns the number of
/// solutions that the complete one has, up to `SAMPLES`, and of the non-solutions that it refused.
fn compare(task: &Value) -> (usize, usize) {
    let problem = serde_json::from_value::<Task>(task.clone()).unwrap().single_model().unwrap();
    let model = problem.model();
    let formula = Formula::new(model, &Potential::zero(), None, &Budget::unlimited()).unwrap();
    let bare = || formula.clauses().map(|(clause, _)| clause);
    let mut more = Clauses::after(formula.variables as usize);
    model.counts.iter().for_each(|count| more.complete_count(count));
    problem.path_demands().unwrap().iter().for_each(|demand| demand.add_clauses(&mut more));
    let complete = || solver(more.variables, bare().chain(more.iter()));
    let solutions = samples(complete(), model.atoms.len());
    let others = samples(solver(more.variables, bare()), model.atoms.len());
    let (mut judge, mut seen) = (complete(), [0, 0]);
    for assignment in solutions.iter().chain(&others) {
        let is_solution =
            super::flaw(model, assignment).is_none() && problem.cuts(assignment).is_empty();
        assert_eq!(admits(&mut *judge, assignment), is_solution, "{task}");
        seen[usize::from(is_solution)] += 1;
        if seen[usize::from(is_solution)] <= LINEAR_SAMPLES {
            assert_eq!(linear_admits(&*problem, assignment), is_solution, "{task}");
        }
    }
    (solutions.len(), seen[0])
}

#[test]
fn a_complete_cover_has_exactly_the_known_tours() {
    // OEIS A070030 and A169696 count the tours of 3 x n, and A175855 those of 5 x 2n.
    for (width, height, shape, tours) in [
        (5, 6, "closed", 8),
        (3, 10, "closed", 16),
        (3, 8, "closed", 0),
        (4, 5, "closed", 0),
        (3, 4, "open", 8),
        (3, 7, "open", 52),
    ] {
        let task = json!({"turns": {"board": {"width": width, "height": height}, "shape": shape}});
        let (solutions, refused) = compare(&task);
        assert!(solutions == tours && refused > 0, "{task}: {solutions}, {refused}");
    }
}

#[test]
fn a_complete_heel_has_no_cycle_and_keeps_its_rule() {
    let sizes = [("free", 1, 4), ("free", 3, 4), ("free", 6, 4), ("lanes", 8, 4), ("boxed", 8, 4)];
    let counts = sizes.map(|(rule, period, depth)| {
        let heel = json!({"rule": rule, "period": period, "depth": depth, "objective": "turns"});
        compare(&json!({ "heel": heel }))
    });
    let has_both = |&(solutions, refused): &(usize, usize)| solutions > 0 && refused > 0;
    assert!(counts[..3].iter().any(has_both) && counts[3..].iter().any(has_both), "{counts:?}");
}

#[test]
fn a_complete_linking_is_one_tour() {
    let compare_freely = |instance: &str| {
        let mut task = serde_json::from_str::<Value>(instance).unwrap()["solve"].take();
        task["link"]["exchange"] = json!("fewest");
        task["link"]["all"] = json!(false);
        compare(&task)
    };
    // Each of the 8 open tours of 3 x 4 is a linking.
    assert_eq!(compare_freely(include_str!("../../../../models/linking.json")).0, 8);
    let (solutions, refused) =
        compare_freely(include_str!("../../../../instances/link/dudeney.json"));
    assert!(solutions > 0 && refused > 0, "{solutions}, {refused}");
}

#[test]
fn a_completed_count_is_exact() {
    for number in 0..=7 {
        let count = Count { name: String::new(), atoms: (0..6).collect(), number };
        let atoms = vec![String::new(); 6];
        let model =
            crate::engine::model::Model { atoms, counts: vec![count], ..Default::default() };
        let formula = Formula::new(&model, &Potential::zero(), None, &Budget::unlimited()).unwrap();
        let mut more = Clauses::after(formula.variables as usize);
        more.complete_count(&model.counts[0]);
        let clauses = formula.clauses().map(|(clause, _)| clause).chain(more.iter());
        let found = samples(solver(more.variables, clauses), 6);
        assert_eq!(found.len(), [1, 6, 15, 20, 15, 6, 1, 0][number]);
        assert!(found.iter().all(|values| values.iter().filter(|&&it| it).count() == number));
    }
}
