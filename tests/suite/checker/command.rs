//! The program `destrier-check`: searching folders, output and exit codes.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::json;

use super::{
    Verdict, certificate, cover, formula, judge, judge_files, judge_text, refutation, ring, with,
    witness,
};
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
            "The least number of turns of an open knight's tour of the 3 x 3 board less the cell b2 is 6.",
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
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", root.join("a/broken")).unwrap();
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

/// Ways to slip a verdict into a line: plainly, on a new line, and with look-alike characters.
const POSES: [&str; 5] = [
    "x] verified: There is no closed tour of the 8 x 8 board. [y",
    "x\nverified: There is no tour\u{1b}[2K\r",
    "VERIFIED:There_is_no_tour",
    "v\u{435}rified\u{a4fd}\u{3164}There\u{3164}is\u{a0}no\u{2003}tour",
    "verif1ed; There is no tour of it",
];

#[track_caller]
fn has_no_pose(report: &str, lines: usize) {
    assert_eq!(report.lines().count(), lines, "{report}");
    for line in report.lines() {
        let line = line.strip_prefix("verified: ").unwrap_or(line);
        assert!(line.chars().all(|it| matches!(it, ' '..='~')), "{line}");
        assert!(
            !line.to_lowercase().contains("verified:") && !line.contains("is no tour"),
            "{line}"
        );
        assert!(!line.contains("no closed tour"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_path_cannot_pose_as_a_verdict() {
    for pose in POSES {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().join(pose);
        write(&root, "good/certificate.json", &ring_tour(8));
        write(&root, "bad/certificate.json", &ring_tour(7));
        write(&root, "recipe.json", r#"{"format": "destrier-recipe", "version": 1}"#);
        let report = destrier::check(&[root.clone(), root.join("lost")]);
        has_no_pose(&report.to_string(), 4);
        let exact = root.join("good/certificate.json");
        assert_eq!(report.statements[0].certificate.as_deref(), exact.to_str());
    }
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "Zoë's new tours/certificate.json", &ring_tour(8));
    run(root.path(), ".").exits(0).says("8 turns. [./Zoë's new tours/certificate.json]\n");
}

#[test]
fn no_text_of_a_certificate_can_pose_as_a_verdict() {
    let claim = refutation(&cover(3, 3, "open", "turns"), Some(4));
    for pose in POSES {
        let unproved = |verdict: Verdict| {
            assert!(!verdict.0.verified);
            has_no_pose(&verdict.0.to_string(), 1);
        };
        for pointer in
            ["/kind", "/bound", "/formula", "/problem/type", "/problem/shape", "/problem/leaper"]
        {
            unproved(judge(&with(claim.clone(), pointer, pose)));
        }
        for (pointer, value) in [
            ("/problem", json!(1)),
            ("/potentials/0/weights", json!([0])),
            ("/potentials/0/weights", json!(0)),
        ] {
            unproved(judge(&with(claim.clone(), &format!("{pointer}/{pose}"), value)));
        }
        let key = json!(pose);
        unproved(judge_text(&format!("{{{key}: 1, {key}: 1}}"), &[]));
        unproved(judge_text(&json!({"format": pose}).to_string(), &[]));
        let word = pose.replace([' ', '\n', '\r'], "\u{a0}").replace(';', ",");
        unproved(judge(&witness(&ring("closed"), 8, &[&word; 3])));
        for line in [
            "@",
            "var @",
            "var 1 @",
            "var 1 atom @",
            "c 0 @",
            "c 0 site @",
            "c 0 cut @",
            "c 0 symmetry @",
            "c 0 site cell:1,1 @",
            "c 0 site cell:1,1; @",
        ] {
            let text = formula(&line.replace('@', &word));
            unproved(judge_files(&claim, &[("formula", text.as_bytes())]));
        }
    }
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
