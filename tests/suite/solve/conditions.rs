//! How conditions, patterns and rules are read. `mixtures` tests what they mean.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{Run, destrier, project};

/// Runs `solve` with a file `f` that holds the text, and returns the instance's settings.
fn settings(folder: &Path, arguments: &str, text: &str) -> Value {
    with_file(folder, &format!("{arguments} --save-instance -"), text).exits(0).json()["solve"]
        .clone()
}

fn with_file(folder: &Path, arguments: &str, text: &str) -> Run {
    fs::write(folder.join("f"), text).unwrap();
    destrier(folder, &format!("solve {arguments}"))
}

#[test]
fn a_condition_that_is_impossible_on_its_face_says_where() {
    let folder = tempdir().unwrap();
    for (arguments, cause) in [
        ("turns 6 --require a1-b2", "a1-b2 is not a knight's move"),
        ("turns 6 --require a1b3", "\"a1b3\" is not a move"),
        ("turns 6 --forbid f6-g4", "the forbidden move f6-g4: g4 is not on the 6 x 6 board"),
        ("turns f --require a1-b3", "a1 is a hole"),
        (
            "turns 6 --require a1-b3 --forbid (1,2)-(0,0),c1-d3",
            "a1-b3 is both required and forbidden",
        ),
        ("tour 6 --require c3-a2,c3-a4 --require c3-b1", "c3 must be joined to a2 and a4 and b1"),
        ("tour 6 --open --end c3 --require c3-a2,c3-a4", "an end has one move"),
        ("turns 6 --open --start a1 --end a1", "a1 is both the start and the end"),
        ("turns 6 --end a1", "add --open"),
        ("turns 6 --open --end g1", "the end: g1 is not on"),
        ("cost 6", "there is no cost"),
        ("cost 6 --angles 45=1", "only 37, 53, 90, 127, 143, 180"),
        ("cost 6 --angles 37=1,37=2", "gives 37 twice"),
        ("cost 6 --angles 37=0.5", "a whole cost"),
        ("cost 6 --angles 37=999999999", "limit of 10^9"),
        ("crossings 200 --leaper 10,21 --most", "too many moves"),
    ] {
        with_file(folder.path(), arguments, "####\n####\n.###").exits(2).says(cause);
    }
}

#[test]
fn a_fault_in_the_rules_has_its_line_and_column() {
    let folder = tempdir().unwrap();
    for (line, cause) in [
        ("turn(c3)", "column 9: expected +, -, <=, >= or =, but the line ends"),
        ("turn(c3) != 1", "column 10: expected +, -, <=, >= or =, not \"!=\""),
        ("turn(c3) + bend(d4) <= 1", "column 12: expected a number or move"),
        ("1 + turn(c9) <= 1", "column 5: c9 is not on the 6 x 6 board"),
        ("2 move(a1, b2) = 0", "column 3: a1-b2 is not a knight's move"),
        ("a1-b3 = 1", "column 1: a square is not a term"),
        ("turn(c3, d4) = 1", "column 8: expected \")\""),
        ("0.5 turn(c3) <= 1", "column 1: numbers are whole"),
        ("turns <= 99999999999", "column 10: this number is past the limit"),
        ("end(a1) = 1", "column 1: only an open tour has ends"),
        ("angle(c3) = 1", "column 7: an angle starts with its degrees"),
        ("angle = 1", "column 1: an angle has degrees"),
        ("turn(c3) * turn(d4) = 0", "column 10: expected"),
        ("cost turns + 3", "column 1: a cost has no constant"),
        ("cost turns <= 3", "column 12: expected +, - or the end of the line"),
    ] {
        let run = with_file(folder.path(), "cost 6 --rules f", &format!("# ü\r\n\r\n{line}\r\n"));
        run.exits(2).says(&format!("in the rules f: line 3, {cause}"));
    }
    with_file(folder.path(), "turns 6 --rules f", "\n").exits(2).says("it is empty");
    with_file(folder.path(), "turns 6 --rules f", "cost turns").exits(2).says("only `solve cost`");
}

#[test]
fn the_sample_rules_mean_what_their_saved_instance_does() {
    let folder = project("tests/samples/rules-v1");
    let saved =
        destrier(&folder, "solve cost 6 --rules rules.txt --most --save-instance -").exits(0);
    assert_eq!(saved.stdout, fs::read_to_string(folder.join("instance.json")).unwrap());
    let rules = &saved.json()["solve"]["cost"]["rules"];
    assert_eq!(
        rules[1],
        json!({"sum": [{"weight": 1, "of": "angle", "degrees": 90}], "at_least": 2})
    );
    assert_eq!(rules[3]["sum"][2], json!({"weight": -1, "of": "turn", "cells": [[2, 4]]}));
    assert_eq!(rules[5]["at_least"], 41);
}

#[test]
fn a_partial_tour_requires_the_moves_that_it_shows_and_no_others() {
    let folder = tempdir().unwrap();
    // The last square is a move from the first, which must not close the path.
    let wanted = json!([[[0, 0], [1, 2]], [[1, 2], [3, 3]], [[3, 3], [2, 1]]]);
    for text in [
        "a1 b3 d4 c2",
        "a1-b3-d4-c2\n",
        "a1-b3, b3-d4\nd4-c2",
        ",,,3\r\n,2,,\r\n,,4,\r\n1,,,\r\n",
        ". . . 3\n. 2 . .\n. . 4 .\n1 . . .",
        "? ? ? 3\n? 2 ? ?\n? ? 4 ?\n1 ? ? ?",
    ] {
        let found = settings(folder.path(), "turns 4 --pattern f", text);
        assert_eq!(found["turns"]["require"], wanted, "{text}");
    }
    // b3 is a move from c1, but nothing joins them here.
    let [pairs, names] = ["(1, 1) (3, 2) (4, 4)", "b2 d3 e5"]
        .map(|it| settings(folder.path(), "turns 6 --pattern f", it));
    assert_eq!(pairs, names);
    let apart = settings(folder.path(), "turns 6 --pattern f", "a1-b3\nc1-d3");
    assert_eq!(apart["turns"]["require"], json!([[[0, 0], [1, 2]], [[2, 0], [3, 2]]]));
    with_file(folder.path(), "turns 6 --pattern f", "a1 b3 c4")
        .exits(2)
        .says("b3-c4 is not a knight's move");
}

/// In each, b3 is a move from c5.
#[test]
fn a_pattern_joins_only_what_its_file_joins() {
    let folder = tempdir().unwrap();
    let required = |text: &str| {
        settings(folder.path(), "turns 6 --pattern f", text)["turns"]["require"].take()
    };
    let (apart, joined) = (required("a1-b3, c5-e6"), required("a1-b3-c5-e6"));
    assert_eq!([&apart, &joined].map(|it| it.as_array().unwrap().len()), [2, 3]);
    for text in [
        "[('a1', 'b3'), ('c5', 'e6')]",
        "[((0, 0), (1, 2)), ((2, 4), (4, 5))]",
        "{'a1': 'b3', 'c5': 'e6'}",
        r#"{"edges": [["a1", "b3"], ["c5", "e6"]]}"#,
        "from,to\na1,b3\nc5,e6\n",
        "(0,0)-(1,2), (2, 4)-(4, 5)",
        "a1 -> b3\nc5 -> e6",
        "a1 b3, c5 e6",
        "0,0-1,2, 2,4-4,5",
        "a1 b3\n\nc5 e6",
    ] {
        assert_eq!(required(text), apart, "{text}");
    }
    for text in [
        "a1 b3 c5\ne6",
        "a1, b3, c5, e6",
        "a1-b3-c5-\ne6",
        "a1\n\nb3\n\nc5\n\ne6",
        "[(0, 0), (1, 2), (2, 4), (4, 5)]",
        "[('a1', 1), ('b3', 2), ('c5', 3), ('e6', 4)]",
        "{'c5': 3, 'a1': 1, 'b3': 2, 'e6': 4}",
        "x,y\n0,0\n1,2\n2,4\n4,5\n",
    ] {
        assert_eq!(required(text), joined, "{text}");
    }
    for (text, cause) in [
        ("a1 b3\nc5 e6", "one path or several"),
        ("(0,0) (1,2)\n(2,4) (4,5)", "one path or several"),
        ("move(0,0,1,2). move(2,4,4,5). move(5,3,4,1).", "one path or several"),
        ("{'a1': 1, 'b3': 2, 'c5': 4, 'e6': 5}", "step 4 follows step 2"),
        ("square,step\na1,1\nb3,5\n", "step 5 follows step 1"),
        ("a1: 1\nb3: 2\nc5: 10\ne6: 11", "10 follows 2"),
    ] {
        with_file(folder.path(), "turns 6 --pattern f --save-instance -", text)
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_grid_of_codes_fixes_its_cells() {
    let folder = tempdir().unwrap();
    let grid =
        |first: &str, second: &str| format!("# title\n? ? ?\n? ? ?\n?,?,{second}\n{first} ? ?\n");
    let found = settings(folder.path(), "tour 3x4 --open --pattern f", &grid("10", "?"));
    assert_eq!(found["tour"]["fixed"], json!(["? ? ?", "? ? ?", "? ? ?", "01 ? ?"]));
    for (first, second, cause) in [
        ("0", "?", "\"0\" at a1: a word gives all the moves of its cell"),
        ("02", "?", "\"02\" at a1: move 2 leaves the board"),
        ("09", "?", "\"09\" at a1: it is not move codes"),
        ("01", "67", "a1-c2 is both left out by the pattern and used by the pattern"),
        (".", "?", "\".\" marks each hole"),
        ("? ?", "?", "row 4 has 4 squares"),
    ] {
        with_file(folder.path(), "turns 3x4 --pattern f", &grid(first, second))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn an_instance_takes_moves_by_name_and_refuses_a_misspelt_condition() {
    let folder = tempdir().unwrap();
    let run = |key: &str| {
        let settings = json!({"board": {"width": 6, "height": 6}, key: ["a1-b3"], "most": true});
        let instance =
            json!({"format": "destrier-instance", "version": 1, "solve": {"turns": settings}});
        fs::write(folder.path().join("in.json"), instance.to_string()).unwrap();
        destrier(folder.path(), "run in.json")
    };
    run("require").exits(0).says("optimal (restricted), 36 turns");
    run("forbid").exits(0).says("infeasible");
    run("requires").exits(2).says("unknown field `requires`");
}

#[test]
fn a_single_cell_is_an_open_tour() {
    let folder = tempdir().unwrap();
    for goal in ["turns", "turns --most", "crossings"] {
        destrier(folder.path(), &format!("solve {goal} 1 --open")).exits(0).says("optimal, 0 ");
    }
    destrier(folder.path(), "solve tour 1 --open --straight-depth 0").exits(0).says("infeasible");
}

/// The checker recounts the cost with angles of its own, worked out without floating point.
#[test]
fn the_checker_rounds_angles_alike() {
    let folder = tempdir().unwrap();
    for (leaper, board, degrees) in
        [("2,3", 10, 23), ("2,3", 10, 113), ("1,4", 10, 28), ("3,4", 14, 164)]
    {
        let line = format!("tour {board} --leaper {leaper} --two-factor --rules f --json");
        let run = with_file(folder.path(), &line, &format!("angle({degrees}) >= 1"));
        assert_eq!(run.exits(0).json()["status"], "feasible");
    }
}

#[test]
fn a_limit_on_turns_is_refuted_by_its_potential() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve tour 20 --max-turns 130 --threads 1 -o out")
        .exits(0)
        .says("infeasible");
    let formula = fs::read_to_string(folder.path().join("out/refutation-all-formula.txt")).unwrap();
    assert!(formula.contains("c 0 overdrawn 1"));
}

#[test]
fn a_limit_on_turns_is_met_by_a_record() {
    destrier(&project(""), "solve tour 40 --max-turns 301 --time-limit 60")
        .exits(0)
        .says("feasible (restricted)");
}
