//! The problem `link`, on boards where the (0,1)-leaper's circuits are unit squares in a row.

use serde_json::{Value, json};

use super::{Verdict, cover, formula, judge, judge_files, refutation, with, witness};
use crate::support::project;

fn squares(count: usize) -> Value {
    let row = |square: &str| vec![square; count].join(" ");
    json!({"type": "link", "board": {"width": 2 * count, "height": 2}, "leaper": [0, 1],
           "circuits": [row("24 46"), row("02 06")], "shape": "closed", "simple": true,
           "objective": "none"})
}

/// The board's only closed tour, round its rim.
fn rim(count: usize) -> [String; 2] {
    let middle = "26 ".repeat(2 * count - 2);
    [format!("24 {middle}46"), format!("02 {middle}06")]
}

fn free(count: usize) -> Value {
    with(squares(count), "/simple", false)
}

#[test]
fn a_simple_linking_deletes_one_move_from_each_circuit() {
    let text = judge(&witness(&squares(2), 0, &rim(2))).accepted();
    assert!(text.starts_with("There is a simple linking of the given 2 circuits (SHA-256 "));
    assert!(text.ends_with("into one closed (0,1)-leaper's tour of the 4 x 2 board."), "{text}");
    judge(&witness(&squares(3), 0, &rim(3))).rejected("the circuit through (2, 0) loses 2 moves");
    assert!(judge(&witness(&free(3), 0, &rim(3))).accepted().starts_with("There is a linking"));
    let unlinked = ["24 46 24 46", "02 06 02 06"];
    judge(&witness(&squares(2), 0, &unlinked)).rejected("2 separate pieces");
}

#[test]
fn an_open_linking_opens_even_a_lone_circuit() {
    judge(&witness(&squares(1), 0, &rim(1))).accepted();
    let open = |count| with(squares(count), "/shape", "open");
    judge(&witness(&open(1), 0, &["24 46", "0 0"])).accepted();
    judge(&witness(&open(2), 0, &["24 26 26 46", "02 6 2 06"])).accepted();
    judge(&witness(&open(2), 0, &["2 26 26 46", "2 26 26 06"])).rejected("loses 2 moves");
}

#[test]
fn deleted_moves_are_recounted() {
    let costed = with(free(3), "/objective", "deleted");
    assert!(judge(&witness(&costed, 4, &rim(3))).accepted().ends_with("with 4 deleted moves."));
    judge(&witness(&costed, 3, &rim(3))).rejected("the answer costs 4");
    let exactly = |count: usize| with(with(free(3), "/objective", "turns"), "/deleted", count);
    let text = judge(&witness(&exactly(4), 4, &rim(3))).accepted();
    assert!(text.starts_with("Restricted to solutions in which the number of deleted moves is 4"));
    judge(&witness(&exactly(3), 4, &rim(3))).rejected("4 moves are deleted, not 3");
    judge(&witness(&exactly(13), 4, &rim(3))).rejected("more than the circuits have");
}

#[test]
fn an_ill_formed_problem_is_refused() {
    let judged =
        |pointer, value: Value| judge(&witness(&with(squares(2), pointer, value), 0, &rim(2)));
    judged("/circuits", json!(["24 46 24 46", "02 06 0 0"])).rejected("(2, 0) does not have two");
    judged("/circuits", json!(["24 26 24 46", "02 06 02 06"])).rejected("is not listed at");
    judged("/shape", json!("two-factor")).rejected("`closed` or `open`");
    judged("/start", json!([0, 0])).unreadable("unknown key `start`");
    judged("/polygon", json!("square")).unreadable("polygon");
    let loose = with(free(2), "/polygon", "star");
    judge(&witness(&loose, 0, &rim(2))).rejected("only a closed simple linking");
}

#[test]
fn a_statement_tells_different_circuits_apart() {
    let other = with(free(3), "/circuits", json!(["24 26 26 46 24 46", "02 26 26 06 02 06"]));
    let third = with(free(3), "/circuits", json!(["24 46 24 26 26 46", "02 06 02 26 26 06"]));
    let text = |problem| judge(&witness(problem, 0, &rim(3))).accepted();
    assert_ne!(text(&other), text(&third));
}

/// The claim in a certificate of the checkout.
fn saved(folder: &str) -> Value {
    let text = std::fs::read_to_string(project(folder).join("certificate.json")).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["claims"][0].take()
}

#[test]
fn a_polygon_must_be_the_figure_that_is_claimed() {
    let star = saved("tests/samples/link-v1");
    assert!(judge(&star).accepted().contains("in which the polygon is a star"));
    judge(&with(star.clone(), "/problem/polygon", "circle")).rejected("is not a circle");
    let circle = saved("proofs/linkings/circle-12");
    assert!(judge(&circle).accepted().contains("in which the polygon is a circle"));
    judge(&with(circle, "/problem/polygon", "star")).rejected("is not a star");

    let none = |problem: &Value| {
        let files = [("formula", formula("c 0 count polygons")), ("proof", "2 0 1 0\n".into())];
        judge_files(&refutation(problem, None), &files.each_ref().map(|it| (it.0, it.1.as_bytes())))
    };
    none(&with(star["problem"].clone(), "/polygon", "circle")).accepted();
    none(&star["problem"]).rejected("rule `count`");
}

/// Refutes a linking that deletes nothing, and has one more clause for the checker to justify.
fn judge_clause(problem: &Value, clause: &str) -> Verdict {
    let mut lines = Vec::new();
    let moves = ["0,0,0", "0,0,2", "1,0,0", "0,1,2"];
    let atoms =
        ["move", "opened"].into_iter().flat_map(|sort| moves.map(|it| format!("{sort}:{it}")));
    let atoms = atoms.chain(["move:1,0,2".into(), "move:1,1,2".into()]);
    lines.extend((1..).zip(atoms).map(|(var, atom)| format!("var {var} atom {atom}")));
    for (var, name) in (1..).zip(moves) {
        lines.push(format!("c {var} 0 count kept; c -{var} -{} 0 site deleted:{name}", var + 4));
    }
    lines.push(format!("c 5 6 7 8 0 count circuit:0,0; c {clause}"));
    let (text, proof) = (formula(&lines.join(";")), "99 0 1 2 3 4 5 6 7 8 9 0\n");
    let mut claim = refutation(problem, None);
    claim["potentials"] = json!([]);
    judge_files(&claim, &[("formula", text.as_bytes()), ("proof", proof.as_bytes())])
}

#[test]
fn clauses_about_circuits_are_justified_from_the_definition() {
    let (simple, free) = (with(squares(2), "/deleted", 0), with(free(2), "/deleted", 0));
    let at_most_one = "-5 -6 0 count circuit:0,0";
    assert!(judge_clause(&free, at_most_one).accepted().contains("there is no linking"));
    judge_clause(&with(free.clone(), "/deleted", 2), at_most_one).rejected("rule `count`");
    judge_clause(&free, "5 6 7 0 count circuit:0,0").rejected("rule `count`");
    judge_clause(&free, "-5 -6 0 count circuit:2,0").rejected("rule `count`");
    // Only in a simple linking is every deleted move the one that opens its circuit.
    judge_clause(&simple, "1 5 0 site deleted:0,0,0").accepted();
    judge_clause(&free, "1 5 0 site deleted:0,0,0").rejected("remains");
    judge_clause(&simple, "9 0 site deleted:1,0,2").rejected("no site");
    judge_clause(&free, "9 10 0 cut 0,0 1,0 0,1 1,1").accepted();
    judge_clause(&free, "9 0 cut 0,0 1,0 0,1 1,1").rejected("omits the move");
    judge_clause(&free, "9 0 symmetry flip-x").rejected("no such rule for a linking");
    let lone = with(squares(1), "/deleted", 0);
    let text = formula(
        "var 1 atom opened:0,0,0; var 2 atom opened:0,0,2; var 3 atom opened:1,0,0;
                        var 4 atom opened:0,1,2; c 1 2 3 4 0 count circuit:0,0",
    );
    judge_files(&refutation(&lone, None), &[("formula", text.as_bytes()), ("proof", b"")])
        .rejected("rule `count`");
}

#[test]
fn a_separator_that_holds_the_start_allows_one_piece_fewer() {
    let problem = with(cover(5, 1, "open", "none"), "/leaper", json!([0, 1]));
    let claim = |start: [i64; 2]| {
        let problem = with(problem.clone(), "/start", json!(start));
        json!({"kind": "separator", "problem": problem, "cells": [[1, 0]]})
    };
    assert!(judge(&claim([1, 0])).accepted().contains("one end is at (1, 0), there is no open"));
    judge(&claim([0, 0])).rejected("a tour allows up to 2");
}
