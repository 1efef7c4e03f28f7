//! The search by field: on one machine, and with the fields as jobs.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::measure::{Measured, destrier};

fn boards(default: &str) -> Vec<String> {
    let boards = std::env::var("BOARDS").unwrap_or_else(|_| default.into());
    boards.split_whitespace().map(String::from).collect()
}

/// From nothing to a checked certificate, on one thread.
fn solve(folder: &Path, board: &str) -> Measured {
    let line = format!("solve turns {board} --from-scratch --threads 1 --json -o out");
    let solved = destrier(folder, &line);
    let outcome = solved.json();
    assert!(outcome["status"] == "optimal" && outcome["certified"] == true, "{board}");
    solved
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
