//! What people say about their tours, true and false.

use serde_json::json;

use super::{GRID, OPEN, SQUARES, only, piped, renumbered};

/// William Beverley's tour of 1848. Its rows and columns sum to 260, and its diagonals do not.
const SEMI_MAGIC: &str = "\
 1 30 47 52  5 28 43 54
48 51  2 29 44 53  6 27
31 46 49  4 25  8 55 42
50  3 32 45 56 41 26  7
33 62 15 20  9 24 39 58
16 19 34 61 40 57 10 23
63 14 17 36 21 12 59 38
18 35 64 13 60 37 22 11
";

#[test]
fn a_claim_is_found_in_any_sentence() {
    let sentences = [
        ("A tour with # turns over the whole board", "28", "27"),
        ("# turns, which beats the record", "28", "27"),
        ("New record: # turns (lower bound 20)", "28", "27"),
        ("The most elegant tour: # crossings", "49", "48"),
        ("The number of turns is #", "28", "27"),
        ("A #-turn tour", "28", "27"),
        ("After more than 3 days, I found one with only # turns:", "28", "27"),
        ("Here it is, with # crossings:", "49", "48"),
        ("turns(#)", "28", "27"),
        ("Start: #", "c5", "d3"),
        ("The knight ends on #.", "d3", "a1"),
        ("Starting position: #", "(0, 2)", "(4, 4)"),
        ("A tour from # to d3", "c5", "a1"),
        ("leaper #", "1,2", "2,3"),
    ];
    for (sentence, truth, lie) in sentences {
        for layout in [format!("@\n{GRID}"), format!("{SQUARES}\n@")] {
            let with = |value| only(&layout.replace('@', &sentence.replace('#', value)));
            assert!(with(truth).valid, "{}", with(truth));
            assert_eq!(with(lie).problems.len(), 1, "{}", with(lie));
        }
    }
}

#[test]
fn a_bound_or_a_goal_is_no_claim_but_is_reported() {
    for line in [
        "at least 20 turns",
        "lower bound: 20 turns",
        "over 20 turns",
        "20 turns or more",
        "looking for 20 turns",
        "turns <= 20",
        "a tour with twenty-one turns",
    ] {
        piped("audit -", format!("{line}\n{GRID}"))
            .exits(0)
            .says("warning: line 1")
            .says("not checked");
    }
    piped("audit -", format!("30 turns\n28 turns\n{GRID}")).exits(0).says("line 2 replaces it");
    piped("audit -", json!({"grid": GRID, "max_turns": 3}).to_string()).exits(0).says("max_turns");
    piped("audit -", json!({"grid": GRID, "num_turns": 3}).to_string()).exits(1);
}

#[test]
fn the_ends_can_be_claimed_by_flags() {
    let result = piped("audit - --start e3 --end a5 --json", OPEN).exits(0).json();
    assert_eq!([&result["start"], &result["end"]], ["e3", "a5"]);
    piped("audit - --start a5", OPEN).exits(1).says("it starts on e3");
    piped("audit - --end e3", OPEN).exits(1);
    // Codes give no direction, and those of a closed tour no ends at all.
    let codes = |grid| piped("convert - --to codes", grid).stdout;
    piped("audit - --start a5", codes(OPEN)).exits(0).says("1 confirmed");
    piped("audit - --start a1", codes(OPEN)).exits(1);
    piped("audit - --start a1", codes(GRID)).exits(0).says("not checked");
}

#[test]
fn magic_sums_are_reported_and_judged() {
    let sums = json!({"kind": "semi-magic", "row_sum": 260, "column_sum": 260, "diagonal_sums": [210, 282]});
    let list = piped("convert - --to algebraic", SEMI_MAGIC).stdout;
    for text in [SEMI_MAGIC, &list] {
        assert_eq!(piped("audit - --json", text).exits(0).json()["magic"], sums);
        for (title, is_true) in [
            ("A semi-magic tour, sum 260", true),
            ("Every row sums to 260", true),
            ("Magic constant: 261", false),
            ("A magic square", false),
        ] {
            assert_eq!(only(&format!("{title}\n{text}")).valid, is_true, "{title}");
        }
    }
    piped("audit -", renumbered(SEMI_MAGIC, |n| n - 1)).exits(0).says("rows 252");
    assert!(piped("audit - --json", GRID).json()["magic"].is_null());
    piped("audit -", format!("Semimagic tour\n{GRID}")).exits(1).says("different sums");
    piped("audit -", format!("This tour is not magic\n{GRID}")).exits(0);
}

#[test]
fn the_angles_are_those_that_floats_give() {
    for walk in super::walk::assorted() {
        let again = &walk.cells[..if walk.is_closed() { 2 } else { 0 }];
        let mut angles = std::collections::BTreeMap::new();
        for three in [&walk.cells, again].concat().windows(3) {
            let [one, other] = [three[0], three[2]]
                .map(|(x, y)| f64::from(y - three[1].1).atan2(f64::from(x - three[1].0)));
            *angles.entry((one - other).cos().acos().to_degrees().round() as u8).or_insert(0) += 1;
        }
        assert_eq!(serde_json::to_value(only(&walk.grid())).unwrap()["angles"], json!(angles));
    }
}
