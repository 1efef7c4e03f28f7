//! The searches: by themselves, with and without a certificate, and against CP-SAT.

use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::measure::{Measured, destrier, measure};

/// The peer is stopped at this many times destrier's time.
const CUT_OFF: f64 = 30.0;

fn solve(arguments: &str) -> Measured {
    let folder = tempdir().expect("a temporary folder");
    let run =
        destrier(folder.path(), &format!("solve turns {arguments} --from-scratch --json -o out"));
    assert_eq!(run.json()["status"], "optimal", "solve turns {arguments}");
    run
}

/// The whole search, tour and refutation, on one thread and with no proof.
pub fn search() {
    let restricted = [24, 48, 64].map(|n| format!("{n} --straight-depth 4"));
    for case in restricted.into_iter().chain([10, 12, 20, 24, 48].map(|n| n.to_string())) {
        println!("{case}: {}", solve(&format!("{case} --threads 1 --no-proof")));
    }
}

/// What writing and checking the certificate adds. One thread makes both runs the same search.
pub fn certifying() {
    for n in [12, 20, 32, 48] {
        let [without, with] =
            ["--no-proof", ""].map(|flag| solve(&format!("{n} --threads 1 {flag}")));
        println!(
            "{n}: without {without}; with {with}; ratio {:.2}",
            with.seconds / without.seconds
        );
    }
}

/// Finding each lower bound for all sizes, and checking it.
pub fn bounds() {
    let folder = tempdir().expect("a temporary folder");
    for constant in [64, 28, 24, 23, 22] {
        let found =
            destrier(folder.path(), &format!("solve bound --constant {constant} -o {constant}"));
        let checked = destrier(folder.path(), &format!("check {constant}"));
        assert_eq!([found.code, checked.code], [0, 0]);
        println!("8n - {constant}: solve {found}; check {checked}");
    }
}

/// How soon the search meets Knuth's minimum on 8 x 8, and how long its proof takes.
pub fn crossings() {
    let folder = tempdir().expect("a temporary folder");
    for seconds in [2, 3600] {
        let line = format!("solve crossings 8 --time-limit {seconds} --json");
        let run = destrier(folder.path(), &line);
        let outcome = run.json();
        assert_eq!(outcome["certified"], true);
        println!("{} crossings, bound {}: {run}", outcome["value"], outcome["bound"]);
    }
}

pub fn peer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    for case in ["10", "12", "14", "18", "20", "24 --straight-depth 4"] {
        let ours = solve(case);
        assert_eq!(ours.json()["certified"], true);
        let limits = format!("--threads {threads} --time-limit {}", CUT_OFF * ours.seconds);
        let mut command = Command::new(root.join("scripts/python"));
        command
            .arg(root.join("benches/peer/cpsat.py"))
            .args(case.split(' '))
            .args(limits.split(' '));
        let theirs = measure(&mut command).json();
        let value = &ours.json()["value"];
        assert!(theirs["status"] != "optimal" || theirs["value"] == *value, "the optima differ");
        println!("{case}: destrier {value} turns in {ours}; CP-SAT {theirs}");
    }
}
