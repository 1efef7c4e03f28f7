//! Published counts, the cross-checks, and boards that are too much.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{destrier, project};

fn answer(line: &str) -> Value {
    destrier(&project(""), &format!("{line} --json")).exits(0).json()
}

fn values(line: &str) -> Vec<Value> {
    let table = answer(&format!("table count {line}"));
    table["rows"].as_array().unwrap().iter().map(|row| row["value"].clone()).collect()
}

/// From Knuth, and OEIS A383660, A383661, A175881 and A328341.
#[test]
fn tables_have_the_published_counts() {
    let narrow = ["16", "176", "1536", "15424", "147728", "1448416"];
    assert_eq!(values("3x10..20 --step 2"), narrow);
    assert_eq!(values("6..12x5"), ["8", "0", "44202", "0", "13311268", "0", "4557702762"]);
    assert_eq!(values("6x7..10"), ["1067638", "55488142", "3374967940", "239187240144"]);
    assert_eq!(values("4x3..7 --open --distinct"), ["3", "0", "22", "186", "1603"]);
}

#[test]
fn the_six_by_six_board_by_turns_by_crossings_and_up_to_symmetry() {
    let count = answer("count 6 --by turns --distinct --cross-check");
    assert_eq!(json!([count["count"], count["distinct"]]), json!(["9862", "1245"]));
    let by_turns = json!({"32": "18", "33": "344", "34": "1816", "35": "4504", "36": "3180"});
    assert_eq!(count["by"], by_turns);
    assert_eq!(count["cross_checks"], json!(["recount", "symmetry", "other-way"]));
    assert_eq!(json!([count["status"], count["certified"]]), json!(["computed", false]));
    let by = answer("count 6 --by crossings")["by"].clone();
    let crossings: Vec<&String> = by.as_object().unwrap().keys().collect();
    assert_eq!([crossings[0], crossings[crossings.len() - 1]], ["52", "66"]);
    destrier(&project(""), "count 3x10")
        .exits(0)
        .says("direction and starting square do not count")
        .says("computed, not certified");
}

/// The wazir's closed tours of 3 x 2k number 2^(k - 1).
#[test]
fn counts_widen_past_any_machine_word() {
    let expected = num_bigint::BigUint::from(2_u8).pow(299).to_string();
    assert_eq!(answer("count 3x600 --leaper 0,1")["count"], expected);
}

/// OEIS A003763. Its symmetric sweeps have too many slots for a key of one word.
#[test]
fn a_wide_wazir_board_passes_its_cross_checks_on_any_number_of_threads() {
    let count = answer("count 10 --leaper 0,1 --cross-check --threads 3");
    assert_eq!(count["count"], "467260456608");
    assert_eq!(answer("count 10 --leaper 0,1 --cross-check --threads 1"), count);
}

#[test]
fn a_table_under_conditions_agrees_with_its_boards_alone() {
    let flags = "--open --start a1 --forbid a2-c1 --max-turns 19";
    let alone = |length| answer(&format!("count {length}x3 {flags}"))["count"].clone();
    let table = values(&format!("4..12x3 {flags}"));
    assert_eq!(table, (4..=12).map(alone).collect::<Vec<_>>());
    assert!(table.iter().filter(|&count| count != "0").count() >= 2);
}

#[test]
fn a_wide_board_is_refused_early_unless_it_plainly_has_no_tour() {
    let folder = tempdir().unwrap();
    let run = destrier(folder.path(), "count 12 --json").exits(3).says("too wide").says(" GB");
    assert_eq!(json!([run.json()["count"], run.json()["stopped"]]), json!([null, "memory"]));
    destrier(folder.path(), "sample 200").exits(3).says("too wide");
    destrier(folder.path(), "count 1000").exits(2).says("past the limit");
    assert_eq!(answer("count 21")["count"], "0");
    let table = destrier(folder.path(), "table count 200 3x10 -o out --json").exits(3).json();
    assert_eq!(json!([table["rows"][0]["value"], table["rows"][1]["value"]]), json!([null, "16"]));
    assert!(folder.path().join("out/counts.json").exists());
}

#[test]
fn a_count_stops_at_a_limit() {
    for (limit, name) in [("--time-limit 0.2", "time"), ("--memory-limit 60M", "memory")] {
        let count = destrier(&project(""), &format!("count 7x40 {limit} --json")).exits(3).json();
        assert_eq!(json!([count["count"], count["stopped"]]), json!([null, name]));
    }
}
