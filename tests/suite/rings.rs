//! `destrier solve rings`, and the checker's rules for it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::reach::moves_from;
use crate::support::{Run, destrier, project};

/// The most rings of any walk, by trying them all.
fn best(square: u64, moves: u64, size: u64, left: &BTreeSet<u64>) -> usize {
    let after = |to: u64| {
        let mut left = left.clone();
        usize::from(left.remove(&to)) + best(to, moves - 1, size, &left)
    };
    if moves == 0 { 0 } else { moves_from(square, size).into_iter().map(after).max().unwrap() }
}

fn solve(options: &str) -> Run {
    destrier(&project(""), &format!("solve rings --threads 1 --json {options}"))
}

proptest! {
    #![proptest_config(Config {
        cases: 20, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn every_solver_agrees_with_exhaustive_search(
        start in 1..=40_u64,
        moves in 1..=5_u64,
        rings in prop::collection::btree_set(1..=40_u64, 1..12),
    ) {
        let expected = best(start, moves, 40, &rings);
        let list = json!(rings).to_string().replace(['[', ']'], "");
        for solver in ["cadical", "varisat", "highs"] {
            let turn = format!("--size 40 --start {start} --moves {moves} --rings {list}");
            let outcome = solve(&format!("{turn} --solver {solver}")).exits(0).json();
            prop_assert_eq!([&outcome["value"], &outcome["bound"]], [expected, expected]);
            prop_assert_eq!(&outcome["certified"], true);
            let walk: Vec<u64> = serde_json::from_value(outcome["walk"].clone()).unwrap();
            prop_assert_eq!((walk[0], walk.len() as u64), (start, moves + 1));
            prop_assert!(walk.windows(2).all(|pair| moves_from(pair[0], 40).contains(&pair[1])));
            prop_assert_eq!(rings.iter().filter(|ring| walk[1..].contains(ring)).count(), expected);
        }
    }
}

#[test]
fn a_ring_on_the_start_counts_only_on_return_and_each_ring_once() {
    assert_eq!(solve("--start 6 --moves 1 --rings 6").exits(0).json()["value"], 0);
    assert_eq!(solve("--start 6 --moves 2 --rings 6").exits(0).json()["value"], 1);
    assert_eq!(solve("--start 6 --moves 6 --rings 6,7,7").exits(0).json()["value"], 2);
}

#[test]
fn a_board_full_of_rings_is_no_pigeonhole_problem() {
    let all: Vec<String> = (1..=199).map(|ring| ring.to_string()).collect();
    let options = format!("--start 60 --moves 14 --time-limit 60 --rings {}", all.join(","));
    let outcome = solve(&options).exits(0).json();
    assert_eq!((&outcome["value"], &outcome["certified"]), (&json!(14), &json!(true)));
}

#[test]
fn bad_requests_name_their_cause() {
    for (options, cause) in [
        ("--start 200 --rings 3", "the start 200 is off the board"),
        ("--start 1 --rings 3,0", "the ring 0 is off the board"),
        ("--start 1 --rings -3", "the ring -3 is off the board"),
        ("--start 1 --rings 1 --size 1", "no moves"),
        ("--start 1 --rings 3 --size 10001", "past the limit"),
        ("--start 1 --rings 3 --moves 101", "past the limit"),
    ] {
        solve(options).exits(2).says(cause);
    }
}

#[test]
fn the_instances_meet_their_expected_answers() {
    let run = destrier(&project(""), "run instances/rings instances/walks --threads 1 --json");
    let results = run.exits(0).json()["results"].clone();
    assert!(results.as_array().unwrap().iter().all(|result| result["met"] == true), "{results}");
}

#[test]
fn the_frozen_certificate_proves_the_optimum_in_rings_collected() {
    let report = destrier(&project("tests/samples/walks/rings"), "check . --json").exits(0).json();
    let statement = &report["statements"][0];
    assert_eq!([&statement["lower"], &statement["upper"]], [1, 1]);
    assert!(statement["text"].as_str().unwrap().contains("from 6 on the board 1 to 12"));
}
