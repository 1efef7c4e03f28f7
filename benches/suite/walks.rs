//! The trapped knight and So-Soo-Yoo at sizes far past those of their sources.

use crate::measure::destrier;

pub fn trapped() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for steps in [1_000_000, 10_000_000, 100_000_000] {
        let run = destrier(folder.path(), &format!("trapped --traps all --steps {steps} --json"));
        let summary = run.json();
        assert_eq!(summary["visited"], steps + 1);
        let largest = summary["largest"].as_u64().expect("a label");
        let needed = (largest / 8 + steps) / 1_000_000;
        let traps = summary["traps"].as_array().expect("a list").len();
        println!(
            "{steps} steps, {traps} traps: {run}; a bit per label and a byte per step: {needed} MB"
        );
    }
    destrier(folder.path(), "trapped --traps all --steps 10000000 --b-file walk.txt");
    let run = destrier(folder.path(), "trapped --traps all --check walk.txt");
    println!("audit of a b-file of 10000000 steps: {run}");
}

pub fn reach() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for size in [10_000, 20_000, 40_000] {
        let run = destrier(folder.path(), &format!("reach --size {size} --moves 6 --json"));
        println!("size {size}, diameter {}: {run}", run.json()["diameter"]);
    }
    let run = destrier(folder.path(), "reach --size 20000 --dimension -o composite.png");
    println!("size 20000 with box counts and a picture: {run}");
}

pub fn rings() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let primes = (2..=199).filter(|&n| (2..n).all(|divisor| n % divisor != 0));
    let primes = primes.map(|prime: u32| prime.to_string()).collect::<Vec<_>>().join(",");
    for moves in [6, 12] {
        for solver in ["cadical", "varisat", "highs"] {
            let turn = format!("--start 60 --moves {moves} --rings {primes}");
            let search = format!("--solver {solver} --threads 1 --time-limit 60 --json");
            let run = destrier(folder.path(), &format!("solve rings {turn} {search}"));
            let outcome = run.json();
            let (value, bound) = (&outcome["value"], &outcome["bound"]);
            println!("{moves} moves, {solver}: {value} rings, bound {bound}: {run}");
        }
    }
}
