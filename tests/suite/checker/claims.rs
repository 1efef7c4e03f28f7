//! Witnesses, obstacles and potentials; the wording of statements; and the JSON around them.

use serde_json::{Value, json};

use super::{certificate, cover, judge, judge_text, ring, with, witness};

const CYCLE: [&str; 3] = ["23 34 45", "12 . 56", "01 07 67"];
/// From (0, 0) to (2, 1).
const PATH: [&str; 3] = ["23 34 45", "12 . 6", "0 07 67"];

fn rook(width: i64, height: i64, shape: &str) -> Value {
    with(cover(width, height, shape, "turns"), "/leaper", [0, 1])
}

fn potential(problem: &Value, bound: i64, potential: &Value) -> Value {
    json!({"kind": "potential", "problem": problem, "bound": bound, "potential": potential})
}

fn ring_bound(problem: &Value, bound: i64) -> Value {
    potential(problem, bound, &json!({"scale": 1, "weights": {}}))
}

#[test]
fn a_witness_is_walked_and_recounted() {
    let closed = ring("closed");
    assert_eq!(
        judge(&witness(&closed, 8, &CYCLE)).accepted(),
        "There is a closed knight's tour of the 3 x 3 board less the cell (1, 1) with 8 turns."
    );
    judge(&witness(&closed, 7, &CYCLE)).rejected("the answer costs 8");
    judge(&witness(&closed, 8, &CYCLE[1..])).rejected("there are 2 rows");
    for (row, reason) in [
        ("0 07 67", "from square (2, 1) to (0, 0) is not listed"),
        ("02 07 67", "move 2 from square (0, 0) leaves the board"),
        ("012 07 67", "more than two moves"),
        ("10 07 67", "square (0, 0): `10` is not move codes"),
        ("00 07 67", "`00` is not move codes"),
        ("? 07 67", "`?` is not move codes"),
        (". 07 67", "`.` is not move codes"),
        ("01 07", "fewer than 3 words"),
        ("01 07 67 01", "more than 3 words"),
    ] {
        judge(&witness(&closed, 8, &[CYCLE[0], CYCLE[1], row])).rejected(reason);
    }
    judge(&witness(&closed, 8, &[CYCLE[0], "12 04 56", CYCLE[2]])).rejected("a hole must be");
    judge(&witness(&rook(2, 1, "open"), 0, &["2 6"])).accepted();
    judge(&witness(&rook(2, 1, "open"), 0, &["1 5"])).rejected("odd code");
}

#[test]
fn a_witness_must_have_the_shape_claimed() {
    judge(&witness(&ring("open"), 6, &PATH)).accepted();
    judge(&witness(&ring("closed"), 6, &PATH)).rejected("does not have two moves");
    judge(&witness(&ring("open"), 8, &CYCLE)).rejected("two ends, not 0");
    let squares = ["24 46 24 46", "02 06 02 06"];
    assert!(
        judge(&witness(&rook(4, 2, "two-factor"), 8, &squares)).accepted().contains("2-factor")
    );
    judge(&witness(&rook(4, 2, "closed"), 8, &squares)).rejected("2 separate pieces");
    judge(&witness(&rook(3, 2, "open"), 4, &["24 46 4", "02 06 0"])).rejected("2 separate pieces");
}

#[test]
fn every_restriction_is_enforced_and_stated() {
    let frame = witness(&rook(3, 2, "closed"), 4, &["24 26 46", "02 26 06"]);
    let snake = witness(&rook(3, 3, "open"), 4, &["24 26 6", "02 26 46", "2 26 06"]);
    let hook = witness(&rook(3, 3, "open"), 4, &["24 26 46", "04 4 04", "0 02 06"]);
    let cycle = witness(&ring("closed"), 8, &CYCLE);
    for (key, value, good, words, bad, reason) in [
        ("symmetry", json!("half-turn"), &snake, "by a half-turn", &hook, "does not map the moves"),
        ("symmetry", json!("quarter-turn"), &cycle, "by a quarter-turn", &snake, "does not map"),
        ("symmetry", json!("quarter-turn"), &cycle, "by a quarter-turn", &frame, "a square board"),
        ("straight_depth", json!(1), &snake, "depth 1 or more", &hook, "(1, 1) is not straight"),
        ("start", json!([2, 2]), &snake, "one end is at (2, 2)", &hook, "(2, 2) is not an end"),
        ("start", json!([2, 2]), &snake, "one end is at (2, 2)", &cycle, "only an open tour"),
        ("fixed", json!(["? ? ?", "02 ? ?", "? ? ?"]), &snake, "at 1 of", &hook, "`fixed` gives"),
    ] {
        let restrict =
            |claim: &Value| with(claim.clone(), &format!("/problem/{key}"), value.clone());
        let verdict = judge(&restrict(good));
        let text = verdict.accepted();
        assert!(text.starts_with("Restricted to") && text.contains(words), "{text}");
        assert!(verdict.0.statements[0].restricted);
        assert_eq!(verdict.0.statements[0].problem[key], value);
        assert!(!judge(good).0.statements[0].restricted);
        judge(&restrict(bad)).rejected(reason);
    }
    let lopsided =
        with(with(snake, "/problem/symmetry", "half-turn"), "/problem/board/holes", [[0, 0]]);
    judge(&lopsided).rejected("maps the hole (0, 0) to the cell (2, 2)");
}

#[test]
fn only_claims_about_the_same_problem_combine() {
    let together = |other: &Value, bound| {
        judge_text(
            &certificate(&[witness(&ring("closed"), 8, &CYCLE), ring_bound(other, bound)]),
            &[],
        )
    };
    let optimum = together(&ring("closed"), 8);
    assert_eq!(
        optimum.accepted(),
        "The least number of turns of a closed knight's tour of the 3 x 3 board less the cell (1, 1) is 8."
    );
    assert_eq!((optimum.0.statements[0].lower, optimum.0.statements[0].upper), (Some(8), Some(8)));
    assert!(together(&ring("closed"), 7).accepted().ends_with("at least 7 and at most 8."));
    for other in [
        ring("two-factor"),
        with(ring("closed"), "/symmetry", "half-turn"),
        cover(3, 3, "closed", "turns"),
    ] {
        let apart = together(&other, 8).0.statements;
        assert_eq!((apart.len(), apart[0].lower, apart[1].upper), (2, None, None));
    }
    together(&ring("closed"), 9)
        .rejected("claim 2: the bound is 9, but the potential proves only 8");
}

#[test]
fn obstacles_are_counted() {
    let claim = |kind: &str, problem: Value, cells: &[[i64; 2]]| {
        judge(&json!({"kind": kind, "problem": problem, "cells": cells}))
    };
    let text = claim("separator", rook(3, 1, "closed"), &[[1, 0]]).accepted();
    assert_eq!(text, "There is no closed (0,1)-leaper's tour of the 3 x 1 board.");
    claim("separator", rook(3, 1, "open"), &[[1, 0]]).rejected("is 2, and a tour allows up to 2");
    claim("separator", rook(3, 1, "two-factor"), &[[1, 0]]).rejected("nothing about 2-factors");
    claim("separator", cover(3, 3, "closed", "none"), &[]).accepted();
    claim("separator", ring("closed"), &[]).rejected("is 1, and a tour allows up to 1");
    claim("degree-count", rook(3, 1, "closed"), &[[0, 0]]).accepted();
    claim("degree-count", rook(3, 1, "open"), &[[0, 0], [2, 0]]).rejected("need 2 move ends");
    claim("degree-count", ring("closed"), &[[0, 0], [1, 2]]).rejected("supplied with 4");
    for kind in ["separator", "degree-count"] {
        claim(kind, ring("closed"), &[[0, 0], [0, 0]]).rejected("(0, 0) is repeated");
        claim(kind, ring("closed"), &[[1, 1]]).rejected("(1, 1) is not on the board");
        claim(kind, ring("closed"), &[[i64::MAX, i64::MIN]]).rejected("is not on the board");
    }
}

#[test]
fn a_potential_must_balance() {
    let weighted = |bound, scale: i64, weights: Value| {
        judge(&potential(&ring("closed"), bound, &json!({"scale": scale, "weights": weights})))
    };
    weighted(8, 3, json!({"cell:0,0": [5, 0], "cell:1,2": [0, -5]})).accepted();
    weighted(9, 3, json!({"cell:0,0": [5, 0]})).rejected("does not balance at `move:0,0,0`");
    weighted(8, 3, json!({"cell:0,0": [0]})).rejected("has 1 weights, but 2 atoms");
    weighted(8, 3, json!({"cell:1,1": []})).rejected("no site `cell:1,1`");
    weighted(8, 3, json!({"cell:00,0": [0, 0]})).rejected("no site `cell:00,0`");
    weighted(9, 0, json!({})).rejected("scale must be at least 1");
    weighted(9, -1, json!({})).rejected("scale must be at least 1");
    // These balance modulo 2^64.
    let wrapped = json!({"cell:0,0": [i64::MIN, 0], "cell:1,2": [0, i64::MIN]});
    weighted(8, 1, wrapped).rejected("does not balance");
    weighted(8, i64::MAX, json!({})).accepted();
    weighted(i64::MAX, i64::MAX, json!({})).rejected("proves only 8");
    let free_price = json!({"scale": 1, "weights": {}, "prices": {"ends": -9}});
    judge(&potential(&ring("open"), 7, &free_price)).rejected("does not balance at `end:");
    judge(&potential(&ring("closed"), 9, &free_price)).rejected("no count `ends`");
}

#[test]
fn the_json_is_read_strictly() {
    let good = certificate(&[witness(&ring("closed"), 8, &CYCLE)]);
    judge_text(&format!("\u{feff}{good}\r\n"), &[]).accepted();
    for (old, new, reason) in [
        ("\"version\":1", "\"version\":2", "version 2 of `destrier-certificate` is newer"),
        ("destrier-certificate", "destrier-recipe", "unknown format"),
        ("\"value\":8", "\"value\":7,\"value\":8", "repeated key `value`"),
        ("\"value\":8", "\"value\":8.0", "expected an integer"),
        ("\"value\":8", "\"value\":18446744073709551624", "expected an integer"),
        ("\"value\":8", "\"value\":8,\"text\":\"optimal\"", "unknown key `text`"),
        ("\"shape\"", "\"straight-depth\":1,\"shape\"", "unknown key `straight-depth`"),
        ("\"value\":8,", "", "missing key `value`"),
        ("witness", "potential", "unknown key `value`"),
        ("witness", "hearsay", "unknown kind of claim"),
        ("\"cover\"", "\"quilt\"", "unknown type of problem"),
        ("\"width\":3", "\"width\":6148914691236517206", "too many cells"),
        ("[1,2]", "[2,1]", "0 <= a <= b"),
    ] {
        assert!(good.contains(old), "{old}");
        judge_text(&good.replace(old, new), &[]).unreadable(reason);
    }
    judge_text(&good[..good.len() - 1], &[]).unreadable("line 1 column");
    judge_text(&r#"{"a":["#.repeat(100_000), &[]).unreadable("recursion limit");
    judge_text(&certificate(&[]), &[]).rejected("no claims");
    judge(&ring_bound(&cover(501, 500, "closed", "turns"), 0)).unreadable("limit is 250000");
    judge(&ring_bound(&cover(200, 200, "closed", "turns"), 4)).accepted();
    let long_leaps = with(cover(200, 200, "closed", "crossings"), "/leaper", [40, 41]);
    judge(&ring_bound(&long_leaps, 0)).unreadable("too many pairs of crossing moves");
}
