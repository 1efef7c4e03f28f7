//! LRAT steps and cases.
//!
//! The centre of the 3 x 3 board has no states, so its site justifies any clause at all. That lets
//! these tests hand the LRAT checker whatever formula they like.

use std::fmt::Write;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::properties::seeded;
use super::{Verdict, cover, formula, judge_files, refutation, with};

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
fn hints_must_be_live_units_that_reach_a_conflict() {
    accepted(SQUARE, "5 1 0 1 2 0; 5 d 1 2 77 0; 6 0 5 3 4 0");
    accepted(SQUARE, "5 1 1 0 1 1 2 0; 6 3 -3 0 0; 9 0 5 5 3 4 0");
    rejected(SQUARE, "5 0 0", "no conflict for the empty clause");
    rejected(SQUARE, "5 1 0 1 2 0; 6 0 5 3 0", "2: clause 6: the hints give no conflict");
    rejected(SQUARE, "5 0 1 2 3 4 0", "hint 1 is not unit");
    rejected(SQUARE, "5 1 0 1 2 0; 6 0 5 1 4 0", "hint 1 is not unit");
    rejected(SQUARE, "5 1 0 5 0", "hint 5 is not a live clause");
    rejected(SQUARE, "5 0 6 0; 6 0 5 0", "hint 6 is not a live clause");
    rejected(SQUARE, "5 1 0 1 2 0; 5 d 5 0; 6 0 5 3 4 0", "hint 5 is not a live clause");
    rejected(SQUARE, "4 d 2 0; 5 1 0 1 2 0", "hint 2 is not a live clause");
    rejected(SQUARE, "4 1 0 1 2 0", "ids must rise");
    rejected(SQUARE, "5 1 0 1 2 0; 5 0 5 3 4 0", "ids must rise");
    rejected(SQUARE, "5 1 0 1 2 0", "without adding the empty clause");
    rejected(SQUARE, "", "without adding the empty clause");
    rejected("1 2, 1 -2, -1 2, -1 3", "5 1 0 1 2 0; 6 0 5 3 4 0", "no conflict");
}

#[test]
fn ids_past_32_bits_are_not_truncated() {
    accepted(SQUARE, "4294967301 1 0 1 2 0; 99999999999999999 0 4294967301 3 4 0");
    rejected(SQUARE, "5 1 0 1 2 0; 6 0 4294967301 3 4 0", "hint 4294967301 is not a live");
    rejected(SQUARE, "5 1 0 4294967297 2 0", "hint 4294967297 is not a live");
    judge(SQUARE, b"5 4294967297 0 1 2 0").unreadable("past the limit");
    judge(SQUARE, b"5 1 0 18446744073709551617 2 0").rejected("too long");
    judge(SQUARE, b"a\x8a\x80\x80\x80\x80\x80\x80\x80\x80\x02").rejected("too long");
}

#[test]
fn comments_are_skipped_and_a_cut_off_proof_is_not() {
    accepted(SQUARE, "c 5 0 0; 5 1 0 1 2 0\r; c; 6 0 5 3 4 0");
    rejected(SQUARE, "5 1 0 1 2 0; c 6 0 5 3 4 0", "without adding the empty clause");
    judge(SQUARE, b"5 1 0 1 2 0 6 0 5 3 4 0").rejected("line 1: the line goes on");
    let text = "5 1 0 1 2 0\n6 0 5 3 4 0";
    for proof in [text.as_bytes(), &binary(text)] {
        judge(SQUARE, &proof[..proof.len() - 1]).rejected("2: the proof is cut off");
        assert!((0..proof.len()).all(|end| judge(SQUARE, &proof[..end]).0.exit_code() == 1));
    }
}

#[test]
fn rat_must_account_for_every_candidate() {
    let finish = "9 0 5 3 4 0";
    accepted(SQUARE, &format!("5 1 0 -3 1 2 -4 2 1 0; {finish}"));
    rejected(SQUARE, &format!("5 1 0 -3 1 2 0; {finish}"), "omit clause 4");
    rejected(SQUARE, &format!("5 1 0 -3 1 2 -3 1 2 0; {finish}"), "RAT hint -3 is repeated");
    rejected(SQUARE, &format!("5 1 0 -3 1 -1 0; {finish}"), "RAT hint -1 does not hold -1");
    rejected(
        SQUARE,
        &format!("5 1 0 -3 1 -4 0; {finish}"),
        "after the RAT hint -4 give no conflict",
    );
    // A new variable, defined as equal to variable 1, and then wrongly asserted.
    let defined = "5 1 0 1 2 0; 6 9 -1 0 0; 7 -9 1 0";
    accepted(SQUARE, &format!("{defined} -6 0; {finish}"));
    accepted(SQUARE, &format!("{defined} 0; {finish}"));
    rejected(SQUARE, &format!("{defined} 0; 8 -9 0 0"), "omit clause 6");
    accepted(SQUARE, &format!("{defined} 0; 7 d 6 0; 8 -9 0 0; {finish}"));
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

#[test]
fn cases_keep_their_assumptions_and_must_cover_everything() {
    let case = |assume: &[i64], proof: &str, lemma: &[i64]| json!({"assume": assume, "proof": proof, "lemmas": [lemma]});
    let judge = |cases: &[Value]| {
        let formula = cnf(SQUARE);
        let forged = super::formula("c 3 0 site cell:2,0");
        let files: [(&str, &[u8]); 8] = [
            ("formula", formula.as_bytes()),
            ("forged", forged.as_bytes()),
            ("if-1", b"6 0 5 3 4 0"),
            ("unless-1", b"6 0 5 1 2 0"),
            ("fresh-rat", b"6 9 0 0\n7 1 0 1 2 0"),
            ("declared-rat", b"6 3 0 0\n7 1 0 1 2 0"),
            ("rat-then-empty", b"6 3 0 0\n7 0 5 1 2 0"),
            ("proof", b"7 0 5 6 0"),
        ];
        judge_files(&with(claim(), "/cases", cases), &files)
    };
    let first = case(&[1], "if-1", &[-1]);
    let after_first = |second| judge(&[first.clone(), second]);
    after_first(case(&[-1], "unless-1", &[1])).accepted();
    after_first(case(&[-1], "unless-1", &[])).rejected("lacks the negation of the assumption -1");
    after_first(case(&[-1], "if-1", &[1])).rejected("case 1: if-1: line 1: clause 6");
    after_first(first.clone()).rejected("finish: proof: line 1: clause 7");
    judge(std::slice::from_ref(&first)).rejected("hint 6 is not a live clause");
    after_first(case(&[], "fresh-rat", &[1])).accepted();
    after_first(case(&[], "fresh-rat", &[9])).rejected("variable 9 is not declared");
    after_first(case(&[], "fresh-rat", &[2])).rejected("does not establish lemma 1");
    after_first(case(&[], "declared-rat", &[3])).rejected("RAT step on a declared variable");
    after_first(case(&[], "declared-rat", &[1])).rejected("RAT step on a declared variable");
    after_first(case(&[-1], "rat-then-empty", &[1])).accepted();
    after_first(with(first.clone(), "/clauses", "forged")).rejected("case 1: forged: line 2");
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
