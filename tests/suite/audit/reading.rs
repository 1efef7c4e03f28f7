//! The same tour, however it is written down.

use std::collections::BTreeMap;
use std::fs;

use destrier::Kind;
use serde_json::json;

use super::walk::Walk;
use super::{CIRCUITS, GRID, OPEN, SQUARES, only, piped};
use crate::support::{destrier, project};

/// The name and text of each way of writing [`GRID`].
fn samples() -> Vec<(String, String)> {
    let all = fs::read_to_string(project("tests/samples/notations.txt")).unwrap();
    let samples = all.split("@@ ").filter_map(|sample| sample.split_once('\n'));
    samples.map(|(name, text)| (name.into(), text.into())).collect()
}

#[test]
fn every_notation_gives_the_same_tour_on_the_same_board() {
    let hash = only(GRID).hash;
    assert!(samples().len() > 80);
    for (name, text) in samples() {
        for text in [text.clone(), text.replace('\n', "\r\n"), format!("My tour\n\n{text}\n\n")] {
            let audit = only(&text);
            let found = (audit.valid, audit.kind, audit.turns, audit.crossings);
            assert_eq!(found, (true, Kind::Closed, Some(28), Some(49)), "{name}: {audit}");
            assert_eq!(audit.hash, hash, "{name}");
        }
        assert_eq!(only(&text).width, 6, "{name}");
    }
}

#[test]
fn every_notation_holds_several_tours() {
    for (name, text) in samples() {
        for text in [format!("{text}\n{text}"), format!("Tour 1\n{text}Tour 2\n{text}")] {
            let audits = destrier::audit(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
            let valid: Vec<bool> = audits.iter().map(|audit| audit.valid).collect();
            assert_eq!(valid, [true, true], "{name}:\n{text}");
        }
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let clean = piped("audit - --json", GRID).exits(0).json();
    let text = format!("\u{feff}{}", GRID.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 4] = [
        text.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        GRID.replace('\n', "\r").into(),
    ];
    for bytes in saved {
        assert_eq!(piped("audit - --json", bytes).exits(0).json(), clean);
    }
}

#[test]
fn each_tour_of_a_file_is_held_to_its_own_claims() {
    let headed = format!("First: 28 turns\n{GRID}\nSecond: 22 turns\n{OPEN}");
    let footed = format!("{GRID}turns: 28\n\n{OPEN}turns: 22\n");
    for text in [headed, footed] {
        let result = piped("audit - --json", &text).exits(1).json();
        let valid = [&result["valid"], &result["tours"][0]["valid"], &result["tours"][1]["valid"]];
        assert_eq!(valid, [false, true, false]);
        piped("audit -", text.replace("22 turns", "23 turns").replace(": 22", ": 23")).exits(0);
    }
}

#[test]
fn thousands_may_be_grouped_as_a_spreadsheet_does() {
    let number = |x, y| 2 * y + if y % 2 == 0 { x } else { 1 - x } + 1;
    let field = |n: i32| if n < 1000 { n.to_string() } else { format!("\"1,{:03}\"", n - 1000) };
    let row = |x| (0..510).map(|y| field(number(x, y))).collect::<Vec<_>>().join(",");
    let grid = format!("1,018 turns\n{}\n{}", row(0), row(1));
    piped("audit - --leaper 0,1 --expect open", grid).exits(0).says("510 x 2").says("2 confirmed");
}

#[test]
fn only_a_closed_tour_of_a_square_is_compared_with_the_record() {
    let best = piped("tour 8", "").exits(0).stdout;
    piped("audit -", &best).exits(0).says("best known: 45 turns, which this tour equals");
    let other = (1..1000).map(|seed| Walk::random((8, 8), (1, 2), seed)).find(Walk::is_closed);
    let other = other.unwrap().grid();
    let more = only(&other).turns.unwrap() - 45;
    piped("audit -", other).exits(0).says(&format!("this tour has {more} more"));
    for (flags, text) in [("--expect open", best.as_str()), ("", GRID)] {
        let result = piped(&format!("audit - --json {flags}"), text).exits(0).json();
        assert!(result["best_known_turns"].is_null());
    }
}

#[test]
fn a_log_of_bounds_and_earlier_tries_claims_nothing() {
    let log = "lower bound: 20 turns\nfound 30 turns\nfound 28 turns\nnot open; status OPTIMAL\n";
    piped("audit -", format!("{log}{GRID}")).exits(0).says("does not check");
}

#[test]
fn holes_are_marks_in_a_grid_and_a_mask_for_a_list() {
    for mark in [".", "-", "x", "X", "--", ""] {
        assert!(only(&format!("1,4,7\n6,{mark},2\n3,8,5")).valid, "{mark}");
    }
    assert!(only("[[1, 4, 7], [6, None, 2], [3, 8, 5]]").valid);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ring"), "a1 b3 c1 a2 c3 b1 a3 c2").unwrap();
    fs::write(folder.path().join("mask"), "###\n#.#\n###").unwrap();
    destrier(folder.path(), "audit ring").exits(1).says("--board MASK");
    let result = destrier(folder.path(), "audit ring --board mask --json").exits(0).json();
    assert_eq!(result["symmetries"].as_array().unwrap().len(), 7);
}

#[test]
fn a_piece_that_moves_along_lines_must_be_asked_for() {
    let snake = "1 2 3 4\n8 7 6 5\n9 10 11 12";
    piped("audit -", snake).exits(1).says("--leaper 0,1");
    let result = piped("audit - --leaper 0,1 --json", snake).exits(0).json();
    assert_eq!((&result["height"], &result["turns"]), (&json!(3), &json!(4)));
}

#[test]
fn the_order_of_coordinates_is_named_and_can_be_chosen() {
    let pairs = samples().into_iter().find(|(name, _)| name == "pairs").unwrap().1;
    piped("audit -", &pairs).exits(0).says("(x, y)").says("--from row-column");
    for flag in ["--from row-column", "--board 5x6"] {
        piped(&format!("audit - {flag}"), &pairs).exits(0).says("(row, column)").says("5 x 6");
    }
}

#[test]
fn ends_a_move_apart_close_a_tour_unless_it_is_expected_open() {
    piped("audit - --expect open", GRID).exits(0).says("an open tour");
    let returning = format!("{SQUARES} c5");
    piped("audit - --expect open", returning).exits(1).says("its moves close it");
}

#[test]
fn lines_that_both_close_and_join_need_a_flag() {
    let lines = "a1 b1 b2 a2\na3 b3 b4 a4";
    piped("audit - --leaper 0,1", lines).exits(2).says("--expect two-factor");
    piped("audit - --leaper 0,1 --expect two-factor", lines).exits(0).says("in 2 circuits");
    piped("audit - --leaper 0,1 --expect open", lines).exits(0);
    assert_eq!(only(CIRCUITS).cycles, Some(4));
}

#[test]
fn version_1_of_the_tour_format_stays_readable() {
    let text = fs::read_to_string(project("tests/samples/tour-v1.json")).unwrap();
    piped("audit -", &text).exits(0).says("title: A closed tour").says("4 confirmed");
    assert_eq!(
        only(&text).hash.unwrap(),
        "5b80fea4e9457b764826398b98cc3871edc34e2b361c5be098b445d6846c8674"
    );
    piped("audit -", text.replace("\"version\": 1", "\"version\": 2")).exits(2).says("version 2");
    piped("audit -", text.replace("\"turns\"", "\"truns\"")).exits(2).says("no key \"truns\"");
}

#[test]
fn a_title_cannot_drive_the_terminal() {
    let run = piped("audit -", format!("Mine \u{1b}[2J\u{7}tour\n{GRID}")).exits(0).says("Mine");
    assert!(!run.stdout.contains(['\u{1b}', '\u{7}']));
}

#[test]
fn blanks_between_aligned_columns_are_holes() {
    for ring in ["1 4 7\n6   2\n3 8 5\n", "| 1 | 4 | 7 |\n| 6 |   | 2 |\n| 3 | 8 | 5 |\n"] {
        assert_eq!(only(ring).hash, only("1 4 7\n6 . 2\n3 8 5").hash, "{ring}");
    }
    // With a number missing too, the blank is a slip.
    piped("audit -", GRID.replace("15", "  ")).exits(2).says("line 3 has 5 squares");
}

#[test]
fn the_crossings_are_compared_with_their_record() {
    let best = piped("audit proofs/crossings/8 --json", "").exits(0).json();
    assert_eq!(best["best_known_crossings"], best["crossings"]);
    let other = piped("tour 8", "").exits(0).stdout;
    let more = only(&other).crossings.unwrap() - best["crossings"].as_u64().unwrap();
    piped("audit -", other).exits(0).says(&format!("crossings; this tour has {more} more"));
}

fn warnings(text: &str) -> Vec<String> {
    serde_json::from_value(piped("audit - --json", text).json()["warnings"].take()).unwrap()
}

fn pair(square: &str) -> String {
    format!("({}, {})", square.as_bytes()[0] - b'a', square.as_bytes()[1] - b'1')
}

/// The ways in which a program prints these keys and values.
fn mappings(entries: impl Iterator<Item = (String, String)>) -> [String; 5] {
    let entries: Vec<String> = entries.map(|(key, value)| format!("{key}: {value}")).collect();
    let (flat, tall) = (entries.join(", "), entries.join(",\n "));
    [
        format!("{{{flat}}}"),
        format!("{{{tall}}}"),
        format!("tour = {{\n {tall},\n}}\n"),
        format!("defaultdict(<class 'int'>, {{{flat}}})"),
        format!("{{'tour': {{{flat}}}}}").replace('\'', "\""),
    ]
}

#[test]
fn a_mapping_is_read_by_its_values_and_not_in_the_order_of_its_keys() {
    let spellings: [&dyn Fn(&str) -> String; 4] =
        [&|it| format!("'{it}'"), &|it| format!("{it:?}"), &|it| it.into(), &pair];
    for spelling in spellings {
        let squares: Vec<String> = SQUARES.split(' ').map(spelling).collect();
        let steps: Vec<String> = (1..=squares.len()).map(|it| it.to_string()).collect();
        let next: Vec<String> = [&squares[1..], &squares[..1]].concat();
        for (keys, values) in [(&squares, &steps), (&steps, &squares), (&squares, &next)] {
            let sorted: BTreeMap<_, _> = keys.iter().cloned().zip(values.iter().cloned()).collect();
            for text in mappings(sorted.into_iter()) {
                let audit = only(&text);
                assert_eq!((audit.valid, audit.turns), (true, Some(28)), "{text}\n{audit}");
            }
        }
        let mut swapped = steps.clone();
        swapped.swap(0, 1);
        let by_square = mappings(squares.iter().cloned().zip(swapped.iter().cloned()));
        let by_step = mappings(swapped.iter().cloned().zip(squares.iter().cloned()));
        for text in by_square.into_iter().chain(by_step) {
            assert!(!only(&text).valid, "{text}");
        }
    }
}

#[test]
fn numbers_beside_the_squares_that_give_another_order_are_not_passed_over() {
    let lists = |steps: &[(usize, &str)]| {
        let list = |entry: fn(usize, &str) -> String, between: &str| {
            steps.iter().map(|&(step, it)| entry(step, it)).collect::<Vec<_>>().join(between)
        };
        [
            list(|step, it| format!("{it}: {step}"), "\n"),
            list(|step, it| format!("('{it}', {step})"), ", "),
            list(|step, it| format!("{step}: {}", pair(it)), "\n"),
            list(|step, it| format!("{{'square': '{it}', 'step': {step}}}"), ", "),
            format!("dict_items([{}])", list(|step, it| format!("({}, {step})", pair(it)), ", ")),
            format!("[{}]", list(|step, it| format!("({step}, {})", pair(it)), ", ")),
        ]
    };
    let mut steps: Vec<(usize, &str)> = (1..).zip(SQUARES.split(' ')).collect();
    let mut by_square = steps.clone();
    by_square.sort_by_key(|&(_, square)| square);
    for text in lists(&steps).into_iter().chain(lists(&by_square)) {
        let audit = only(&text);
        assert!(audit.valid && warnings(&text).is_empty(), "{text}\n{audit}");
    }
    (steps[0].0, steps[1].0) = (2, 1);
    for text in lists(&steps) {
        assert!(!only(&text).valid, "{text}");
    }
    // Nothing here shows which square a number belongs to.
    for spelling in [str::to_owned, pair] {
        let line: Vec<_> =
            steps.iter().map(|(step, it)| format!("{} -> {step}", spelling(it))).collect();
        piped("audit -", line.join(", ")).says("the number 1 follows 2");
    }
}

#[test]
fn what_is_said_beside_a_tour_and_not_checked_gets_a_warning() {
    let list = format!("[{}]", SQUARES.split(' ').map(pair).collect::<Vec<_>>().join(", "));
    let json =
        |more: &str| format!(r#"{{"tour": {list}, {more}}}"#).replace('(', "[").replace(')', "]");
    for (text, warning) in [
        (format!("{{'n': 10, 'tour': {list}}}"), "10 is no size of the 6 x 5 board"),
        (format!("width: 6\nheight: 8\n{list}"), "8 is no size"),
        (json(r#""board_size": 10"#), "10 is no size"),
        (json(r#""stats": {"turns": 44}"#), r#""stats" looks like a claim"#),
        (json(&format!(r#""tour2": {list}"#)), r#""tour2" looks like a tour"#),
        (json(r#""closed": false"#), "its ends are a move apart"),
    ] {
        let warnings = warnings(&text);
        assert!(matches!(&warnings[..], [it] if it.contains(warning)), "{text}\n{warnings:?}");
    }
    for text in [format!("n = 6, size: 30\n{list}"), json(r#""size": 6"#)] {
        assert!(warnings(&text).is_empty(), "{text}");
    }
}

#[test]
fn the_items_of_a_yaml_list_are_not_reported_as_skipped() {
    let item = |it| format!("  - {}\n", pair(it).replace('(', "[").replace(')', "]"));
    let items: String = SQUARES.split(' ').map(item).collect();
    let found = piped("audit - --json", format!("tour:\n{items}")).exits(0).json();
    assert_eq!(found["skipped_lines"], json!([[1, 1]]));
}

#[test]
fn a_broken_array_of_numpy_is_judged() {
    let row = |line: &str| format!("[{}]", line.split_whitespace().collect::<Vec<_>>().join(", "));
    let mut rows: Vec<String> = GRID.lines().map(row).collect();
    let array = |rows: &[String]| format!("array([{}], dtype=int32)", rows.join(",\n       "));
    piped("audit -", array(&rows)).exits(0);
    rows[0] = rows[0].replacen(',', "0,", 1);
    piped("audit -", array(&rows)).exits(1);
}
