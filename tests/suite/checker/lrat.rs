//! LRAT proofs that are too long, or too many, to keep as files.
//!
//! The centre of the 3 x 3 board has no states, so its site justifies any clause at all. That lets
//! these tests hand the LRAT checker whatever formula they like.

use std::fmt::Write;

use proptest::prelude::*;
use serde_json::Value;

use super::properties::seeded;
use super::{Verdict, cover, formula, judge_files, refutation};

/// Has no model.
const SQUARE: &str = "1 2, 1 -2, -1 2, -1 -2";

fn claim() -> Value {
    refutation(&cover(3, 3, "closed", "turns"), None)
}

/// A formula file with four variables, from clauses that commas separate.
fn cnf(clauses: &str) -> String {
    let mut lines = "var 1 atom move:0,0,0; var 2 atom move:0,0,1".to_owned();
    lines += "; var 3 atom move:1,0,0; var 4 atom move:0,1,1";
    for clause in clauses.split(',') {
        write!(lines, "; c {clause} 0 site cell:1,1").unwrap();
    }
    formula(&lines)
}

fn binary(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with('c')) {
        let deletes = line.contains('d');
        bytes.push(if deletes { b'd' } else { b'a' });
        for word in line.split_whitespace().skip(if deletes { 2 } else { 0 }) {
            let number: i64 = word.parse().unwrap();
            let mut code = 2 * number.unsigned_abs() + u64::from(number < 0);
            while code >= 128 {
                bytes.push(code as u8 | 128);
                code >>= 7;
            }
            bytes.push(code as u8);
        }
    }
    bytes
}

fn judge(clauses: &str, proof: &[u8]) -> Verdict {
    judge_files(&claim(), &[("formula", cnf(clauses).as_bytes()), ("proof", proof)])
}

/// The verdicts on a proof, whose steps `;` separates, in both encodings.
fn both(clauses: &str, steps: &str) -> [Verdict; 2] {
    let text = steps.replace("; ", "\n");
    [judge(clauses, text.as_bytes()), judge(clauses, &binary(&text))]
}

#[track_caller]
fn accepted(clauses: &str, steps: &str) {
    for verdict in both(clauses, steps) {
        assert_eq!(verdict.accepted(), "There is no closed knight's tour of the 3 x 3 board.");
    }
}

#[track_caller]
fn rejected(clauses: &str, steps: &str, reason: &str) {
    for verdict in both(clauses, steps) {
        verdict.rejected(reason);
    }
}

#[test]
fn no_start_of_a_proof_is_accepted() {
    let text = "5 1 0 1 2 0\n6 0 5 3 4 0";
    for proof in [text.as_bytes(), &binary(text)] {
        judge(SQUARE, &proof[..proof.len() - 1]).rejected("2: the proof is cut off");
        assert!((0..proof.len()).all(|end| judge(SQUARE, &proof[..end]).0.exit_code() == 1));
    }
}

#[test]
fn clauses_survive_the_deletion_of_many_others() {
    let mut steps = "5 1 0 1 2 0; ".to_owned();
    for id in 6..30_000 {
        write!(steps, "{id} 1 3 4 0 {0} 0; ", id - 1).unwrap();
        if id > 6 {
            write!(steps, "{id} d {} 0; ", id - 1).unwrap();
        }
    }
    accepted(SQUARE, &format!("{steps}30000 0 5 3 4 0"));
    rejected(SQUARE, &format!("{steps}30000 0 29999 3 4 0"), "hint 29999 is not unit");
}

/// Grows a proof by whichever random steps the checker accepts, from a formula that has a model.
#[test]
fn no_run_of_accepted_steps_refutes_a_formula_with_a_model() {
    const MODEL: &str = "1 2, -1 2, -2 3, -3 -1, 1 -4, 4 3";
    let literal = (1..=5_i64, any::<bool>()).prop_map(|(it, sign)| if sign { it } else { -it });
    let hint = prop_oneof![4 => 1..14_i64, 1 => -13..0_i64];
    let step = (prop::collection::vec(literal, 0..3), prop::collection::vec(hint, 0..4));
    let grown = std::cell::Cell::new(0);
    seeded(30, prop::collection::vec(step, 80), |steps| {
        let (mut proof, mut id) = (String::new(), 7);
        for (clause, hints) in steps {
            let words =
                |list: &[i64]| list.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            let longer = format!("{proof}{id} {} 0 {} 0\n", words(&clause), words(&hints));
            let report = judge(MODEL, longer.as_bytes()).0;
            assert_eq!(report.exit_code(), 1, "{longer}");
            if report.to_string().contains("without adding the empty clause") {
                (proof, id) = (longer, id + 1);
                grown.set(grown.get() + 1);
            }
        }
    });
    assert!(grown.get() > 100, "only {} steps were accepted", grown.get());
}
