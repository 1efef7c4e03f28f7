//! What stands beside a tour is accounted for, and what is no tour is not rejected as one.

use serde_json::{Value, json};

use super::{CIRCUITS, GRID, OPEN, SQUARES, only, piped, renumbered};
use crate::support::destrier;

fn report(text: &str) -> Value {
    serde_json::to_value(only(text)).unwrap()
}

fn hashes(text: &str) -> Vec<Option<String>> {
    destrier::audit(text).unwrap().into_iter().map(|audit| audit.hash).collect()
}

#[test]
fn every_line_is_a_row_a_claim_or_skipped() {
    let text =
        format!("solver 2\n10 2000 300 4 5 66\n20 2100 310 4 5 67\n28 turns\n{GRID}\ndone\n");
    let found = report(&text);
    assert_eq!(found["valid"], true);
    let lines = ["lines", "claim_lines", "skipped_lines"].map(|key| found[key].clone());
    assert_eq!(lines, [json!([5, 9]), json!([4]), json!([[1, 3], [11, 11]])]);
    assert!(found["warnings"][0].as_str().unwrap().starts_with("lines 2 to 3: not read"));
    assert_eq!(report(GRID)["warnings"], json!([]));
}

#[test]
fn an_unreadable_block_keeps_its_claims_and_loses_no_other() {
    let text =
        format!("{GRID}\n40x40, 302 turns\n1 80 3 ... 77\n82 5 ... 79 2 41\n4 81 6 ... 78\n");
    piped("audit -", &text).exits(0).says("were not read").says("lines 8 to 10").says("line 7");
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tours"), &text).unwrap();
    destrier(folder.path(), "convert tours -o tours").exits(2).says("would lose them");
    piped("audit -", format!("{}\n{{\"grid\": [[1, 2\n", json!({"grid": GRID})))
        .exits(0)
        .says("JSON is broken");
}

#[test]
fn a_broken_tour_beside_a_sound_one_is_rejected() {
    let broken = GRID.replace(" 3 ", " 9 ");
    piped("audit -", format!("{GRID}{broken}")).exits(1).says("1 of 2 tours are valid");
    // The first rows are a tour, but the last belongs to the same numbering.
    piped("audit -", format!("{OPEN}26 27 28 29 30")).exits(1).says("5 x 6");
}

#[test]
fn tours_are_parted_with_no_gap_between_them() {
    let both = [only(OPEN).hash, only(OPEN).hash];
    let beside: Vec<String> = OPEN.lines().map(|row| format!("{row}   {row}")).collect();
    assert_eq!(hashes(&beside.join("\n")), both);
    assert_eq!(hashes(&OPEN.repeat(2)), both);
    let beside: Vec<String> = OPEN.lines().map(|row| format!("0 0 0 0 0   {row}")).collect();
    for with_empty_board in [beside.join("\n"), "0 0 0 0 0\n".repeat(5) + OPEN] {
        assert_eq!(hashes(&with_empty_board), both[..1]);
    }
    let codes = piped("convert - --to codes", GRID).stdout.repeat(2);
    assert_eq!(hashes(&codes), [only(GRID).hash, only(GRID).hash]);
    piped("audit - --expect two-factor", codes).exits(0).says("a 2-factor");
    assert_eq!(hashes(&"[log] 1 4 7\n[log] 6 . 2\n[log] 3 8 5\n".repeat(2)).len(), 2);
}

#[test]
fn a_dead_end_does_not_pass_quietly_for_holes() {
    let stuck = "4 . . .\n. . 1 .\n. 3 . .\n. . . 2\n";
    let run = piped("audit -", stuck).exits(0).says("warning: it is a tour only if");
    assert!(run.stdout.lines().next().unwrap().contains("partial path at a dead end on a4"));
    piped("audit - --board 4", stuck).exits(1).says("4 of 16");
}

#[test]
fn what_is_no_attempt_at_a_tour_says_what_it_looks_like() {
    let points = "8,8 24,40 40,8 8,24 40,40 24,8 8,40 40,24";
    let cases = [
        ("<svg><polyline points=\"0 0 1 2 2 0\"/></svg>".into(), "looks like a picture"),
        (points.into(), "--leaper 16,32"),
        ("1 4 7\n6 . 2\n3 8 5\n\n12 9 14\n15 . 11\n10 13 16".into(), "layers"),
        ("16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1".into(), "--from grid"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. d3 d6".into(), "--from algebraic"),
        ("1 1 2 3 5 8 13 21 34 55 89 144".into(), "--from"),
        (renumbered(GRID, |_| 0), "empty board"),
        (GRID.replace("25", "#DIV/0!"), "line 1: \"#DIV/0!\""),
        (GRID.replace("  1 ", " -1- ").replace("30", "end"), "\"-1-\""),
    ];
    for (text, cause) in cases {
        piped("audit -", text).exits(2).says(cause);
    }
    piped("audit - --from grid", "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1").exits(1);
}

#[test]
fn a_row_of_a_table_is_never_dropped_in_silence() {
    let table = |step: fn(usize) -> String| {
        let rows = SQUARES
            .split(' ')
            .enumerate()
            .map(|(at, square)| format!("{},{square},\"a, b\"\n", step(at)));
        format!("Step,Square,Note\n{}", rows.collect::<Vec<_>>().concat())
    };
    assert_eq!(only(&table(|at| at.to_string())).hash, only(GRID).hash);
    let unread = table(|at| if at == 6 { "n/a".into() } else { at.to_string() });
    piped("audit -", unread).exits(2).says("line 8: \"n/a\"");
    piped("audit -", table(|at| (at + at / 20).to_string()))
        .exits(0)
        .says("step 21 follows step 19");
    piped("audit -", table(|at| (at ^ usize::from(at / 2 == 3)).to_string())).exits(1);
}

#[test]
fn several_pseudotours_are_parted() {
    let both = piped("pseudotours 8 --name vandermonde --to algebraic", "").exits(0).stdout;
    assert_eq!(hashes(&both).len(), 2);
    assert_eq!(hashes(&format!("{CIRCUITS}\n{CIRCUITS}")).len(), 2);
}

#[test]
fn a_trapped_walk_may_count_from_zero() {
    piped("trapped --check -", "0, 9, 2, 5, 8").exits(1).says("--from-zero");
    piped("trapped --check - --from-zero", "0, 9, 2, 5, 8").exits(0);
    piped("trapped --check - --from-zero", "1, 10, 3, 6, 9").exits(1);
}
