//! The program `destrier-check`: searching folders, output and exit codes.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::json;

use super::{certificate, judge, ring, with, witness};
use crate::support::{Run, project};

const PROGRAM: &str = env!("CARGO_BIN_EXE_destrier-check");

fn run(folder: &Path, line: &str) -> Run {
    Run::of(Command::new(PROGRAM).current_dir(folder).args(line.split_whitespace()))
}

fn write(root: &Path, path: &str, text: &str) {
    let path = root.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn ring_tour(value: i64) -> String {
    certificate(&[witness(&ring("closed"), value, &["23 34 45", "12 . 56", "01 07 67"])])
}

#[test]
fn the_frozen_sample_verifies() {
    let sample = project("tests/samples/certificate-v1");
    let report = run(&sample, "--json certificate.json").exits(0).json();
    let statements = report["statements"].as_array().unwrap();
    let texts: Vec<_> = statements.iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert_eq!(
        texts,
        [
            "The least number of turns of an open knight's tour of the 3 x 3 board less the cell (1, 1) is 6.",
            "There is no open knight's tour of the 4 x 4 board.",
            "There is no knight's 2-factor of the 3 x 3 board.",
            "There is no closed knight's tour of the 4 x 3 board.",
        ]
    );
    assert_eq!((&statements[0]["lower"], &statements[0]["upper"]), (&json!(6), &json!(6)));
    assert_eq!((statements[1].get("lower"), &statements[1]["infeasible"]), (None, &json!(true)));
    assert_eq!(report["verified"], true);
    assert_eq!(run(&sample, ". --quiet").exits(0).says("verified: There is no open").stderr, "");
}

#[test]
fn folders_are_searched_and_the_worst_verdict_sets_the_exit_code() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    run(root, ".").exits(2).says("found no certificate.json");
    write(root, "b c/recipe.json", r#"{"format": "destrier-recipe", "version": 1, "bound": 4242}"#);
    let listed = run(root, ".").exits(3);
    assert_eq!(
        listed.stdout,
        "a recipe, which proves nothing by itself; it is for `destrier run './b c/recipe.json'`\n"
    );

    write(root, "a/deep/certificate.json", &ring_tour(8));
    write(root, ".draft/certificate.json", &ring_tour(7));
    #[cfg(unix)]
    std::os::unix::fs::symlink(root, root.join("a/loop")).unwrap();
    let report = run(root, ". a --json").exits(0).json();
    let count = |key: &str| report[key].as_array().unwrap().len();
    assert_eq!((count("statements"), count("recipes"), count("faults")), (1, 1, 0));
    assert!(!report.to_string().contains("4242"));

    run(root, ". lost").exits(2).says("error: lost: ");
    let report = run(root, ". lost .draft --json").exits(1).says("rejected: .draft").json();
    assert_eq!(
        (&report["verified"], &report["faults"][1]["kind"]),
        (&json!(false), &json!("rejected"))
    );
    write(root, "b c/recipe.json", r#"{"format": "destrier-recipe", "version": 2}"#);
    run(root, ".").exits(2).says("version 2 of `destrier-recipe` is newer");
}

#[test]
fn a_certificate_cannot_print_a_line_of_its_own() {
    let verdict = judge(&with(json!({}), "/kind", "x\nverified: anything\u{1b}[2K"));
    verdict.unreadable("x\\nverified: anything\\u{1b}");
    assert_eq!(verdict.0.to_string().lines().count(), 1);
}

#[test]
fn usage_and_a_closed_pipe() {
    let sample = project("tests/samples/certificate-v1");
    run(&sample, "--help").exits(0).says("Example:");
    run(&sample, "--version").exits(0).says(env!("CARGO_PKG_VERSION"));
    run(&sample, "").exits(2).says("at least one");
    run(&sample, ". --jsno").exits(2).says("unknown option `--jsno`");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(PROGRAM);
    assert!(command.arg(sample).stdout(writer).stderr(Stdio::null()).status().unwrap().success());
}
