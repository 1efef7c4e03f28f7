//! The stored tours with few crossings, and `solve folded-tour`, which finds them.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use super::folds::record;
use super::{audited_tour, in_project};
use crate::support::{destrier, project};

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The numbers in the rows of the results page that start with this heading.
fn listed(heading: &str) -> Vec<i64> {
    let page = fs::read_to_string(project("docs/results.md")).unwrap();
    let section = page.split("\n## ").find(|it| it.starts_with("Crossings")).unwrap();
    let rows = section.lines().filter_map(|line| line.strip_prefix(&format!("| {heading} |")));
    rows.flat_map(|row| row.split('|').filter_map(|field| field.trim().parse().ok())).collect()
}

#[test]
fn every_size_to_120_has_a_tour_an_instance_and_a_place_in_the_results() {
    let (sizes, crossings) = (listed("n"), listed("crossings"));
    assert_eq!(sizes, (6..=120).step_by(2).collect::<Vec<_>>());
    assert_eq!(sizes.len(), crossings.len());
    for (size, crossings) in sizes.into_iter().zip(crossings) {
        let (record, instance) =
            (record(size), read(&project(&format!("instances/crossings/{size}.json"))));
        assert_eq!([&record["upper"], &instance["expected"]["value"]], [crossings; 2], "{size}");
        assert_eq!(record["upper_source"], format!("proofs/crossings/{size}"));
        assert!(record["lower_recorded"].as_i64().unwrap() <= crossings, "{record}");
    }
}

#[test]
fn the_stored_tours_beat_the_published_ones() {
    for (size, published) in
        [(24, 220), (32, 277), (48, 437), (64, 578), (72, 539), (96, 707), (120, 872)]
    {
        let audit = audited_tour(&format!("{size} --objective crossings"));
        assert!(audit["crossings"].as_i64().unwrap() < published, "{size}");
        assert_eq!(audit["crossings"], audit["best_known_crossings"]);
        assert_eq!(record(size)["published_upper"], published);
    }
}

#[test]
fn a_stored_tour_is_found_again_move_for_move() {
    for size in [12, 26, 76] {
        let (folder, instance) =
            (tempdir().unwrap(), project(&format!("instances/crossings/{size}.json")));
        let line = format!("run {} --seed 99 -o out", instance.display());
        destrier(folder.path(), &line).exits(0).says("as expected");
        let found = read(&folder.path().join(format!("out/{size}/certificate.json")));
        let stored = read(&project(&format!("proofs/crossings/{size}/certificate.json")));
        assert!(found["claims"][0] == stored["claims"][0], "another tour of size {size}");
    }
}

#[test]
fn only_a_verified_bound_settles_a_board() {
    in_project("records 8 --objective crossings").exits(0).says("so the least is exactly 69");
    let ten = record(10);
    assert_eq!([&ten["lower"], &ten["lower_recorded"], &ten["upper"]], [51, 83, 83]);
    let none = record(7);
    assert!(none["exists"] == false && none["lower"].is_null() && none["upper"].is_null());
}

#[test]
fn a_folded_tour_claims_no_bound_and_never_replaces_a_better_one() {
    let folder = tempdir().unwrap();
    let line = "solve folded-tour --size 40 --rounds 2 --json -o out";
    let outcome = destrier(folder.path(), line).exits(0).json();
    assert!(outcome["status"] == "feasible" && outcome["bound"].is_null(), "{outcome}");
    let audit = destrier(folder.path(), "audit out --expect closed --json").exits(0).json();
    assert_eq!(audit["crossings"], outcome["value"]);

    let (stored, best) = (project("proofs/crossings/40/certificate.json"), &record(40)["upper"]);
    assert!(best.as_i64() < outcome["value"].as_i64());
    fs::copy(stored, folder.path().join("out/certificate.json")).unwrap();
    assert_eq!(&destrier(folder.path(), line).exits(0).json()["value"], best);
}

#[test]
fn a_folded_tour_that_cannot_be_found_says_why() {
    for size in [0, 4, 25, 202] {
        let line = format!("solve folded-tour --size {size}");
        in_project(&line).exits(2).says("must be even, and from 6 to 200");
    }
    in_project("solve folded-tour --size 24 --rounds 0").exits(3).says("no tour was found in 0");
}
