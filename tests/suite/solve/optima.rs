use std::process::Command;

use serde_json::json;
use tempfile::tempdir;

use crate::support::{Run, destrier};

#[test]
fn settles_the_12_by_12_board() {
    let folder = tempdir().unwrap();
    let solved = destrier(folder.path(), "solve turns 12 --from-scratch -o out/12")
        .exits(0)
        .says("optimal, 77 turns, verified");
    let mut checker = Command::new(env!("CARGO_BIN_EXE_destrier-check"));
    checker.current_dir(folder.path()).arg("out/12");
    let statement = solved.stdout.lines().nth(1).unwrap();
    assert!(statement.contains("12 x 12") && statement.ends_with("is 77."), "{statement}");
    Run::of(&mut checker.into()).exits(0).says(statement);
}

#[test]
fn the_solvers_agree_on_known_optima() {
    let folder = tempdir().unwrap();
    for solver in ["cadical", "varisat", "highs"] {
        for (problem, value) in [("5x6", 28), ("6", 32), ("8", 45), ("8 --two-factor", 44)] {
            let found = destrier(
                folder.path(),
                &format!("solve turns {problem} --from-scratch --solver {solver} --json"),
            )
            .exits(0)
            .json();
            let keys =
                ["status", "value", "bound", "certified", "restricted"].map(|key| &found[key]);
            assert_eq!(
                json!(keys),
                json!(["optimal", value, value, true, false]),
                "{problem} {solver}"
            );
        }
    }
}

#[test]
fn a_restricted_optimum_is_labelled() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve turns 24 --straight-depth 4 -o out")
        .exits(0)
        .says("optimal (restricted), 172 turns, verified");
    let statement = &destrier(folder.path(), "check out --json").exits(0).json()["statements"][0];
    assert_eq!((&statement["lower"], &statement["restricted"]), (&json!(172), &json!(true)));
    assert!(statement["text"].as_str().unwrap().starts_with("Restricted"));
}

#[test]
fn boards_with_no_solution_get_a_certificate() {
    for (problem, kind) in [
        ("7", "separator"),
        ("199", "separator"),
        ("4x10", "separator"),
        ("4x40", "separator"),
        ("8 --leaper 1,3", "separator"),
        ("1", "degree-count"),
        ("3x8", "refutation"),
        ("7 --two-factor", "degree-count"),
        ("8 --straight-depth 0", "refutation"),
    ] {
        let folder = tempdir().unwrap();
        destrier(folder.path(), &format!("solve turns {problem} --from-scratch -o out"))
            .exits(0)
            .says("infeasible")
            .says("verified");
        let text = std::fs::read_to_string(folder.path().join("out/certificate.json")).unwrap();
        assert!(text.contains(kind), "{problem}: {text}");
        destrier(folder.path(), "check out").exits(0).says("here is no");
    }
}

#[test]
fn without_a_proof_an_optimum_is_not_certified() {
    let folder = tempdir().unwrap();
    let found = destrier(folder.path(), "solve turns 8 --from-scratch --no-proof --json -o out")
        .exits(0)
        .json();
    assert_eq!(
        json!([found["status"], found["value"], found["certified"]]),
        json!(["optimal", 45, false])
    );
    let checked = destrier(folder.path(), "check out --json").exits(0).json();
    assert!(checked["statements"][0]["lower"].as_i64().unwrap() < 45);
    assert!(!folder.path().join("out/recipe.json").exists());
}

#[test]
fn annealing_reaches_the_fewest_crossings_of_8_by_8() {
    let folder = tempdir().unwrap();
    // The least number is Knuth's. Proving it takes far longer than finding it.
    let mut search = super::limits::start(folder.path(), "solve crossings 8 --threads 1 -o out");
    super::limits::wait_for(|| folder.path().join("out/certificate.json").exists());
    search.kill().unwrap();
    search.wait().unwrap();
    assert_eq!(
        destrier(folder.path(), "check out --json").exits(0).json()["statements"][0]["upper"],
        69
    );
}
