//! A certificate of a few bytes cannot take much time or memory, whatever it declares.
#![cfg(target_os = "linux")]

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

use super::{certificate, cover, formula, refutation, with};
use crate::support::Run;

/// Checks a claim within 60 seconds of CPU time and this much address space.
fn check(megabytes: u32, claim: Value, lines: &str, proof: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("certificate.json", certificate(&[claim])),
        ("formula", formula(lines)),
        ("proof", proof.into()),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let script = format!("ulimit -t 60 && ulimit -v {} && exec \"$0\" .", megabytes << 10);
    let program = env!("CARGO_BIN_EXE_destrier-check");
    Run::of(Command::new("sh").current_dir(folder.path()).args(["-c", &script, program]))
}

#[test]
fn crossing_pairs_cost_nothing_until_they_are_named() {
    let board =
        |side, leaper: [i64; 2]| with(cover(side, side, "closed", "crossings"), "/leaper", leaper);
    let heel = json!({"type": "heel", "rule": "free", "period": 200, "depth": 200, "objective": "crossings"});
    for problem in [board(500, [1, 499]), board(250, [3, 4]), board(200, [40, 41]), heel] {
        let claim = json!({"kind": "potential", "problem": problem, "bound": 1, "potential": {"scale": 1, "weights": {}}});
        check(150, claim, "", "").exits(1).says("the potential proves only 0");
    }
}

#[test]
fn a_huge_variable_in_a_proof_takes_no_more_room_than_a_small_one() {
    let claim = refutation(&cover(3, 3, "closed", "none"), None);
    check(40, claim, "c 0 site cell:1,1", "2 30000000 0 0\n3 0 1 0\n").exits(0);
}

#[test]
fn potentials_tallies_and_counts_do_not_multiply_the_board() {
    let claim = refutation(&cover(300, 300, "open", "turns"), Some(9));
    let claim = with(claim, "/potentials", vec![json!({"scale": 1, "weights": {}}); 16]);
    let numbers = || 1..=256;
    let mut lines: Vec<String> =
        numbers().map(|it| format!("tally {it} slack {} 1", it % 16)).collect();
    lines.extend(numbers().map(|it| format!("node {it} term {it} cell:0,0")));
    lines.extend(numbers().map(|it| format!("node {} term {it} cell:299,0", it + 256)));
    lines.push(numbers().fold("order".to_owned(), |line, it| format!("{line} {it}")));
    lines.push(
        "var 1 ge 1 1; var 2 ge 257 1; var 3 atom end:0,0; var 4 atom end:0,1; var 5 atom end:0,2"
            .into(),
    );
    lines.push("c -1 2 0 symmetry flip-x".into());
    lines.push("c -3 -4 -5 0 count ends;".repeat(200_000));
    check(150, claim, &lines.join(";"), "").exits(1).says("without adding the empty clause");
}

#[test]
fn a_vast_board_is_refused_before_it_is_walked() {
    let vast =
        with(cover(10_000, 10_000, "closed", "turns"), "/board/holes", [[0, 0], [9999, 9999]]);
    let vast = with(vast, "/symmetry", "half-turn");
    for kind in ["separator", "degree-count"] {
        let claim = json!({"kind": kind, "problem": vast, "cells": []});
        check(150, claim, "", "").exits(2).says("too many cells for an obstacle");
    }
    check(150, refutation(&vast, None), "", "").exits(2).says("too many cells for a lower bound");
}
