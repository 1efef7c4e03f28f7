//! Counting: against Graphillion, along a strip, and on the chessboard. Certified lists.

use std::path::Path;
use std::process::Command;

use crate::measure::{Measured, destrier, measure};

fn run(line: &str) -> Measured {
    let folder = tempfile::tempdir().expect("a scratch folder");
    destrier(folder.path(), &format!("{line} --json"))
}

pub fn peer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for board in ["3x400", "5x12", "5x30", "6x7", "6x8", "6x10"] {
        let ours = run(&format!("count {board}"));
        let mut command = Command::new(root.join("scripts/python"));
        let theirs = measure(command.arg(root.join("benches/peer/zdd.py")).arg(board));
        assert_eq!(theirs.json()["count"], ours.json()["count"]);
        println!("{board}: destrier {ours}; Graphillion {theirs}");
    }
}

pub fn strips() {
    for board in ["6x20", "6x40", "6x80", "6x40 --threads 1"] {
        let counted = run(&format!("count {board}"));
        let digits = counted.json()["count"].as_str().expect("a count").len();
        println!("{board}, {digits} digits: {counted}");
    }
    println!("table 6x6..40: {}", run("table count 6x6..40"));
    println!("1000 samples of 6x40: {}", run("sample 6x40 --count 1000"));
}

/// The total is McKay's, of 1997.
pub fn chessboard() {
    let counted = run("count 8 --distinct");
    assert_eq!(counted.json()["count"], "13267364410532");
    println!("8 x 8, {} classes: {counted}", counted.json()["distinct"]);
}

pub fn lists() {
    for size in [8, 10, 12] {
        let listed = run(&format!("list {size} --optimal turns --distinct -o out --threads 1"));
        let list = listed.json();
        assert_eq!(list["certified"], true);
        println!("{size}: {} tours in {} classes: {listed}", list["count"], list["listed"]);
    }
}
