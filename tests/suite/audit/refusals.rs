//! Input that is no tour is refused with its cause.

use super::{GRID, SQUARES, piped};

#[test]
fn each_kind_of_bad_input_names_its_cause() {
    let cases = [
        (" \n\n".into(), "it is empty"),
        ("\u{1}\u{2}a".repeat(100), "binary"),
        ("Dear reader,\nhello.".into(), "no grid of numbers"),
        ("[".repeat(1_000_000), "nest past the limit"),
        ("{\"a\":".repeat(1_000_000), "nest past the limit"),
        (",".repeat(5 << 20), "no tour in them"),
        ("word ".repeat(20_000), "over 10000 words"),
        (r#"{"n": 2147483648, "order": [[0, 0], [1, 2]]}"#.into(), "past the limit"),
        (GRID.replace("30", "３０"), "is neither"),
        (GRID.replace("30", "?"), "is neither"),
        ("a1 zz999999".into(), "past the limit of 10^8 cells"),
        ("[[0, 0], [1, 2], [9000, 9000]]".into(), "3 squares are no tour"),
        ("(0,0) (99999999999999,2)".into(), "too large"),
        ("100 200 300\n400 500 600\n700 800 900".into(), "not the visit numbers"),
        (GRID.replace("30", "3O"), "line 3: \"3O\" is neither"),
        (GRID.replace("30", ""), "line 3 has 5 squares, but line 1 has 6"),
        (SQUARES.replace("e4", "e"), "\"e\" is neither"),
        ("[[1, 4, 7],\n[6, 9, 2],".into(), "never closes"),
        ("{\"order\": [[0, 0],\n[1, ".into(), "line 2, column 4: the JSON is broken"),
        ("{\"n\": 8}".into(), "none of the keys"),
        ("{\"T\": 1, \"T\": 2}".into(), "appears twice"),
        ("{\"cells\": \"TU!l\"}".into(), "character 3"),
        (format!("{{\"T\": 2.5, \"path\": \"{SQUARES}\"}}"), "not a whole number"),
    ];
    for (text, cause) in cases {
        let error = destrier::audit(&text).expect_err(cause).to_string();
        assert!(error.contains(cause), "{error:?} lacks {cause:?}");
    }
}

#[test]
fn the_command_exits_with_2() {
    piped("audit -", [0; 64]).exits(2).says("binary");
    piped("audit no-such-file", "").exits(2).says("no-such-file");
    piped("audit docs", "").exits(2).says("no certificate.json");
    piped("audit - --from algebraic", GRID).exits(2).says("--from");
}
