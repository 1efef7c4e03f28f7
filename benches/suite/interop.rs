//! Cubes against one solve, and the checker against Lean's.

use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::measure::{destrier, measure};

const CORES: usize = 64;

fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Splits a recorded refutation into the folder `name`, and returns each job's CPU time.
fn job_times(folder: &Path, n: u32, jobs: usize, name: &str) -> Vec<f64> {
    let recipe = project(&format!("proofs/turns/{n}/recipe.json"));
    std::fs::copy(recipe, folder.join("recipe.json")).expect("the recipe is recorded");
    destrier(folder, &format!("split recipe.json --jobs {jobs} -o {name}"));
    let work = |job| destrier(folder, &format!("work {name}/job-{job:04}.json")).cpu_seconds;
    (0..jobs).map(work).collect()
}

/// When the last job ends, if each in turn goes to the first core that is free.
fn makespan(times: &[f64]) -> f64 {
    let mut cores = [0.0_f64; CORES];
    for time in times {
        cores.sort_by(f64::total_cmp);
        cores[0] += time;
    }
    cores.into_iter().fold(0.0, f64::max)
}

/// The boards are 20 alone, or those in `BOARDS`, such as `BOARDS="20 24"`.
pub fn cubes() {
    let boards = std::env::var("BOARDS").unwrap_or_else(|_| "20".into());
    for n in boards.split_whitespace().map(|word| word.parse().expect("a size")) {
        let folder = tempdir().expect("a temporary folder");
        let whole = job_times(folder.path(), n, 1, "whole")[0];
        println!("{n}: one solve {whole:.1} s CPU");
        for jobs in [8, 32, 64] {
            let mut times = job_times(folder.path(), n, jobs, &jobs.to_string());
            let merged = destrier(folder.path(), &format!("merge {jobs} --json"));
            assert_eq!(merged.json()["missing"], serde_json::json!([]));
            let (total, span) = (times.iter().sum::<f64>(), makespan(&times));
            times.sort_by(f64::total_cmp);
            println!(
                "{n}, {jobs} jobs: total {total:.1} s ({:.2} times), median {:.2} s, longest {:.2} s, \
                 speed-up on {CORES} cores {:.1}; merge {:.1} s CPU",
                total / whole,
                times[jobs / 2],
                times[jobs - 1],
                whole / span,
                merged.cpu_seconds
            );
        }
    }
}

/// Both read the same LRAT file. Lean's checker is compiled, and ours also justifies each clause.
pub fn lrat() {
    let folder = tempdir().expect("a temporary folder");
    let folder = folder.path();
    let build =
        r#"cd "$1" && cp "$2" . && lean -c check.c Check.lean && leanc -O3 -o check check.c"#;
    let mut compile = Command::new(project("scripts/lean"));
    compile.args(["sh", "-c", build, "sh"]).arg(folder).arg(project("scripts/lrat/Check.lean"));
    assert_eq!(measure(&mut compile).code, 0, "Lean's checker compiles");
    job_times(folder, 20, 1, "whole");
    destrier(folder, "merge whole -o out");
    for (encoding, flag) in [("binary", "--binary"), ("text", "")] {
        destrier(folder, &format!("export-proof out --cnf f.cnf --lrat f.lrat {flag}"));
        destrier(folder, "import-proof out f.lrat");
        let megabytes = folder.join("f.lrat").metadata().expect("a proof").len() / 1_000_000;
        let ours = destrier(folder, "check out/certificate.json --json");
        assert_eq!(ours.json()["verified"], true);
        let mut lean = Command::new(folder.join("check"));
        let theirs = measure(lean.current_dir(folder).args(["f.cnf", "f.lrat"]));
        assert_eq!(theirs.stdout.trim(), "s VERIFIED UNSAT");
        let ratio = theirs.cpu_seconds / ours.cpu_seconds;
        println!(
            "20, {megabytes} MB of {encoding}: destrier {ours}; Lean {theirs}; ratio {ratio:.1}"
        );
    }
}

/// Both checkers read the whole certificate, and justify each clause.
pub fn lean_check() {
    let folder = tempdir().expect("a temporary folder");
    let folder = folder.path();
    job_times(folder, 20, 1, "whole");
    destrier(folder, "merge whole -o out");
    let ours = destrier(folder, "check out/certificate.json");
    let theirs = measure(lean_checker().arg(folder.join("out")));
    assert_eq!((ours.code, theirs.code), (0, 0));
    let ratio = theirs.cpu_seconds / ours.cpu_seconds;
    println!("20: destrier {ours}; lean-check {theirs}; ratio {ratio:.1}");
}

/// Both checkers must come to the same two exact theorems, for tours and for 2-factors.
pub fn lean_formula() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = "proofs/formula proofs/families/two-directions proofs/families/zones \
                 proofs/families/two-factor proofs/turns";
    let ours = destrier(root, &format!("check --json {paths}"));
    let theirs = measure(lean_checker().current_dir(root).args(paths.split_whitespace()));
    let report = ours.json();
    let problems = report["statements"].as_array().into_iter().flatten().map(|it| &it["problem"]);
    let exact: Vec<_> = problems.filter(|it| it["type"] == "least-turns").collect();
    assert_eq!(exact.len(), 2);
    for problem in exact {
        let constants = problem["constants"].to_string().replace(',', ", ");
        let from = format!("verified: For every even n >= {}, the least", problem["from"]);
        let is_alike = |line: &str| line.starts_with(&from) && line.contains(&constants);
        assert!(theirs.stdout.lines().any(is_alike), "Lean does not prove {problem}");
    }
    println!("destrier {ours}; lean-check {theirs}");
}

/// Built beforehand, so that its time is the check's alone.
fn lean_checker() -> Command {
    let built = measure(Command::new(project("scripts/lean-check")).arg("--help"));
    assert_eq!(built.code, 0, "the Lean checker builds");
    Command::new(project("target/lean/bin/lean-check"))
}
