//! The checker: the forgeries in `tests/forgeries`, comparisons with brute force, and its limits.

mod command;
mod family;
mod folds;
mod forgeries;
mod gzip;
mod isolation;
mod limits;
mod lrat;
mod naive;
mod properties;
mod statements;

use std::fs;

use destrier::Report;
use serde_json::{Value, json};

fn cover(width: i64, height: i64, shape: &str, objective: &str) -> Value {
    json!({"type": "cover", "board": {"width": width, "height": height},
           "leaper": [1, 2], "shape": shape, "objective": objective})
}

/// The 3 x 3 board less its centre, whose moves form one cycle.
fn ring(shape: &str) -> Value {
    with(cover(3, 3, shape, "turns"), "/board/holes", json!([[1, 1]]))
}

/// Sets the key at a JSON pointer.
fn with(mut value: Value, pointer: &str, new: impl Into<Value>) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    value.pointer_mut(parent).unwrap()[key] = new.into();
    value
}

fn certificate(claims: &[Value]) -> String {
    json!({"format": "destrier-certificate", "version": 1, "claims": claims}).to_string()
}

fn witness(problem: &Value, value: i64, answer: &[impl AsRef<str>]) -> Value {
    let answer: Vec<&str> = answer.iter().map(AsRef::as_ref).collect();
    json!({"kind": "witness", "problem": problem, "value": value, "answer": answer})
}

/// A refutation, with the zero potential, whose files are `formula` and `proof`.
fn refutation(problem: &Value, bound: Option<i64>) -> Value {
    json!({"kind": "refutation", "problem": problem, "bound": bound,
           "potentials": [{"scale": 1, "weights": {}}],
           "formula": "formula", "finish": {"proof": "proof"}})
}

/// A formula file, from lines that `;` may separate.
fn formula(lines: &str) -> String {
    let lines: Vec<&str> = lines.split([';', '\n']).map(str::trim).collect();
    let clauses = lines.iter().filter(|line| line.starts_with("c ")).count();
    format!("destrier-formula 1\n{}\nend {clauses}\n", lines.join("\n"))
}

struct Verdict(Report);

fn judge(claim: &Value) -> Verdict {
    judge_files(claim, &[])
}

fn judge_files(claim: &Value, files: &[(&str, &[u8])]) -> Verdict {
    judge_text(&certificate(std::slice::from_ref(claim)), files)
}

fn judge_text(text: &str, files: &[(&str, &[u8])]) -> Verdict {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("certificate.json"), text).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    Verdict(destrier::check(&[folder.path().to_owned()]))
}

impl Verdict {
    /// The text of the only statement.
    #[track_caller]
    fn accepted(&self) -> String {
        assert_eq!((self.0.exit_code(), self.0.statements.len()), (0, 1), "{}", self.0);
        self.0.statements[0].text.clone()
    }

    #[track_caller]
    fn rejected(&self, reason: &str) {
        let report = &self.0;
        assert!(!report.verified && report.statements.is_empty(), "{report}");
        assert!(report.to_string().contains(reason), "{reason:?} is missing from: {report}");
        assert_eq!(report.exit_code(), 1, "{report}");
    }
}
