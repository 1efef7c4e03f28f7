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
    let orders = ["as-is", "as-is", "as-is", "greedy", "greedy"];
    for (board, order) in ["3x400", "5x12", "5x16", "6x6", "6x7"].into_iter().zip(orders) {
        let ours = run(&format!("count {board} --threads 1"));
        let mut command = Command::new(root.join("scripts/python"));
        command.arg(root.join("benches/peer/zdd.py")).args([board, "--traversal", order]);
        let theirs = measure(command.env("OMP_NUM_THREADS", "1"));
        assert_eq!(theirs.json()["count"], ours.json()["count"]);
        println!("{board}: destrier {ours}; Graphillion {theirs}");
    }
}

pub fn strips() {
    for board in ["6x20 --threads 1", "6x40 --threads 1", "6x80 --threads 1", "6x40"] {
        let counted = run(&format!("count {board}"));
        let digits = counted.json()["count"].as_str().expect("a count").len();
        println!("{board}, {digits} digits: {counted}");
    }
    println!("table 6x6..40: {}", run("table count 6x6..40 --threads 1"));
    println!("1000 samples of 6x20: {}", run("sample 6x20 --count 1000 --threads 1"));
}

/// The total is McKay's, of 1997.
pub fn chessboard() {
    let counted = run("count 8 --distinct");
    assert_eq!(counted.json()["count"], "13267364410532");
    println!("8 x 8, {} classes: {counted}", counted.json()["distinct"]);
}

pub fn lists() {
    for size in [8, 12] {
        let listed = run(&format!("list {size} --optimal turns --distinct -o out --threads 1"));
        let list = listed.json();
        assert_eq!(list["certified"], true);
        println!("{size}: {} tours in {} classes: {listed}", list["count"], list["listed"]);
    }
}
