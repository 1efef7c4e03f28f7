//! Each clause rule and declaration, used rightly and wrongly.
//!
//! The centre of the 3 x 3 board has no moves, so every formula here ends in a true empty clause,
//! and only the lines under test can be at fault. In an open tour, each other cell is either an
//! end, with slack 0, or a turn, with slack 1. The bound 4 gives a budget of 3.

use serde_json::{Value, json};

use super::{Verdict, cover, formula, judge_files, refutation, with};

fn open() -> Value {
    refutation(&cover(3, 3, "open", "turns"), Some(4))
}

fn judge_in(claim: &Value, lines: &str) -> Verdict {
    let text = formula(&format!("{lines}; c 0 site cell:1,1"));
    let proof = format!("99 0 {} 0\n", text.matches("\nc ").count());
    judge_files(claim, &[("formula", text.as_bytes()), ("proof", proof.as_bytes())])
}

/// Under `declarations`, the first clause is accepted and the second is rejected for `reason`.
#[track_caller]
fn twins(declarations: &str, good: &str, forged: &str, reason: &str) {
    judge_in(&open(), &format!("{declarations}; c {good}")).accepted();
    judge_in(&open(), &format!("{declarations}; c {good}; c {forged}")).rejected(reason);
}

const CORNER: &str = "var 1 atom move:0,0,0; var 2 atom move:0,0,1; var 3 atom end:0,0";
const PAIR: &str =
    "tally 1 slack 0 1; node 1 term 1 cell:0,0; node 2 term 1 cell:2,0; node 3 sum 1 2;
    var 1 ge 1 1; var 2 ge 2 1; var 3 ge 3 2; var 4 ge 3 3; var 5 ge 3 4; var 6 atom end:0,0";

#[test]
fn site() {
    let place = "formula: line 6: clause 2: rule `site`: a state of `cell:0,0` remains";
    twins(CORNER, "1 2 0 site cell:0,0", "1 0 site cell:0,0", place);
    twins(CORNER, "-1 -2 -3 0 site cell:0,0", "-1 -2 0 site cell:0,0", "remains");
    twins(CORNER, "1 2 0 site cell:0,0", "1 2 0 site cell:1,2", "`cell:1,2` remains");
    twins(CORNER, "1 2 0 site cell:0,0", "1 2 0 site cell:3,0", "no site `cell:3,0`");
    twins(CORNER, "1 2 0 site cell:0,0", "1 2 4 0 site cell:0,0", "variable 4 is not declared");
    twins(CORNER, "1 2 0 site cell:0,0", "1 2 0 site cell:0,0 x", "unexpected word `x`");
    twins(CORNER, "1 2 0 site cell:0,0", "1 2 0 trust", "no such rule");
    twins(CORNER, "1 2 0 site cell:0,0", "1 2 0", "ends too soon");
    twins(PAIR, "6 1 0 site cell:0,0", "6 2 0 site cell:0,0", "remains");
    twins(PAIR, "-6 -1 0 site cell:0,0", "-6 1 0 site cell:0,0", "remains");
    let no_turn = "tally 1 slack 0 1; var 1 atom end:0,0; c 1 0 site cell:0,0";
    judge_in(&with(open(), "/bound", 1), no_turn).accepted();
    judge_in(&with(open(), "/bound", 2), no_turn).rejected("remains");
}

#[test]
fn product_and_orbit_sites() {
    let crossings = refutation(&cover(3, 3, "open", "crossings"), Some(1));
    let both = "tally 1 slack 0 1; var 1 atom move:0,0,0; var 2 atom move:0,1,2; c -1 -2 0 site";
    judge_in(&crossings, &format!("{both} product:0,0,0:0,1,2")).accepted();
    judge_in(&crossings, &format!("{both} product:0,1,2:0,0,0")).rejected("no site");
    judge_in(&crossings, &format!("{both} product:0,0,0:0,0,1")).rejected("no site");
    judge_in(&with(crossings, "/bound", 2), &format!("{both} product:0,0,0:0,1,2"))
        .rejected("remains");

    let equal = "var 1 atom move:0,0,0; var 2 atom move:0,1,2; c -1 2 0 site orbit:0,0,0";
    judge_in(&with(open(), "/problem/symmetry", "quarter-turn"), equal).accepted();
    judge_in(&with(open(), "/problem/symmetry", "half-turn"), equal).rejected("remains");
    judge_in(&open(), equal).rejected("no site `orbit:0,0,0`");
}

#[test]
fn sum_and_budget() {
    twins(PAIR, "-1 -2 3 0 sum 3", "-1 -2 4 0 sum 3", "can still add up");
    twins(PAIR, "-1 -2 3 0 sum 3", "-1 3 0 sum 3", "can still add up");
    twins(PAIR, "1 2 -3 0 sum 3", "1 -3 0 sum 3", "can still add up");
    twins(PAIR, "1 2 -3 0 sum 3", "1 0 sum 1", "node 1 is not a sum");
    twins(PAIR, "-5 0 budget 3", "-4 0 budget 3", "node 3 can still be 3");
    twins(PAIR, "-5 0 budget 3", "-5 0 budget 4", "node 4 is not declared");
    let halved = "tally 1 slack 0 2; node 1 term 1 cell:0,0; c 0 budget 1";
    judge_in(&with(open(), "/bound", 0), halved).accepted();
    judge_in(&with(open(), "/bound", 1), halved).rejected("can still be 0");
    let extremes =
        format!("{PAIR}; var 7 ge 1 {0}; var 8 ge 2 {0}; var 9 ge 1 {1}", i64::MAX, i64::MIN);
    twins(&extremes, "-7 -8 0 sum 3", "7 8 -9 0 sum 3", "can still add up");
}

#[test]
fn term_and_count() {
    let ends = "tally 1 true ends; tally 2 false ends; tally 3 slack 0 1;
        node 1 term 1 end:0,0; node 2 term 2 end:0,0; node 3 term 3 cell:0,0;
        var 1 atom end:0,0; var 2 atom end:2,0; var 3 atom end:0,2; var 4 atom end:2,2;
        var 5 atom end:1,0; var 6 ge 1 1; var 7 ge 2 1; var 8 ge 2 7; var 9 ge 2 8";
    twins(ends, "-1 6 0 term 1", "1 6 0 term 1", "can still be false");
    twins(ends, "1 7 0 term 2", "-1 7 0 term 2", "can still be true");
    twins(ends, "1 7 0 term 2", "1 0 term 3", "node 3 is not an atom's");
    twins(ends, "-9 0 budget 2", "-8 0 budget 2", "can still be 7");
    twins(ends, "-1 -2 -3 0 count ends", "-1 -2 -2 0 count ends", "exactly 2 true atoms");
    twins(ends, "1 2 3 4 0 count ends:even", "1 2 3 5 0 count ends:even", "exactly 2");
    twins(ends, "-5 0 count ends:odd", "-1 0 count ends:odd", "exactly 0");
    let one_colour = with(open(), "/problem/leaper", [2, 2]);
    judge_in(&one_colour, "c 0 count ends:odd").rejected("no count `ends:odd`");
}

#[test]
fn cut() {
    let good = "1 2 0 cut 0,0";
    twins(CORNER, good, "1 0 cut 0,0", "omits the move from square (0, 0) to (2, 1)");
    twins(CORNER, good, "1 -2 0 cut 0,0", "omits the move");
    twins(CORNER, good, "0 cut", "is empty");
    twins(CORNER, good, "0 cut 0,0 1,0 2,0 0,1 1,1 2,1 0,2 1,2 2,2", "the whole board");
    twins(CORNER, good, "1 2 0 cut 0,0 0,0", "(0, 0) is repeated");
    twins(CORNER, good, "0 cut 9,9", "(9, 9) is not on the board");
    judge_in(&with(open(), "/problem/shape", "closed"), "c 0 cut 1,1").accepted();
    judge_in(&with(open(), "/problem/shape", "two-factor"), "c 0 cut 1,1")
        .rejected("a 2-factor need not be connected");
}

#[test]
fn symmetry() {
    let ordered = format!("{PAIR}; order 3 1 2");
    let good = "-1 2 0 symmetry flip-x";
    twins(&ordered, good, "1 -2 0 symmetry flip-x", "node 1 can still be less than its image");
    twins(&ordered, good, "1 2 0 symmetry flip-x", "can still equal its image");
    twins(&ordered, good, "-1 2 0 symmetry flip-y", "no node is the image of node 3");
    twins(&ordered, good, "-1 2 0 symmetry identity", "unknown symmetry");
    let lines = format!("{ordered}; c {good}");
    for (pointer, value, reason) in [
        ("/problem/board/holes", json!([[0, 2]]), "maps the hole (0, 2)"),
        ("/problem/start", json!([2, 2]), "does not keep the restrictions"),
        ("/problem/fixed", json!(["? ? 4", "? ? ?", "? ? ?"]), "does not keep the restrictions"),
        ("/problem/symmetry", json!("half-turn"), "a problem with no `symmetry`"),
        ("/problem/objective", json!("crossings"), "needs the objective `turns`"),
        (
            "/potentials/0/weights",
            json!({"cell:0,0": [1, 0, 0], "cell:1,2": [0, -1, 0]}),
            "values of tally 1",
        ),
    ] {
        judge_in(&with(open(), pointer, value), &lines).rejected(reason);
    }
    judge_in(
        &with(open(), "/problem/board/width", 4),
        &format!("{ordered}; c 0 symmetry transpose"),
    )
    .rejected("needs a square board");
    judge_in(&open(), &format!("{PAIR}; c {good}")).rejected("no `order` line");
    judge_in(
        &open(),
        &format!("{PAIR}; tally 2 true ends; node 4 term 2 end:0,0; order 4; c {good}"),
    )
    .rejected("not a slack tally");
    // Node 6 has the size of node 3's image, and one of its terms.
    let skewed = format!(
        "{PAIR}; node 4 term 1 cell:0,2; node 5 term 1 cell:1,2; node 6 sum 4 5; node 7 term 1 cell:2,2;
        var 7 ge 6 2; order 3; c -3 7 0 symmetry flip-y"
    );
    judge_in(&open(), &skewed).rejected("no node is the image of node 3");
    judge_in(&open(), &skewed.replace("cell:2,2", "cell:0,1").replace("cell:1,2", "cell:2,2"))
        .accepted();
}

#[test]
fn declarations() {
    judge_in(&open(), &format!("{PAIR}; node 4 term 1 cell:1,0; node 5 sum 3 4")).accepted();
    for (lines, reason) in [
        ("node 4 sum 3 1", "node 1 is already in a sum"),
        ("node 4 sum 3 3", "node 3 is already in a sum"),
        ("node 4 sum 3 4", "node 4 is not declared"),
        ("node 4 term 1 cell:0,0", "already has a node"),
        ("tally 2 slack 0 1; node 4 term 2 cell:0,0; node 5 sum 3 4", "different tallies"),
        ("tally 2 true ends:odd; node 4 term 2 end:0,0", "not in the tally's count"),
        ("tally 2 slack 0 0", "unit must be at least 1"),
        ("tally 2 slack 1 1", "no potential 1"),
        ("var 7 atom end:0,0", "already has a variable"),
        ("var 6 ge 1 1", "expected var 7, not 6"),
        ("order 1; order 2", "second `order` line"),
        ("c -5 0 budget 3; var 7 ge 1 2", "only a clause or `end`"),
    ] {
        judge_in(&open(), &format!("{PAIR}; {lines}")).rejected(reason);
    }
    judge_in(&with(open(), "/bound", Value::Null), PAIR).rejected("needs a `bound`");
    let huge = with(with(open(), "/bound", i64::MAX), "/potentials/0/scale", 4);
    judge_in(&huge, PAIR).rejected("does not fit in 64 bits");
}

#[test]
fn a_formula_file_is_whole_and_in_the_folder() {
    let judge = |claim: &Value, text: &str| {
        judge_files(claim, &[("formula", text.as_bytes()), ("proof", b"2 0 1 0")])
    };
    let good = formula("c 0 site cell:1,1");
    judge(&open(), &format!("\u{feff}{}\r\n", good.replace('\n', "\r\n"))).accepted();
    judge(&open(), &good.replace("end 1\n", "")).rejected("cut off");
    judge(&open(), &good.replace("end 1", "end 2")).rejected("counts 2 clauses, but there are 1");
    judge(&open(), &format!("{good}c 0\n")).rejected("text after the `end` line");
    judge(&open(), &good.replace("formula 1", "formula 2")).unreadable("not version 2");
    judge(&with(open(), "/formula", "../formula"), &good).unreadable("not a plain file name");
    judge(&with(open(), "/formula", "lost"), &good).unreadable("claim 1: lost: ");
    let mut boundless = open();
    boundless.as_object_mut().unwrap().remove("bound");
    judge(&boundless, &good).unreadable("missing key `bound`");
}
