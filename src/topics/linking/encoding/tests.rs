//! The model, the direct search and every solver against brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::*;
use crate::board::{Board, Leaper, Rotation};
use crate::engine::budget::Budget;
use crate::engine::model::cnf::{Formula, literal};
use crate::engine::search::{self};
use crate::engine::solvers::{SatAnswer, SatSetup, Solver, open_sat};
use crate::engine::{Options, Status};
use crate::topics::linking::each_simple;
use crate::topics::tours::Tours;

/// Every way to meet a model's sites and counts.
pub fn all_assignments(model: &Model) -> Vec<Vec<bool>> {
    let formula = Formula::new(model, &Potential::zero(), None, &Budget::unlimited()).unwrap();
    let setup = SatSetup {
        variables: formula.variables,
        seed: 0,
        budget: Budget::unlimited(),
        proof: None,
    };
    let mut sat = open_sat(Solver::Cadical, setup).unwrap();
    formula.clauses().for_each(|(clause, _)| sat.add(clause));
    let mut found = Vec::new();
    while let SatAnswer::Satisfied(mut values) = sat.solve(&[], None).unwrap() {
        values.truncate(model.atoms.len());
        let trues = (0..values.len()).filter(|&atom| values[atom]);
        sat.add(&trues.map(|atom| literal(atom, false)).collect::<Vec<_>>());
        found.push(values);
    }
    found.retain(|values| model.missed_counts(values).is_empty());
    found
}

/// The 2-factors of a board: its pseudotours, and its tours.
fn factors(size: &str) -> (Vec<Pseudotour>, Vec<Pseudotour>) {
    let tours = Tours { shape: Shape::TwoFactor, ..Tours::on(size.parse::<Board>().unwrap()) };
    let problem = CoverEncoding::new(tours, Objective::None).unwrap();
    let all = all_assignments(problem.model());
    let factors = all.iter().map(|values| Pseudotour::new(problem.decode(values)).unwrap());
    factors.partition(|factor| factor.circuit_count() > 1)
}

fn deleted(factor: &Pseudotour, tour: &Cover) -> usize {
    factor.cover().moves().filter(|&step| !tour.has(step)).count()
}

fn turns(tour: &Cover) -> usize {
    tour.all_bits().iter().filter(|&&bits| bits & 0xf != bits >> 4).count()
}

fn crossings(tour: &Cover) -> usize {
    tour.moves().map(|one| tour.moves().filter(|&other| one.crosses(other)).count()).sum::<usize>()
        / 2
}

#[test]
fn the_search_and_the_model_have_exactly_the_simple_linkings() {
    let (pseudotours, tours) = factors("5x6");
    assert_eq!(tours.len(), 8);
    let mut linkable = 0;
    for factor in &pseudotours {
        let is_simple = |tour: &&Cover| deleted(factor, tour) == factor.circuit_count();
        let expected: BTreeSet<_> =
            tours.iter().map(Pseudotour::cover).filter(is_simple).map(Cover::rows).collect();
        let mut searched = Vec::new();
        let _ = each_simple(factor, &|| false, |polygon| {
            let tour = polygon.apply(factor.cover());
            assert_eq!(Polygon::between(factor, &tour), Some(polygon));
            searched.push(tour.rows());
            ControlFlow::Continue(())
        });
        searched.sort();
        assert!(searched.iter().eq(&expected));
        let problem = LinkEncoding::new(&Linking::of(factor), Subproblem::Simple).unwrap();
        let mut modelled = all_assignments(problem.model());
        modelled.retain(|values| problem.cuts(values).is_empty());
        let modelled = modelled.iter().map(|values| problem.cover.decode(values).rows());
        assert_eq!(modelled.collect::<BTreeSet<_>>(), expected);
        linkable += usize::from(!expected.is_empty());
    }
    assert!(0 < linkable && linkable < pseudotours.len());
}

#[test]
fn every_solver_finds_the_optimum_of_every_stage() {
    let (pseudotours, tours) = factors("5x6");
    let measures =
        [(Objective::Turns, turns as fn(&Cover) -> usize), (Objective::Crossings, crossings)];
    let solvers = [Solver::Cadical, Solver::Varisat, Solver::Highs];
    for (case, factor) in pseudotours.iter().step_by(pseudotours.len() / 18).enumerate() {
        let (solver, (objective, measure)) = (solvers[case % 3], measures[case % 2]);
        let linking = Linking { objective: Some(objective), ..Linking::of(factor) };
        let covers = || tours.iter().map(Pseudotour::cover);
        let best =
            |count| covers().filter(|tour| deleted(factor, tour) == count).map(measure).min();
        let fewest = covers().map(|tour| deleted(factor, tour)).min().unwrap();
        for (subproblem, expected) in [
            (Subproblem::Simple, best(factor.circuit_count())),
            (Subproblem::Fewest, Some(fewest)),
            (Subproblem::Deleting(fewest), best(fewest)),
        ] {
            let problem = &LinkEncoding::new(&linking, subproblem).unwrap();
            let options = Options { solver, threads: 1, ..Options::default() };
            let outcome = search::solve(problem, &options, &Budget::unlimited()).unwrap();
            let status = if expected.is_some() { Status::Optimal } else { Status::Infeasible };
            let found = (outcome.status, outcome.value, outcome.certified);
            assert_eq!(
                found,
                (status, expected.map(|it| it as i64), true),
                "{solver:?} {subproblem:?}"
            );
        }
    }
}

#[test]
fn a_symmetric_linking_of_an_asymmetric_pseudotour_is_found_when_there_is_one() {
    let (pseudotours, tours) = factors("3x10");
    let classifier =
        crate::topics::linking::Classifier::new(tours[0].cover().board(), Leaper::KNIGHT);
    let half_turn = Rotation::HalfTurn;
    let symmetric = tours.iter().map(Pseudotour::cover);
    let symmetric: Vec<_> =
        symmetric.filter(|tour| classifier.identify(tour).1.contains(&half_turn.into())).collect();
    for factor in pseudotours.iter().step_by(pseudotours.len() / 10) {
        let linking = Linking { symmetry: Some(half_turn), ..Linking::of(factor) };
        let problem = &LinkEncoding::new(&linking, Subproblem::Fewest).unwrap();
        let outcome = search::solve(
            problem,
            &Options { threads: 1, ..Options::default() },
            &Budget::unlimited(),
        )
        .unwrap();
        let fewest = symmetric.iter().map(|tour| deleted(factor, tour) as i64).min().unwrap();
        assert_eq!((outcome.value, outcome.certified), (Some(fewest), true));
    }
}
