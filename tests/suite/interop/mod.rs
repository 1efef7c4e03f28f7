//! Outside solvers and many machines. `scripts/interop` repeats the main paths with real programs.

mod cluster;
mod command;
mod conditions;
mod decode;
mod export;
mod proof;

use std::fmt::Write;
use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};
use varisat::{ExtendFormula, Lit};

use crate::support::destrier;

/// A folder that holds `in.json`, the instance of `destrier solve PROBLEM`.
fn with_instance(problem: &str) -> TempDir {
    let folder = tempdir().unwrap();
    destrier(folder.path(), &format!("solve {problem} --save-instance in.json")).exits(0);
    folder
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn write(folder: &Path, name: &str, text: &str) {
    fs::write(folder.join(name), text).unwrap();
}

/// Replaces text that must be there.
#[track_caller]
fn edit(folder: &Path, name: &str, old: &str, new: &str) {
    let text = read(folder, name);
    assert!(text.contains(old), "{name} lacks {old}");
    write(folder, name, &text.replacen(old, new, 1));
}

fn numbers(line: &str) -> Vec<i64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The clauses of a DIMACS file, whose header must be exact.
fn clauses(dimacs: &str) -> Vec<Vec<i64>> {
    let mut lines = dimacs.lines().filter(|line| !line.starts_with('c'));
    let header = numbers(lines.next().unwrap().strip_prefix("p cnf").unwrap());
    let mut clauses: Vec<Vec<i64>> = lines.map(numbers).collect();
    assert!(clauses.iter_mut().all(|clause| clause.pop() == Some(0)));
    assert_eq!(clauses.len() as i64, header[1]);
    assert!(clauses.iter().flatten().all(|literal| (1..=header[0]).contains(&literal.abs())));
    clauses
}

/// What a SAT-competition solver prints for a DIMACS file.
fn competition_output(dimacs: &str) -> String {
    let mut solver = varisat::Solver::new();
    for clause in clauses(dimacs) {
        let literals: Vec<Lit> = clause.iter().map(|&it| Lit::from_dimacs(it as isize)).collect();
        solver.add_clause(&literals);
    }
    if !solver.solve().unwrap() {
        return "c a comment\ns UNSATISFIABLE\n".into();
    }
    let mut output = String::from("c a comment\ns SATISFIABLE\n");
    for line in solver.model().unwrap().chunks(10) {
        let words: Vec<String> = line.iter().map(|it| it.to_dimacs().to_string()).collect();
        writeln!(output, "v {}", words.join(" ")).unwrap();
    }
    output + "v 0\n"
}
