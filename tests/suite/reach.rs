//! `destrier reach`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, destrier, project};

fn reach(options: &str) -> Run {
    destrier(&project(""), &format!("reach {options}"))
}

fn findings(options: &str) -> Value {
    reach(&format!("{options} --json")).exits(0).json()
}

/// The rule of the game, as plainly as it can be put.
pub fn moves_from(square: u64, size: u64) -> Vec<u64> {
    (1..=size).filter(|&to| to != square && square.is_multiple_of(to.abs_diff(square))).collect()
}

#[test]
fn the_board_of_the_game() {
    let found = findings("");
    assert_eq!(found["pairs"], json!([1774, 10593, 24235, 32931, 36649, 38289]));
    assert_eq!([&found["edges"], &found["diameter"]], [887, 10]);
}

#[test]
fn sets_hold_the_squares_that_are_easily_missed() {
    assert_eq!(findings("--from 6")["sets"][0], json!([3, 4, 5, 7, 8, 9, 12]));
    assert_eq!(findings("--from 8")["sets"][0], json!([4, 6, 7, 9, 10, 12, 16]));
    assert_eq!(findings("--from 10")["sets"][0], json!([5, 8, 9, 11, 12, 15, 20]));
    let second = json!([3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 15, 16, 21, 28]);
    assert_eq!(findings("--from 7")["sets"][1], second);
}

#[test]
fn sets_follow_the_definition() {
    for from in [1, 2, 37, 60] {
        let exact = findings(&format!("--size 60 --from {from}"));
        let within = findings(&format!("--size 60 --from {from} --within --no-pairs"));
        let (mut set, mut union) = (BTreeSet::from([from]), BTreeSet::new());
        for order in 0..6 {
            set = set.iter().flat_map(|&square| moves_from(square, 60)).collect();
            union.extend(set.iter().copied());
            assert_eq!(
                (&exact["sets"][order], &within["sets"][order]),
                (&json!(set), &json!(union))
            );
        }
    }
}

#[test]
fn a_route_is_legal_and_no_shorter_walk_arrives() {
    let found = findings("--from 1 --to 199 --moves 10");
    let route: Vec<u64> = serde_json::from_value(found["route"].clone()).unwrap();
    assert_eq!((route[0], route[route.len() - 1]), (1, 199));
    assert!(route.windows(2).all(|pair| moves_from(pair[0], 199).contains(&pair[1])));
    let arrives = |set: &Value| set.as_array().unwrap().contains(&json!(199));
    let first = found["sets"].as_array().unwrap().iter().position(arrives).unwrap() + 1;
    assert_eq!(route.len() - 1, first);
    assert_eq!(found["distances"][198], first);
    assert_eq!(findings("--from 5 --to 5")["route"], json!([5]));
}

#[test]
fn tables_are_as_frozen_and_have_a_row_per_pair() {
    let sample = |name| fs::read_to_string(project("tests/samples/walks").join(name)).unwrap();
    assert_eq!(reach("--size 4 --moves 2 --csv -").stdout, sample("sets.csv"));
    assert_eq!(reach("--size 4 --distances -").stdout, sample("distances.csv"));
    assert_eq!(reach("--moves 2 --csv -").stdout.lines().count(), 1 + 1774 + 10593);
    assert_eq!(reach("--from 1 --moves 1 --within --csv -").stdout, "from,to,within\n1,2,1\n");
}

#[test]
fn box_counts_match_a_direct_count_and_are_called_estimates() {
    let size = 1100;
    let dimensions = &findings("--size 1100 --moves 1 --dimension")["dimensions"];
    let pairs = |of: &dyn Fn(u64) -> Vec<u64>| -> Vec<(u64, u64)> {
        (1..=size).flat_map(|row| of(row).into_iter().map(move |column| (row, column))).collect()
    };
    let first_order = pairs(&|square| moves_from(square, size));
    let divisors = pairs(&|number| (1..=number).filter(|&d| number.is_multiple_of(d)).collect());
    for (index, pairs) in [(0, first_order), (2, divisors)] {
        let count = |power: u32| {
            let boxes =
                pairs.iter().map(|(row, column)| ((row - 1) >> power, (column - 1) >> power));
            boxes.collect::<BTreeSet<_>>().len()
        };
        assert_eq!(dimensions[index]["boxes"], json!((0..=8).map(count).collect::<Vec<_>>()));
    }
    // Ten moves join every pair, and a full square has dimension 2.
    reach("--dimension --moves 10").says("box-counting estimate, composite: 2.00");
    reach("--size 5 --dimension").exits(0).says("none");
}

#[test]
fn the_composite_shows_each_pair_once_under_its_lowest_order() {
    let svg = reach("--size 40 --moves 3 -o -").exits(0).stdout;
    for words in [">from<", ">to<", ">1 move<", ">3 moves<"] {
        assert!(svg.contains(words), "{words}");
    }
    // Each dot is 20 units wide, and each run of dots starts with its width.
    let dots = |layer: &str| -> u64 {
        let runs = layer.split_once(" d=").unwrap().1.split('M').skip(1);
        runs.map(|run| run.split(['h', 'v']).nth(1).unwrap().parse::<u64>().unwrap() / 20).sum()
    };
    let layers: Vec<u64> =
        svg.lines().filter(|line| line.contains("crispEdges")).map(dots).collect();
    let totals: Vec<u64> = (1..=3).map(|orders| layers[..orders].iter().sum()).collect();
    assert_eq!(json!(totals), findings("--size 40 --moves 3")["pairs_within"]);
    reach("--size 2000 --matrix divisors -o -").says(">divisor<").says("block of 3 x 3");
    reach("--size 1 --matrix 2 -o -").exits(0).says("exactly 2 moves");
}

#[test]
fn bad_requests_name_their_cause() {
    for (options, cause) in [
        ("--from 0", "the start 0 is off the board"),
        ("--from -3", "the start -3 is off the board"),
        ("--from 1 --to 200", "the goal 200 is off the board"),
        ("--size 0", "no squares"),
        ("--size 200001", "past the limit"),
        ("--size 18446744073709551615 --from 1 --no-pairs", "past the limit"),
        ("--size 20000 --distances all.csv", "past the limit"),
        ("--moves 0", "at least 1"),
        ("--moves 101", "past the limit"),
        ("--matrix 0 -o m.svg", "at least 1"),
    ] {
        reach(options).exits(2).says(cause);
    }
}
