//! What a statement holds beside its text, and how statements merge.

use serde_json::{Value, json};

use super::{certificate, cover, judge, judge_text, ring, with, witness};
use crate::support::project;

const CYCLE: [&str; 3] = ["23 34 45", "12 . 56", "01 07 67"];

fn rook(width: i64, height: i64, shape: &str) -> Value {
    with(cover(width, height, shape, "turns"), "/leaper", [0, 1])
}

fn ring_bound(problem: &Value, bound: i64) -> Value {
    json!({"kind": "potential", "problem": problem, "bound": bound, "potential": {"scale": 1, "weights": {}}})
}

#[test]
fn every_restriction_is_in_the_problem_and_flagged() {
    let snake = witness(&rook(3, 3, "open"), 4, &["24 26 6", "02 26 46", "2 26 06"]);
    assert!(!judge(&snake).0.statements[0].restricted);
    for (key, value) in [
        ("symmetry", json!("half-turn")),
        ("straight_depth", json!(1)),
        ("start", json!([2, 2])),
        ("fixed", json!(["? ? ?", "02 ? ?", "? ? ?"])),
    ] {
        let verdict = judge(&with(snake.clone(), &format!("/problem/{key}"), value.clone()));
        assert!(verdict.accepted().starts_with("Restricted to"));
        assert!(verdict.0.statements[0].restricted);
        assert_eq!(verdict.0.statements[0].problem[key], value);
    }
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
        "The least number of turns of a closed knight's tour of the 3 x 3 board less the cell b2 is 8."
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
}

#[test]
fn a_witness_that_costs_nothing_is_an_optimum() {
    let rim = with(rook(4, 2, "closed"), "/objective", "crossings");
    let verdict = judge(&witness(&rim, 0, &["24 26 26 46", "02 26 26 06"]));
    assert_eq!(
        verdict.accepted(),
        "The least number of crossings of a closed (0,1)-leaper's tour of the 4 x 2 board is 0."
    );
    assert_eq!((verdict.0.statements[0].lower, verdict.0.statements[0].upper), (Some(0), Some(0)));
}

#[test]
fn the_frozen_heel_is_an_optimum() {
    let text =
        super::Verdict(destrier::check(&[project("tests/samples/families/heel-v1")])).accepted();
    assert!(
        text.starts_with("The least number of turns") && text.ends_with("`lanes` is 18."),
        "{text}"
    );
}
