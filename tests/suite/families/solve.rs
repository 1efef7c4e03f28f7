use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{Run, destrier, project};

fn solve(folder: &Path, line: &str) -> Run {
    destrier(folder, &format!("solve {line} --threads 1 --time-limit 200 --json"))
}

#[track_caller]
pub fn certified_optimum(folder: &Path, line: &str) -> Value {
    let outcome = solve(folder, line).exits(0).json();
    assert!(outcome["certified"] == true && outcome["status"] != "feasible", "{line}: {outcome}");
    outcome["value"].clone()
}

#[test]
fn the_published_heels_are_optimal() {
    let folder = tempfile::tempdir().unwrap();
    for (rule, turns) in [("boxed", 21), ("lanes", 18), ("free", 16)] {
        assert_eq!(
            certified_optimum(folder.path(), &format!("heel --rule {rule} -o {rule}")),
            turns
        );
        destrier(folder.path(), &format!("check {rule}"))
            .exits(0)
            .says(&format!("`{rule}` is {turns}"));
    }
    assert_eq!(certified_optimum(folder.path(), "heel --rule lanes --solver varisat"), 18);
    assert_eq!(certified_optimum(folder.path(), "heel --rule boxed --solver highs"), 21);
}

#[test]
fn the_published_sides_need_82_corner_turns() {
    let folder = tempfile::tempdir().unwrap();
    let sides = format!("--sides {}", project("tests/samples/families/sides-v1.json").display());
    for (size, sides) in [(48, ""), (50, ""), (52, ""), (54, &sides)] {
        let outcome =
            solve(folder.path(), &format!("corners --size {size} {sides}")).exits(0).json();
        assert_eq!([&outcome["corner_turns"], &outcome["value"]], [82, 8 * size - 14]);
        assert!(outcome["certified"] == true && outcome["restricted"] == true);
    }
}

#[test]
fn a_heel_is_finished_at_its_best_shift() {
    let folder = tempfile::tempdir().unwrap();
    let heel = project("proofs/heels/formation");
    let line = format!("corners --size 48 --corner 8 --heel {} -o out", heel.display());
    assert_eq!(certified_optimum(folder.path(), &line), 424);
    destrier(folder.path(), "audit out --expect closed --turns 424").exits(0);
}

#[test]
fn sides_that_cannot_meet_say_where() {
    let folder = tempfile::tempdir().unwrap();
    let published = fs::read_to_string(project("tests/samples/families/sides-v1.json")).unwrap();
    let faults = [
        ("06 46", "36 67", "close a cycle through square a31"),
        ("23 27", "23 37", "which does not move back"),
        ("23 27", "26 26", "move 6 of square a7 leaves the board"),
        ("23 27", "23 28", "in \"left\": row 1: \"28\" is not"),
        ("\"version\": 1", "\"version\": 2", "upgrade destrier"),
    ];
    for (old, new, message) in faults {
        fs::write(folder.path().join("sides.json"), published.replace(old, new)).unwrap();
        solve(folder.path(), "corners --size 48 --sides sides.json").exits(2).says(message);
    }
    solve(folder.path(), "family --size 24 --period 6 --sides published")
        .exits(2)
        .says("do not repeat with period 6: squares h1 and n1");
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (line, message) in [
        ("heel --rule boxed --period 16", "period 8 and depth 4 only"),
        ("heel --rule lanes --period 12", "multiple of 8"),
        ("heel --rule free --depth 4000000000", "from 1 to 200"),
        ("corners --size 49", "must be even"),
        ("corners --size 10", "overlap"),
        ("corners --size 48 --corner 3", "too small for sides of depth 4"),
        ("corners --size 100000", "limit"),
        ("corners --size 48 --heel .", "has no certificate.json"),
        ("family --size 20 --period 7", "must be even"),
        ("family --size 20 --period 8 --band 2", "corner clear"),
        ("family --size 20 --period 8 --band 14", "leaves the board"),
        ("family --size 20 --period 8 --directions 25", "not a direction"),
        ("family --size 70 --period 60 --zones 2", "must leave the 6 columns of each corner"),
        ("family --size 70 --period 20 --zones 3", "does not make 3 equal bands"),
        ("family --size 70 --period 20 --zones 0", "from 1 to the size"),
        ("family --size 70 --period 20 --zones 2 --band 8", "2 zones need 2 bands, not 1"),
        ("family --size 24 --period 8 --two-factor --sides published", "leave out zones"),
    ] {
        solve(folder.path(), line).exits(2).says(message);
    }
}

#[test]
fn the_search_finds_and_proves_the_best_families() {
    let folder = tempfile::tempdir().unwrap();
    for (line, constant) in [
        ("--size 20", -18),
        ("--size 26 --directions 26", -17),
        ("--size 24 --sides published", -14),
    ] {
        let output = format!("out{constant}");
        let outcome =
            solve(folder.path(), &format!("family --period 8 {line} -o {output}")).exits(0).json();
        assert_eq!((&outcome["constant"], &outcome["proved"]), (&constant.into(), &true.into()));
        assert!(outcome["restricted"] == true && outcome["certified"] == false);
        destrier(folder.path(), &format!("check {output}"))
            .exits(0)
            .says(&format!("8n - {} turns", -constant));
    }
}

#[test]
fn the_search_by_field_finds_families_with_zones_and_of_two_factors() {
    let folder = tempfile::tempdir().unwrap();
    for (line, proved) in [
        ("--size 102 --period 60 --zones 2 -o 102", "tour of the n x n board with exactly 8n - 22"),
        (
            "--size 28 --period 10 --two-factor -o 28",
            "2-factor of the n x n board with exactly 8n - 21",
        ),
    ] {
        let outcome = solve(folder.path(), &format!("family {line}")).exits(0).json();
        assert!(outcome["status"] == "optimal" && outcome["certified"] == false, "{outcome}");
        destrier(folder.path(), "check .").exits(0).says(proved);
    }
    let line = "solve family --size 102 --period 60 --zones 2 --time-limit 0 --json";
    assert_eq!(destrier(folder.path(), line).exits(3).json()["stopped"], "time");
}

#[test]
fn a_time_limit_leaves_the_search_undecided() {
    let folder = tempfile::tempdir().unwrap();
    let line = "solve family --size 60 --period 24 --time-limit 0 --json";
    assert_eq!(destrier(folder.path(), line).exits(3).json()["proved"], false);
}
