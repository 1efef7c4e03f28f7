//! Seeded comparisons with brute force.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;

use super::naive::{Move, Point, Small, cross, others};
use super::{formula, judge, judge_files, judge_text, refutation, witness};
use crate::support::project;

pub fn seeded<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 50, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Every small problem that has a solution, with all its solutions.
fn solved_problems() -> Vec<(Small, Vec<Vec<Move>>)> {
    let mut solved = Vec::new();
    for (size, leap) in
        [((4, 3), (1, 2)), ((4, 4), (1, 2)), ((3, 3), (0, 1)), ((4, 3), (0, 1)), ((4, 4), (0, 2))]
    {
        for shape in ["two-factor", "closed", "open"] {
            for (objective, holes) in
                [("turns", 0), ("turns", 1), ("crossings", 0), ("crossings", 1)]
            {
                let cells = Small::rectangle(size)[holes..].to_vec();
                let small = Small { size, leap, cells, shape, objective };
                if shape != "open" || size != (4, 4) {
                    let solutions = small.solutions();
                    solved.extend((!solutions.is_empty()).then_some((small, solutions)));
                }
            }
        }
    }
    assert!(solved.len() >= 24);
    solved
}

fn picks(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 0..=most)
}

#[test]
fn a_mutated_witness_is_accepted_exactly_when_it_is_a_solution() {
    let solved = solved_problems();
    seeded(600, (any::<[Index; 2]>(), picks(2)), |([problem, solution], flips)| {
        let (small, solutions) = problem.get(&solved);
        let mut moves = solution.get(solutions).clone();
        for flip in flips {
            let flipped = *flip.get(&small.moves());
            let before = moves.len();
            moves.retain(|&it| it != flipped);
            moves.extend((moves.len() == before).then_some(flipped));
        }
        let report = judge(&witness(&small.problem(), small.cost(&moves), &small.rows(&moves))).0;
        assert_eq!(report.verified, small.is_solution(&moves), "{report}");
    });
}

/// Random disjoint cycles of four moves, with every other cell a hole, in all eight orientations.
#[test]
fn turns_and_crossings_match_a_naive_count_under_every_symmetry() {
    let leaps =
        select(vec![(1, 2), (0, 1), (0, 3), (1, 1), (2, 2), (1, 3), (2, 3), (2, 4), (1, 6)]);
    let crossed = Cell::new(0);
    seeded(60, (leaps, prop::collection::vec(any::<[Index; 3]>(), 60)), |(leap, rhombi)| {
        let size = (13, 10);
        let cells = Small::rectangle(size);
        let board = Small { size, leap, cells, shape: "two-factor", objective: "turns" };
        let (all, mut moves) = (board.moves(), Vec::<Move>::new());
        for [corner, left, right] in rhombi {
            let p = corner.get(&all)[0];
            let near: Vec<Point> = others(&all, p).collect();
            let (q, s) = (*left.get(&near), *right.get(&near));
            let r = (q.0 + s.0 - p.0, q.1 + s.1 - p.1);
            let free = |cell| board.cells.contains(&cell) && others(&moves, cell).count() == 0;
            if q != s && r != p && [p, q, r, s].into_iter().all(free) {
                moves.extend([[p, q], [q, r], [r, s], [s, p]]);
            }
        }
        for objective in ["turns", "crossings"] {
            let mut small =
                Small { objective, cells: moves.iter().map(|it| it[0]).collect(), ..board };
            let cost = small.cost(&moves);
            crossed.set(crossed.get() + i64::from(objective == "crossings" && cost > 0));
            let mut image = moves.clone();
            for step in 0..8 {
                judge(&witness(&small.problem(), cost, &small.rows(&image))).accepted();
                let (width, height) = small.size;
                let map = |(x, y): Point| if step % 2 == 0 { (y, x) } else { (width - 1 - x, y) };
                image = image.iter().map(|it| it.map(map)).collect();
                small.cells = image.iter().map(|it| it[0]).collect();
                small.size = if step % 2 == 0 { (height, width) } else { (width, height) };
            }
        }
    });
    assert!(crossed.get() > 30);
}

#[test]
fn no_obstacle_or_potential_excludes_a_solution() {
    let solved = solved_problems();
    let weights = prop::collection::vec(-2..=2_i64, 24);
    seeded(400, (any::<Index>(), picks(9), 1..6_i64, weights), |(problem, set, scale, weights)| {
        let (small, solutions) = problem.get(&solved);
        let mut cells: Vec<Point> = set.iter().map(|it| *it.get(&small.cells)).collect();
        cells.sort_unstable();
        cells.dedup();
        for kind in ["separator", "degree-count"] {
            let report =
                judge(&json!({"kind": kind, "problem": small.problem(), "cells": cells})).0;
            assert_eq!(report.exit_code(), 1, "{report}");
        }
        let mut by_site: BTreeMap<String, BTreeMap<usize, i64>> = BTreeMap::new();
        for ([p, q], weight) in small.moves().into_iter().zip(weights) {
            for (from, to, weight) in [(p, q, weight), (q, p, -weight)] {
                let site = by_site.entry(format!("cell:{},{}", from.0, from.1)).or_default();
                site.insert(small.code(from, to).unwrap(), weight);
                site.extend((small.shape == "open").then_some((8, 0)));
            }
        }
        let listed: BTreeMap<_, Vec<_>> =
            by_site.iter().map(|it| (it.0, it.1.values().collect())).collect();
        let least = solutions.iter().map(|it| small.cost(it)).min().unwrap();
        judge(&json!({"kind": "potential", "problem": small.problem(), "bound": least + 1,
                      "potential": {"scale": scale, "weights": listed}}))
        .rejected("the potential proves only");
    });
}

#[test]
fn every_admitted_clause_is_true_of_every_rival() {
    let solved = solved_problems();
    let admitted = Cell::new([0; 3]);
    let choice = (any::<[Index; 2]>(), 0..3_usize, 1..3_i64, picks(4));
    let signs =
        prop::collection::vec(prop_oneof![5 => Just(1), 2 => Just(-1), 1 => Just(0_i64)], 24);
    seeded(3000, (choice, signs), |(([problem, place], rule, margin, set), signs)| {
        let (small, solutions) = problem.get(&solved);
        let moves = small.moves();
        let bound = solutions.iter().map(|it| small.cost(it)).min().unwrap() + margin;
        let mut cells: Vec<Point> = set.iter().map(|it| *it.get(&small.cells)).collect();
        let first = *place.get(&moves);
        let second =
            moves.iter().copied().find(|&it| it != first && cross(first, it)).unwrap_or(first);
        let justification = match rule {
            0 => {
                cells = vec![first[0]];
                format!("site cell:{},{}", first[0].0, first[0].1)
            }
            1 => {
                cells = vec![first[0], second[0]];
                format!("site product:{}:{}", small.name(first), small.name(second))
            }
            _ => cells.iter().fold("cut".to_owned(), |text, (x, y)| format!("{text} {x},{y}")),
        };
        let (mut lines, mut clause) = ("tally 1 slack 0 1".to_owned(), String::new());
        let mut literals = Vec::new();
        for ((variable, &next), sign) in (1..).zip(&moves).zip(signs) {
            write!(lines, "; var {variable} atom move:{}", small.name(next)).unwrap();
            if sign != 0 && cells.contains(&next[0]) != cells.contains(&next[1]) {
                let sign = if rule == 1 { -sign } else { sign };
                write!(clause, "{} ", sign * variable).unwrap();
                literals.push((next, sign > 0));
            }
        }
        let text = formula(&format!("{lines}; c {clause}0 {justification}"));
        let files = [("formula", text.as_bytes()), ("proof", &[])];
        let report = judge_files(&refutation(&small.problem(), Some(bound)), &files).0;
        if report.to_string().contains("without adding the empty clause") {
            let mut counts = admitted.get();
            counts[rule] += 1;
            admitted.set(counts);
            for rival in solutions.iter().filter(|it| small.cost(it) < bound) {
                assert!(literals.iter().any(|(it, used)| rival.contains(it) == *used), "{text}");
            }
        }
    });
    assert!(admitted.get()[0] > 50 && admitted.get()[2] > 20, "{admitted:?}");
}

/// The sample's refutation is moved to 2-factors or to open tours, both of which exist there.
#[test]
fn no_damage_to_a_false_certificate_proves_it_or_causes_a_panic() {
    let names = [
        "certificate.json",
        "formula.txt",
        "case-0.txt",
        "case-0.lrat",
        "finish.txt",
        "finish.lrat",
    ];
    let read = |name| fs::read(project("tests/samples/certificate-v1").join(name)).unwrap();
    let sample = names.map(read);
    let byte = prop_oneof![select(b"0123456789-,: \nad".to_vec()), any::<u8>()];
    let edits = prop::collection::vec((any::<[Index; 2]>(), byte, 0..3), 0..4);
    seeded(2000, (select(vec!["two-factor", "open"]), edits), |(shape, edits)| {
        let mut files = sample.clone();
        files[0] = String::from_utf8_lossy(&files[0]).replace("closed", shape).into();
        for ([file, place], byte, action) in edits {
            let file = file.get_mut(&mut files);
            let place = place.index(file.len());
            match action {
                0 => file[place] = byte,
                1 => file.insert(place, byte),
                _ => drop(file.remove(place)),
            }
        }
        let files: Vec<(&str, &[u8])> =
            names.into_iter().zip(files.iter().map(Vec::as_slice)).collect();
        let report = judge_text("", &files).0;
        let is_false = |it: &destrier::Statement| it.infeasible && it.text.contains("4 x 3 board.");
        assert!(!report.statements.iter().any(is_false), "{report}");
    });
}
