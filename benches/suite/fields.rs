//! The search by field: on one machine, and with the fields as jobs.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::measure::{Measured, destrier, measure};

fn boards(default: &str) -> Vec<String> {
    let boards = std::env::var("BOARDS").unwrap_or_else(|_| default.into());
    boards.split_whitespace().map(String::from).collect()
}

fn threads() -> String {
    std::env::var("THREADS").unwrap_or_else(|_| "1".into())
}

fn certified(solved: Measured) -> Measured {
    let outcome = solved.json();
    assert!(outcome["status"] == "optimal" && outcome["certified"] == true, "{outcome}");
    solved
}

/// From nothing to a checked certificate.
fn solve(folder: &Path, board: &str) -> Measured {
    let line = format!("solve turns {board} --from-scratch --threads {} --json -o out", threads());
    certified(destrier(folder, &line))
}

/// Against the program that `RELEASE` names. The two take turns, since a machine's speed drifts.
pub fn against_release() {
    const ROUNDS: usize = 5;
    let Some(release) = std::env::var_os("RELEASE") else {
        return println!("skipped: RELEASE names no program");
    };
    let release = fs::canonicalize(release).expect("RELEASE is a program's path");
    for board in boards("60") {
        let round = |_| {
            let folder = tempdir().expect("a temporary folder");
            // It has no head start, and so no `--from-scratch`.
            let line = format!("solve turns {board} --threads {} --json -o old --quiet", threads());
            let mut command = Command::new(&release);
            let old = certified(measure(command.current_dir(&folder).args(line.split(' '))));
            let new = solve(folder.path(), &board);
            assert_eq!(old.json()["value"], new.json()["value"], "they disagree at {board}");
            println!("{board}: the release {old}; now {new}");
            old.seconds / new.seconds
        };
        let mut ratios: Vec<f64> = (0..ROUNDS).map(round).collect();
        ratios.sort_by(f64::total_cmp);
        let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|place| ratios[place]);
        println!("{board}: {median:.1} times quicker in the median, from {least:.1} to {most:.1}");
    }
}

/// Each square's optimum must also be that of the stored tours.
pub fn by_field() {
    for board in boards("54 56 58 60 62 64 100 102 200 202 70x120 942") {
        let folder = tempdir().expect("a temporary folder");
        let solved = solve(folder.path(), &board);
        let outcome = solved.json();
        if !board.contains('x') {
            destrier(folder.path(), &format!("tour {board} -o known.json"));
            let known = destrier(folder.path(), "audit known.json --json");
            assert_eq!(outcome["value"], known.json()["turns"], "the formula fails at {board}");
        }
        let files = fs::read_dir(folder.path().join("out")).expect("a certificate").flatten();
        let bytes: u64 = files.flat_map(|file| file.metadata()).map(|it| it.len()).sum();
        let (checked, megabytes) = (destrier(folder.path(), "check out"), bytes / 1_000_000);
        println!(
            "{board}: {} turns in {solved}; {megabytes} MB; check {checked}",
            outcome["value"]
        );
    }
}

/// The CPU time of each step of a cluster's run, against one solve.
pub fn jobs() {
    for board in boards("200") {
        let folder = tempdir().expect("a temporary folder");
        let run = |line: &str| destrier(folder.path(), line);
        run(&format!("solve turns {board} --save-instance board.json"));
        let split = run("split board.json --json");
        let count = split.json()["jobs"].as_u64().expect("a number of jobs");
        let work = |job| run(&format!("work jobs/job-{job:04}.json")).cpu_seconds;
        let times: Vec<f64> = (0..count).map(work).collect();
        let merged = run("merge jobs --json");
        assert_eq!(merged.json()["status"], "optimal");
        let (total, longest) =
            (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
        println!(
            "{board}: split {split}; {count} jobs {total:.1} s CPU, longest {longest:.1}; merge {merged}"
        );
        let alone = solve(folder.path(), &board).cpu_seconds;
        let ratio = (split.cpu_seconds + total + merged.cpu_seconds) / alone;
        println!("{board}: one solve {alone:.1} s CPU; the three steps take {ratio:.2} times that");
    }
}

/// The checker's time for the whole formula, and for single boards.
pub fn formula() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    println!("check proofs/formula: {}", destrier(project, "check proofs/formula"));
    for board in boards("118 100 112") {
        println!("records {board}: {}", destrier(project, &format!("records {board}")));
    }
}
