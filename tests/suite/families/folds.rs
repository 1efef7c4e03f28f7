//! `solve folds`, and what `tour`, `records` and `audit` know of crossings.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use super::{audited_tour, in_project};
use crate::support::{destrier, project};

pub(super) fn record(size: i64) -> Value {
    in_project(&format!("records {size} --objective crossings --json")).exits(0).json()
}

#[test]
fn the_stored_families_reach_every_even_size() {
    in_project("check proofs/families/folds").exits(0).says(
        "For every even n >= 58, there is a closed knight's tour of the n x n board with at most \
         (19/3)n + (157/3) crossings.",
    );
    for size in (1_000_000..1_000_012).step_by(2) {
        assert!(3 * record(size)["upper"].as_i64().unwrap() <= 19 * size + 157);
    }
}

#[test]
fn the_best_tour_has_the_recorded_crossings() {
    for size in [6, 8, 22, 24, 56, 58, 70, 122, 250, 700] {
        let (audit, record) =
            (audited_tour(&format!("{size} --objective crossings")), record(size));
        assert_eq!([&audit["crossings"], &audit["best_known_crossings"]], [&record["upper"]; 2]);
        assert!(record["lower"].as_i64() <= record["upper"].as_i64(), "{record}");
    }
    let [small, large] = [70, 190].map(|size| {
        audited_tour(&format!("{size} --construction 19n/3"))["crossings"].as_i64().unwrap()
    });
    assert_eq!(large - small, 120 * 19 / 3);
    in_project("records 96 --objective crossings").exits(0).says("published: at most 707");
    in_project("records --objective crossings").exits(0).says("Crossings on single boards");
}

#[test]
fn a_stored_family_is_found_again() {
    let folder = tempdir().unwrap();
    let instance = project("instances/families/pinwheel/60.json");
    destrier(folder.path(), &format!("run {} -o out", instance.display()))
        .exits(0)
        .says("as expected");
}

#[test]
fn a_layout_from_a_file_gives_a_family_that_is_saved() {
    let folder = tempdir().unwrap();
    fs::copy(project("tests/samples/families/layout-v1.json"), folder.path().join("layout"))
        .unwrap();
    let line = "solve folds --size 72 --layout layout --rounds 12 --json -o out";
    let outcome = destrier(folder.path(), line).exits(0).json();
    assert!(outcome["proved"] == true && outcome["status"] == "feasible", "{outcome}");
    let formula = outcome["formula"].as_str().unwrap();
    assert!(formula.starts_with("(19/3)n + "), "{formula}");
    destrier(folder.path(), "check out").exits(0).says("n = 72 + 12t").says(formula);
    let audit = destrier(folder.path(), "audit out --expect closed --json").exits(0).json();
    assert_eq!(audit["crossings"], outcome["value"]);
}

#[test]
fn a_bad_layout_or_size_names_its_cause() {
    let folder = tempdir().unwrap();
    let sample = fs::read(project("tests/samples/families/layout-v1.json")).unwrap();
    for (pointer, value, cause) in [
        ("/version", json!(2), "version"),
        ("/period", json!("n/a"), "at line 1 column"),
        ("/period", json!(0), "the period must be even"),
        ("/points/16", json!([6, 13]), "from 0 to the period"),
        ("/triangles/0/corners", json!([0, 1, 99]), "not the number of a point"),
        ("/triangles/0/field", json!("05"), "a field is 04, 15, 26 or 37"),
        ("/seams/0/ends", json!([0, 8]), "[0, 8] is no edge"),
        ("/seams/0/steps", json!(0), "does not divide into 0 whole steps"),
        ("/seams/0/width", json!(9), "needs a width from 1 to 8"),
        ("/seams/4/crossings", json!(0), "[2, 3] has no pattern of width 2 with 0 crossings"),
    ] {
        let mut layout: Value = serde_json::from_slice(&sample).unwrap();
        *layout.pointer_mut(pointer).unwrap() = value;
        fs::write(folder.path().join("layout"), layout.to_string()).unwrap();
        destrier(folder.path(), "solve folds --size 72 --layout layout").exits(2).says(cause);
    }
    in_project("solve folds --size 61").exits(2).says("must be even");
    in_project("solve folds --size 20").exits(2).says("too thin");
    in_project("solve folds --size 72 --layout stars").exits(2).says("stars");
}
