//! Bounds for every size: the checker's claim, `solve bound` and the export to Lean.

mod fields;
mod formula;

use std::fs;

use proptest::prelude::*;
use serde_json::{Map, Value, json};
use tempfile::tempdir;

use crate::support::{Run, destrier, project};

const STEPS: [(i64, i64); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn stored(constant: i64) -> Value {
    let path = project(&format!("proofs/bounds/8n-{constant}/certificate.json"));
    serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap()["claims"][0].take()
}

fn check(claim: &Value) -> Run {
    let folder = tempdir().unwrap();
    let certificate = json!({"format": "destrier-certificate", "version": 1, "claims": [claim]});
    fs::write(folder.path().join("certificate.json"), certificate.to_string()).unwrap();
    destrier(folder.path(), "check . --json")
}

/// The sum of the eight layers, straight from their definition.
fn weight(potential: &Value, n: i64, from: (i64, i64), to: (i64, i64)) -> i64 {
    let layer = |key: &str, from: Value, to: Value| -> i64 {
        let at = |a: &Value, b: &Value| {
            let mut entries = potential[key].as_array().unwrap().iter();
            entries.find(|it| it[0] == *a && it[1] == *b).map_or(0, |it| it[2].as_i64().unwrap())
        };
        at(&from, &to) - at(&to, &from)
    };
    let depths = |from: i64, to: i64| [(from, to), (n - 1 - from, n - 1 - to)];
    let (across, up) = (depths(from.0, to.0), depths(from.1, to.1));
    let sides = across.iter().chain(&up).map(|(d, e)| layer("side", json!(d), json!(e)));
    let corners = across.iter().flat_map(|x| up.iter().map(move |y| (x, y)));
    sides.chain(corners.map(|(x, y)| layer("corner", json!([x.0, y.0]), json!([x.1, y.1])))).sum()
}

/// A claim about one board, which the kernel checks without any notion of corners and sides.
fn unfolded(potential: &Value, n: i64, bound: i64) -> Value {
    let mut weights = Map::new();
    for (x, y) in (0..n).flat_map(|x| (0..n).map(move |y| (x, y))) {
        let ends = STEPS.iter().map(|(dx, dy)| (x + dx, y + dy));
        let ends = ends.filter(|(x, y)| (0..n).contains(x) && (0..n).contains(y));
        let listed: Vec<i64> = ends.map(|end| weight(potential, n, (x, y), end)).collect();
        weights.insert(format!("cell:{x},{y}"), json!(listed));
    }
    json!({
        "kind": "potential",
        "problem": {"type": "cover", "board": {"width": n, "height": n}, "leaper": [1, 2],
                    "shape": "two-factor", "objective": "turns"},
        "bound": bound,
        "potential": {"scale": potential["scale"], "weights": weights},
    })
}

#[test]
fn the_stored_bounds_verify_and_are_worded_with_their_least_size() {
    for (constant, from) in [(64, 8), (28, 8), (24, 14)] {
        let run = check(&stored(constant)).exits(0).says(&format!(
            "For every n >= {from}, every knight's 2-factor of the n x n board, and so every \
             closed knight's tour of it, has at least 8n - {constant} turns."
        ));
        assert_eq!(run.json()["statements"][0]["problem"]["from"], from);
    }
    destrier(&project(""), "check tests/samples/all-sizes").exits(0).says("8n - 28");
}

#[test]
fn explicit_boards_get_exactly_the_same_bound_from_the_kernel() {
    for (constant, from) in [(64, 8), (28, 8), (24, 14)] {
        let potential = &stored(constant)["potential"];
        for n in [from, from + 1, from + 2, from + 3, from + 4, 20, 26] {
            let bound = 8 * n - constant;
            // At n = 8, 8n - 64 is a bound of 0, which holds but proves nothing.
            let (code, words) = if bound > 0 { (0, "has at least") } else { (1, "proves nothing") };
            check(&unfolded(potential, n, bound)).exits(code).says(words);
            check(&unfolded(potential, n, bound + 1)).exits(1).says("proves only");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The changes need not be symmetric in the diagonal, as the solver's weights are.
    #[test]
    fn with_any_corner_weights_the_checker_agrees_with_an_explicit_board(
        changes in prop::collection::vec((0..20_usize, -2..=2_i64), 0..4),
        constant in 27..50_i64,
        n in 8..13_i64,
    ) {
        let mut claim = stored(28);
        claim["constant"] = json!(constant);
        for (entry, weight) in changes {
            claim["potential"]["corner"][entry][2] = json!(weight);
        }
        let explicit = unfolded(&claim["potential"], n, 8 * n - constant);
        prop_assert_eq!(check(&claim).code, check(&explicit).code);
    }
}

#[test]
fn the_weights_in_the_lean_project_are_those_of_the_certificates() {
    let run = destrier(&project("proofs/bounds"), "export-lean 8n-64 8n-28 8n-24").exits(0);
    assert_eq!(run.stdout, fs::read_to_string(project("proofs/lean/Knight/Weights.lean")).unwrap());
    destrier(&project("proofs/bounds"), "export-lean 8n-28 8n-28").exits(2).says("second proof");
    destrier(&project(""), "export-lean docs").exits(2).says("has no certificate.json");
    destrier(&project(""), "export-lean proofs/turns/8")
        .exits(2)
        .says("holds no `all-sizes` claim");
}

#[test]
fn the_picture_of_slack_is_current_and_accounts_for_every_turn() {
    let line = "draw models/bounds-tour.txt -o - --slack --turns";
    let run = destrier(&project(""), line).exits(0).says("141 turns").says("floors 135.2");
    let run = run.says("slack 5.8");
    assert_eq!(run.stdout, fs::read_to_string(project("models/bounds.svg")).unwrap());
}

#[test]
fn on_a_board_too_small_for_any_weights_slack_is_an_avoidable_turn() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("open.txt"), "1 4 7 10\n12 9 2 5\n3 6 11 8\n").unwrap();
    destrier(folder.path(), "draw open.txt -o - --slack").exits(0).says("floors 10 + slack 0");
    fs::write(folder.path().join("broken.txt"), "4 1 7 10\n12 9 2 5\n3 6 11 8\n").unwrap();
    destrier(folder.path(), "draw broken.txt -o - --slack").exits(2).says("broken");
}

#[cfg(feature = "solvers")]
mod solving {
    use super::{destrier, project, tempdir};

    #[test]
    fn the_instances_are_proved_afresh_and_their_certificates_verify() {
        let folder = tempdir().unwrap();
        let instances = ["64", "28", "24"].map(|c| format!("instances/bounds/8n-{c}.json"));
        let line = format!("run {} -o {}", instances.join(" "), folder.path().display());
        destrier(&project(""), &line).exits(0).says("as expected");
        destrier(folder.path(), "check .").exits(0).says("n >= 14").says("8n - 64");
    }

    #[test]
    fn a_false_constant_ends_as_unknown_and_saves_nothing() {
        let folder = tempdir().unwrap();
        let run = destrier(folder.path(), "solve bound --constant 17 --json -o out").exits(3);
        assert_eq!(run.json()["status"], "unknown");
        assert_eq!(run.json()["certified"], false);
        assert!(!folder.path().join("out").exists());
    }

    #[test]
    fn a_folder_keeps_every_bound_that_no_other_implies() {
        let folder = tempdir().unwrap();
        for constant in [64, 24, 28, 40] {
            destrier(folder.path(), &format!("solve bound --constant {constant} -o out")).exits(0);
        }
        let report = destrier(folder.path(), "check out --json").exits(0).json();
        let statements = report["statements"].as_array().unwrap().iter();
        assert_eq!(statements.map(|it| &it["problem"]["constant"]).collect::<Vec<_>>(), [24, 28]);
    }
}

#[test]
fn export_lean_finds_the_one_certificate_below_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let certificate = project("proofs/bounds/8n-28/certificate.json");
    std::fs::create_dir_all(folder.path().join("out/28")).unwrap();
    std::fs::copy(certificate, folder.path().join("out/28/certificate.json")).unwrap();
    destrier(folder.path(), "export-lean out").exits(0).says("def weights28");
    let onto_itself = "export-lean out -o out/28/certificate.json";
    destrier(folder.path(), onto_itself).exits(2).says("would overwrite");
}
