//! The searches: by themselves, with and without a certificate, and against CP-SAT.

use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::measure::{Measured, destrier, measure};

/// The arguments of `solve`, with masks from `benches/peer`.
const MIXED_CASES: [&str; 16] = [
    "turns 6x20",
    "turns 5x30",
    "turns 7x14",
    "turns 8x12",
    "turns ring-12.txt",
    "turns ell-12.txt",
    "turns 8 --open",
    "turns 5x16 --open",
    "turns 10 --leaper 2,3",
    "turns 14 --leaper 2,3",
    "turns 10 --require d4-e6,e5-g6,c7-e8",
    "turns 10",
    "crossings 6",
    "crossings 5x8",
    "turns ring-20.txt",
    "crossings 10",
];
/// Each program has this long on every core.
const PEER_SECONDS: usize = 60;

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

/// The largest square boards that a sweep settles. The first has Knuth's minimum.
pub fn crossings() {
    let folder = tempdir().expect("a temporary folder");
    for (size, least) in [(8, 69), (10, 83)] {
        let line = format!("solve crossings {size} --from-scratch --threads 1 --json -o {size}");
        let run = destrier(folder.path(), &line);
        let outcome = run.json();
        assert!(outcome["bound"] == least && outcome["value"] == least);
        assert_eq!(outcome["certified"], true);
        let check = destrier(folder.path(), &format!("check {size}"));
        println!("{size}: {least} crossings in {run}; checked again in {check}");
    }
}

/// A minute from nothing, which is to come within 5% of the stored tour.
pub fn crossings_in_a_minute() {
    let folder = tempdir().expect("a temporary folder");
    for size in [24, 66, 120] {
        let line = format!("solve crossings {size} --from-scratch --threads 1 --time-limit 60");
        let run = destrier(folder.path(), &format!("{line} --json"));
        let record =
            destrier(folder.path(), &format!("records {size} --objective crossings --json"));
        let [found, stored] =
            [&run.json()["value"], &record.json()["upper"]].map(|it| it.as_i64().expect("a tour"));
        println!("{size}: {found} crossings against the stored {stored}, in {run}");
        assert!(100 * found <= 105 * stored);
    }
}

/// Both programs have all the cores, in turn. `CASE=WORDS` keeps the cases that hold those words.
pub fn peer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (folder, wanted) = (root.join("benches/peer"), std::env::var("CASE").unwrap_or_default());
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    for case in MIXED_CASES.into_iter().filter(|case| case.contains(&wanted)) {
        let saved = tempdir().expect("a temporary folder");
        let flags = format!(
            "--from-scratch --time-limit {PEER_SECONDS} --json -o {}",
            saved.path().display()
        );
        let run = destrier(&folder, &format!("solve {case} {flags}"));
        let ours = run.json();
        assert_eq!(ours["certified"], true);
        let mut command = Command::new(root.join("scripts/python"));
        let line =
            format!("cpsat.py {case} --threads {threads} --cpu-limit {}", threads * PEER_SECONDS);
        let theirs = measure(command.current_dir(&folder).args(line.split(' '))).json();
        for (one, other) in [(&ours, &theirs), (&theirs, &ours)] {
            let is_beaten =
                other["value"].as_i64().is_some_and(|it| Some(it) < one["bound"].as_i64());
            assert!(!is_beaten, "{case}: one program's tour is below the other's bound");
        }
        println!(
            "{case}: destrier {} to {} in {run}; CP-SAT {theirs}",
            ours["bound"], ours["value"]
        );
    }
}

/// A minute of windows, from a tour that was made with no regard to turns.
pub fn improve() {
    let folder = tempdir().expect("a temporary folder");
    for size in [20, 40] {
        destrier(folder.path(), &format!("solve tour {size} -o {size}"));
        let run = destrier(
            folder.path(),
            &format!("improve {size} --objective turns --time-limit 60 --json"),
        );
        println!(
            "{size}: from {} to {} turns in {run}",
            run.json()["started_at"],
            run.json()["value"]
        );
    }
}
