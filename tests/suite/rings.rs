//! `destrier solve rings`, and the checker's rules for it.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use tempfile::tempdir;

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

/// Checks a copy of the frozen certificate in which one text of one file is replaced.
fn check_sample_with(file: &str, old: &str, new: &str) -> Run {
    let folder = tempdir().unwrap();
    for entry in fs::read_dir(project("tests/samples/walks/rings")).unwrap() {
        let path = entry.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        if path.to_string_lossy().ends_with(file) {
            let text = String::from_utf8(bytes).unwrap();
            assert!(text.contains(old), "{old:?} is not in {file}");
            bytes = text.replace(old, new).into();
        }
        fs::write(folder.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    destrier(folder.path(), "check . --json")
}

#[test]
fn the_frozen_certificate_proves_the_optimum_in_rings_collected() {
    let report = check_sample_with("no file", "", "").exits(0).json();
    let statement = &report["statements"][0];
    assert_eq!([&statement["lower"], &statement["upper"]], [1, 1]);
    assert!(statement["text"].as_str().unwrap().contains("from 6 on the board 1 to 12"));
}

#[test]
fn forged_walks_are_rejected() {
    for (old, new, cause) in [
        ("[6,12,11]", "[6,12,7]", "from 12 to 7, is not legal"),
        ("[6,12,11]", "[6,12,13]", "from 12 to 13, is not legal"),
        ("[6,12,11]", "[6,0,0]", "from 6 to 0, is not legal"),
        ("[6,12,11]", "[8,12,11]", "does not begin on the start"),
        ("[6,12,11]", "[6,12,6,7]", "does not have 2 moves"),
        ("\"value\": 1", "\"value\": 2", "claimed value is 2"),
        ("[7,12]", "[7,12,12]", "listed twice"),
        ("[7,12]", "[7,13]", "not on the board"),
    ] {
        check_sample_with("certificate.json", old, new).exits(1).says(cause);
    }
}

#[test]
fn forged_steps_are_rejected() {
    let true_clause = "c 15 18 -5 0 step 1 7 2";
    for (clause, cause) in [
        ("c 15 -5 0 step 1 7 2", "`at:2,8` is not supposed false"),
        ("c 15 18 5 0 step 1 7 2", "`at:1,7` is not supposed true"),
        ("c -5 0 step 1 7 0", "`at:0,6` is not supposed false"),
        ("c -5 0 step 1 7 1", "not adjacent"),
        ("c -15 0 step 2 6 3", "not adjacent"),
        ("c -15 0 step 2 6 0", "not adjacent"),
        ("c -5 0 step 1 6 2", "cannot be there"),
        ("c 15 18 -5 0 cut 1 7 2", "no such rule"),
    ] {
        check_sample_with("formula.txt", true_clause, clause).exits(1).says(cause);
    }
    // On a larger board the piece has a move, from 7 to 14, that the clauses leave out.
    let run = check_sample_with("certificate.json", "\"size\":12", "\"size\":14");
    assert_eq!(run.exits(1).json()["verified"], false);
}
