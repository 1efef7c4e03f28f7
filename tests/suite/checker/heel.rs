//! Heels: witnesses under each rule, and the rule `path`.

use serde_json::{Value, json};

use super::{Verdict, formula, judge, judge_files, refutation, witness};
use crate::support::project;

const FORMATION: [&str; 4] = [
    "36 46 26 26 26 26 26 26",
    "36 46 23 24 26 26 36 46",
    "02 27 25 25 26 26 56 56",
    "01 17 06 67 16 16 06 67",
];
const LANES: [&str; 4] = [
    "36 26 26 26 26 26 26 26",
    "26 26 45 46 36 26 36 36",
    "15 27 26 26 25 25 25 26",
    "67 06 01 16 16 67 16 67",
];
const FREE: [&str; 4] = [
    "26 26 26 26 26 26 26 26",
    "36 26 26 46 26 46 36 26",
    "25 26 25 26 26 25 26 25",
    "16 67 06 16 06 16 16 67",
];

fn heel(rule: &str, period: i64, depth: i64, objective: &str) -> Value {
    json!({"type": "heel", "rule": rule, "period": period, "depth": depth, "objective": objective})
}

fn judge_turns(rule: &str, turns: i64, rows: &[&str]) -> Verdict {
    let period = rows[0].split(' ').count() as i64;
    judge(&witness(&heel(rule, period, rows.len() as i64, "turns"), turns, rows))
}

#[test]
fn each_rule_admits_its_own_heels_and_the_stricter_ones() {
    let text = judge_turns("boxed", 22, &FORMATION).accepted();
    assert!(text.contains("period 8 and depth 4 under the rule `boxed` with 22 turns per period"));
    judge_turns("lanes", 22, &FORMATION).accepted();
    judge_turns("lanes", 18, &LANES).accepted();
    judge_turns("free", 16, &FREE).accepted();
    judge_turns("boxed", 18, &LANES).rejected("walls of the box");
    judge_turns("lanes", 16, &FREE).rejected("the rule forbids joining lines");
    judge_turns("free", 15, &FREE).rejected("the answer costs 16");
}

#[test]
fn crossings_are_counted_across_the_seam() {
    // 32 a period is what gives the formation's published 13n.
    judge(&witness(&heel("boxed", 8, 4, "crossings"), 32, &FORMATION)).accepted();
}

#[test]
fn broken_patterns_are_refused() {
    judge_turns("free", 1, &["26", "16"]).rejected("not listed at");
    judge_turns("free", 2, &["25", "16"]).rejected("by move 6");
    judge_turns("free", 2, &["26", "26"]).rejected("by move 6");
    judge_turns("boxed", 1, &["26", "16"]).rejected("8 by 4 only");
    judge_turns("lanes", 1, &["26", "16"]).rejected("multiple of 8");
    judge(&witness(&heel("free", 201, 1, "turns"), 0, &["26"])).unreadable("the limit is 200");
}

#[test]
fn a_cell_on_no_path_between_lines_is_refused() {
    // The formation's heel, lifted above two rows that are joined only to each other.
    let endless = ["25 25 25 25 25 25 25 25", "16 16 16 16 16 16 16 16"];
    let rows: Vec<&str> = FORMATION.into_iter().chain(endless).collect();
    judge_turns("free", 38, &rows).rejected("square (0, 0) is on no path between two lines");
}

/// Judges one clause, which denies all the moves of a walk from `start`, less the first `omitted`.
fn judge_path(rule: &str, start: (i64, i64), codes: &str, omitted: usize) -> Verdict {
    const STEPS: [(i64, i64); 8] =
        [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let (mut cell, mut atoms) = (start, Vec::new());
    for code in codes.bytes().map(|digit| usize::from(digit - b'0')) {
        let next = (cell.0 + STEPS[code].0, cell.1 + STEPS[code].1);
        let (x, y) = if code < 4 { cell } else { next };
        atoms.push(format!("move:{},{y},{}", x.rem_euclid(8), code % 4));
        cell = next;
    }
    atoms.dedup();
    let variables = (1..).zip(&atoms).map(|(number, atom)| format!("var {number} atom {atom}; "));
    let literals = (1..=atoms.len()).skip(omitted).map(|number| format!("-{number} "));
    let (variables, literals): (String, String) = (variables.collect(), literals.collect());
    // Below the bound 0 the budget is negative, so only the clause under test can be at fault.
    let text = formula(&format!(
        "tally 1 slack 0 1; node 1 term 1 cell:0,0; {variables}c {literals}0 path {},{} {codes}; c 0 budget 1",
        start.0, start.1
    ));
    let claim = refutation(&heel(rule, 8, 4, "turns"), Some(0));
    judge_files(&claim, &[("formula", text.as_bytes()), ("proof", b"9 0 2 0\n")])
}

#[test]
fn path_forbids_cycles_and_endless_paths() {
    judge_path("free", (0, 1), "1256", 0).accepted();
    judge_path("free", (0, 0), "1212", 0).accepted();
    judge_path("free", (0, 1), "1256", 1).rejected("is not supposed used");
    judge_path("free", (0, 1), "125", 0).rejected("neither closes nor joins");
    judge_path("free", (0, 1), "15", 0).rejected("turns straight back");
    judge_path("free", (8, 1), "1256", 0).rejected("not in the pattern");
}

#[test]
fn path_forbids_only_the_lines_that_the_rule_keeps_apart() {
    // From column x these join lines x + 6 and x + 8.
    judge_path("lanes", (2, 3), "30", 0).accepted();
    judge_path("lanes", (0, 3), "30", 0).rejected("neither closes nor joins");
    judge_path("boxed", (0, 3), "30", 0).accepted();
    judge_path("free", (2, 3), "30", 0).rejected("neither closes nor joins");
    judge_path("lanes", (2, 2), "30", 0).rejected("neither closes nor joins");
}

#[test]
fn a_heel_has_no_cut_rule() {
    let text = formula("c 0 cut 0,0");
    let claim = refutation(&heel("free", 8, 4, "turns"), Some(20));
    judge_files(&claim, &[("formula", text.as_bytes()), ("proof", b"9 0 1 0\n")])
        .rejected("no such rule for a heel");
}

#[test]
fn the_frozen_refutation_is_accepted() {
    let text = Verdict(destrier::check(&[project("tests/samples/families/heel-v1")])).accepted();
    assert!(
        text.starts_with("The least number of turns") && text.ends_with("`lanes` is 18."),
        "{text}"
    );
}
