//! The formula for every even size: its certificate, `solve formula`, and the answers that rest on it.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::check;
use crate::support::{Run, destrier, project};

fn in_project(line: &str) -> Run {
    destrier(&project(""), line)
}

fn stored(shape: &str) -> Value {
    let bytes = fs::read(project("proofs/formula/certificate.json")).unwrap();
    let certificate: Value = serde_json::from_slice(&bytes).unwrap();
    certificate["claims"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["shape"] == shape)
        .unwrap()
        .clone()
}

fn one_board(n: i64, shape: &str, bound: i64) -> Value {
    json!({
        "kind": "by-laps", "bound": bound, "band": 60, "weights": stored(shape)["weights"],
        "problem": {"type": "cover", "board": {"width": n, "height": n}, "leaper": [1, 2],
                    "shape": shape, "objective": "turns"},
    })
}

/// What the whole-board refutation of this size proved.
fn recipe_bound(folder: &str, n: i64) -> i64 {
    let bytes = fs::read(project(&format!("proofs/{folder}/{n}/recipe.json"))).unwrap();
    serde_json::from_slice::<Value>(&bytes).unwrap()["bound"].as_i64().unwrap()
}

/// It takes about a minute of CPU time.
#[test]
fn the_checker_words_the_whole_theorem() {
    let checked =
        in_project("check proofs/formula proofs/families proofs/turns --json").exits(0).json();
    let [.., tours] = &checked["statements"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(
        tours["text"],
        "For every even n >= 54, the least number of turns of a closed knight's tour of the n x n \
         board is exactly 8n - 18 if n = 0 (mod 4); 8n - 20 if n = 10, 14, 26, 30, 38, 46, 54, 58 \
         (mod 60); 8n - 21 if n = 2, 6, 18, 22, 34, 50 (mod 60); 8n - 22 if n = 42 (mod 60)."
    );
    for n in (54..=64).step_by(2) {
        let constant = tours["problem"]["constants"][n as usize / 2 % 30].as_i64().unwrap();
        assert_eq!(8 * n - constant, recipe_bound("turns", n));
    }
}

#[test]
fn a_board_gets_the_bound_of_its_refutation_and_no_more() {
    let boards = (54..=64).step_by(2).map(|n| (n, "two-factor", "two-factor"));
    for (n, shape, folder) in boards.chain([(58, "closed", "turns"), (62, "closed", "turns")]) {
        let bound = recipe_bound(folder, n);
        assert_eq!(
            check(&one_board(n, shape, bound)).exits(0).json()["statements"][0]["lower"],
            bound
        );
        check(&one_board(n, shape, bound + 1)).exits(1).says("a lap is left");
    }
}

#[test]
fn the_boards_that_beat_the_formula_are_refused() {
    for n in [36, 40, 44, 48, 52] {
        assert_eq!(recipe_bound("turns", n), 8 * n - 19);
        let reason = if n < 48 { "size 48 or more" } else { "both sides are at least 54" };
        check(&one_board(n, "closed", 8 * n - 18)).exits(1).says(reason);
    }
}

#[test]
fn the_bound_for_two_factors_is_found_and_meets_the_families() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("solve formula --two-factor -o out --time-limit 0").exits(3);
    for _ in ["found", "resumed"] {
        run("solve formula --two-factor -o out").exits(0).says("8n - 22 turns if n = 10t + 62");
    }
    let found = fs::read(folder.path().join("out/certificate.json")).unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&found).unwrap()["claims"],
        json!([stored("two-factor")])
    );
    let families = project("proofs/families/two-factor").display().to_string();
    run(&format!("check out {families}")).exits(0).says(
        "For every even n >= 54, the least number of turns of a knight's 2-factor of the n x n board \
         is exactly 8n - 21 if n = 0, 4, 6, 8 (mod 10); 8n - 22 if n = 2 (mod 10).",
    );
    let four = [28, 40, 42, 44].map(|base| format!("{families}/{base}")).join(" ");
    assert!(!run(&format!("check out {four}")).exits(0).stdout.contains("least number"));
}

#[test]
fn the_records_have_equal_bounds_at_every_size() {
    for n in (6..=124).step_by(2).chain([1002, 1_000_000, 999_999_998]) {
        let record = in_project(&format!("records {n} --quick --json")).exits(0).json();
        for bounds in [&record, &record["two_factor"]] {
            assert_eq!(bounds["lower_recorded"].as_i64().unwrap(), bounds["upper"], "{record}");
        }
        let is_verified = n == 42 || (n >= 54 && n % 4 == 2);
        assert_eq!(record["lower"] == record["upper"], is_verified, "{record}");
    }
    in_project("records 100 --quick")
        .says("at least 782 (8n - 18); verify with `destrier records 100`");
    in_project("records 1000000").exits(0).says("so the least is exactly 7999982 (8n - 18)");
}

#[cfg(feature = "solvers")]
#[test]
fn a_large_board_is_answered_from_the_formula() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    for (board, turns) in [("202", 1595), ("100 --two-factor", 779), ("1006", 8028)] {
        let found = run(&format!("solve turns {board} --json -o out")).exits(0).json();
        assert!(
            found["status"] == "optimal" && found["certified"] == true && found["value"] == turns
        );
        let saved = fs::read(folder.path().join("out/certificate.json")).unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&saved).unwrap()["claims"][1]["kind"],
            "by-laps"
        );
        run("check out").exits(0).says("The least number of turns").says(&format!("is {turns}."));
        fs::remove_dir_all(folder.path().join("out")).unwrap();
    }
}
