//! Each mistake is found, and placed.

use destrier::Kind;
use serde_json::json;

use super::walk::Walk;
use super::{CIRCUITS, GRID, OPEN, SQUARES, only, piped, renumbered};

/// Each problem as `kind step squares line`.
#[track_caller]
fn problems(text: &str) -> Vec<String> {
    let audit = only(text);
    assert!(!audit.valid);
    let brief = |problem: &destrier::Problem| {
        let squares: Vec<String> = problem.squares.iter().map(ToString::to_string).collect();
        let (step, line) = (problem.step.unwrap_or(0), problem.line.unwrap_or(0));
        format!("{} {step} [{}] {line}", problem.kind, squares.join(" "))
    };
    audit.problems.iter().map(brief).collect()
}

#[test]
fn a_number_twice_and_another_missing() {
    let grid = format!("Title\n\n{}", renumbered(GRID, |n| if n == 21 { 12 } else { n }));
    assert_eq!(problems(&grid), ["repeated-number 12 [b4 b5] 4", "missing-number 21 [a2 c2] 6"]);
    let grid = renumbered(GRID, |n| if n == 30 { 300 } else { n });
    assert_eq!(problems(&grid), ["stray-number 300 [d3] 3", "missing-number 30 [e1] 5"]);
}

#[test]
fn one_rook_move_leaves_two_good_paths() {
    assert_eq!(problems("a4\nb2\nf2\nd1")[0], "jump 2 [b2 f2] 3");
    let grid = renumbered(GRID, |n| if n > 7 { 38 - n } else { n });
    assert_eq!(problems(&grid), ["jump 7 [d2 d3] 3"]);
    let result = piped("audit - --json", &grid).exits(1).says("jump of (0,1)").json();
    let paths = json!([{"first_step": 1, "last_step": 7}, {"first_step": 8, "last_step": 30}]);
    assert_eq!((&result["kind"], &result["paths"]), (&json!("broken"), &paths));
    assert!(result["turns"].is_null());
}

#[test]
fn numbers_that_wrap_at_100() {
    let grid = Walk::random((12, 12), (1, 2), 1).grid();
    for wrap in [|n| n % 100, |n| (n - 1) % 100, |n| (n - 1) % 100 + 1] {
        assert_eq!(problems(&renumbered(&grid, wrap)), ["wrapped 0 [] 0"]);
    }
}

#[test]
fn numbers_from_0_to_1000_do_not_wrap_on_1001_squares() {
    let grid = include_str!("../../samples/open-13x77.txt");
    let audit = only(&renumbered(grid, |n| n - 1));
    assert!(audit.valid);
    assert_eq!(audit.kind, Kind::Open);
}

#[test]
fn a_two_factor_is_no_tour_unless_expected() {
    assert_eq!(problems(CIRCUITS), ["several-cycles 0 [a1 b1 c1 d1] 0"]);
    let result = piped("audit - --expect two-factor --json", CIRCUITS).exits(0).json();
    assert_eq!(result["kind"], "two-factor");
    assert_eq!(result["cycle_lengths"], json!([4, 4, 4, 4]));
    piped("audit - --expect two-factor", GRID).exits(0);
    piped("audit - --expect two-factor", OPEN).exits(1);
}

#[test]
fn faults_of_move_codes() {
    let ring = |top: &str, bottom: &str| format!("{top}\n12 . 56\n{bottom}");
    assert!(only(&ring("23 34 45", "01 07 67")).valid);
    assert_eq!(problems(&ring("2 34 45", "01 07 67")), ["not-reciprocal 0 [b1 a3] 3"]);
    assert_eq!(problems(&ring("123 34 45", "01 07 67")), ["branch 0 [a3] 1", "off-board 0 [a3] 1"]);
    let path_and_cycle = json!({"format": "destrier-tour", "version": 1, "leaper": [0, 1],
        "board": {"width": 3, "height": 2}, "codes": ["24 46 4", "02 06 0"]});
    assert_eq!(problems(&path_and_cycle.to_string()), ["loose-ends 0 [c1 c2] 1"]);
}

#[test]
fn an_open_tour_claimed_as_closed() {
    assert_eq!(only(OPEN).kind, Kind::Open);
    assert_eq!(problems(&format!("A closed tour\n{OPEN}")), ["false-claim 0 [e3 a5] 1"]);
    piped("audit - --expect closed", OPEN).exits(1).says("no move joins its ends");
    let list = piped("convert - --to algebraic", OPEN).exits(0).stdout;
    assert_eq!(problems(&format!("{list}e3")), ["not-closed 25 [a5 e3] 1"]);
}

#[test]
fn partial_paths_revisits_and_squares_off_the_board() {
    for unvisited in [0, -1] {
        let grid = renumbered(GRID, |n| if n > 28 { unvisited } else { n });
        assert_eq!(problems(&grid), ["unvisited 0 [e1 d3] 5"]);
    }
    assert_eq!(problems(&SQUARES.replace(" d3", "")), ["unvisited 0 [d3] 0"]);
    assert_eq!(problems(&SQUARES.replace("d3", "f3"))[0], "revisit 30 [f3] 1");
    assert_eq!(
        problems(&SQUARES.replace("a1", "a11")),
        ["off-board 23 [a11] 1", "unvisited 0 [a1] 0"]
    );
    piped("audit - --board 8", SQUARES).exits(1).says("30 of 64");
}

#[test]
fn every_count_that_is_off_by_one() {
    piped("audit - --turns 28 --crossings 49 --board 6x5", GRID).exits(0);
    for flag in ["--turns 27", "--crossings 50", "--board 5x6", "--leaper 2,3"] {
        piped(&format!("audit - {flag}"), GRID).exits(1);
    }
    for title in ["29 turns", "turns = 27", "crossings: 48", "2 cycles", "6x6 board"] {
        assert_eq!(problems(&format!("{title}\n{GRID}")), ["false-claim 0 [] 1"], "{title}");
    }
    let claims =
        [("n", 5), ("T", 23), ("turns", 23), ("T_minus_8n", -17), ("crossings", 38), ("cycles", 0)];
    for (key, truth) in claims {
        let stating = |value: i32| json!({key: value, "grid": OPEN}).to_string();
        assert!(only(&stating(truth)).valid, "{key}");
        assert_eq!(problems(&stating(truth + 1)), ["false-claim 0 [] 1"], "{key}");
    }
}

#[test]
fn two_notations_in_one_object_are_both_audited() {
    let both = json!({"grid": GRID, "path": SQUARES.replace("a1 b3", "b3 a1")});
    piped("audit -", both.to_string()).exits(1).says("1 of 2 tours are valid");
}

#[test]
fn a_flood_of_faults_is_counted_but_not_listed() {
    let rows =
        (0..20).map(|y| (1..=20).map(|x| format!("{} ", 20 * y + x)).collect::<Vec<_>>().concat());
    let result = piped("audit - --json", rows.collect::<Vec<_>>().join("\n")).exits(1).json();
    assert_eq!(result["problems"].as_array().unwrap().len(), 100);
    assert_eq!(result["problem_count"], 399);
}

#[test]
fn a_mistyped_number_is_placed_on_its_own_square() {
    for (right, wrong, square) in [(2, 1, "a4"), (15, 17, "c3"), (7, 25, "d2"), (29, 30, "e1")] {
        let audit = only(&renumbered(GRID, |n| if n == right { wrong } else { n }));
        assert_eq!(audit.problems[0].squares[0].to_string(), square, "{audit}");
    }
}

#[test]
fn a_lone_zero_is_the_first_step() {
    let grid = renumbered(OPEN, |n| n % 25);
    assert_eq!(problems(&grid), ["jump 0 [a5 e3] 3"]);
}

#[test]
fn faults_of_edges_and_of_successors() {
    let squares: Vec<&str> = SQUARES.split(' ').collect();
    let mut edges: Vec<String> =
        (0..30).map(|at| format!("{}-{}\n", squares[at], squares[(at + 1) % 30])).collect();
    edges.sort();
    assert_eq!(only(&edges.concat()).kind, Kind::Closed);
    // A move that is not listed is not inferred.
    assert_eq!(only(&edges[1..].concat()).kind, Kind::Open);
    assert!(problems(&edges[2..].concat())[0].starts_with("loose-ends"));
    assert_eq!(problems(&edges.concat().replace("a2-b4", "a2-b5")), ["jump 2 [a2 b5] 2"]);
    assert!(problems(&format!("{}a2-c3", edges.concat()))[0].starts_with("branch"));
    let pair = |at: usize| {
        let square = squares[at % 30].as_bytes();
        format!("{},{}", square[0] - b'a', square[1] - b'1')
    };
    let facts: Vec<String> =
        (0..30).map(|at| format!("move({},{}).", pair(at), pair(at + 1))).collect();
    assert!(only(&facts.join(" ")).valid);
    assert!(!only(&facts.join(" ").replace("(0,0,1,2)", "(0,0,1,3)")).valid);
    // Both halves of this path run towards its middle.
    let meeting = "[2, 3, 4, 0, 4, 5]";
    piped("audit - --from successors --board 6x1 --leaper 0,1", meeting)
        .exits(1)
        .says("two moves lead to d1");
    piped("audit - --from successors --board 6x1 --leaper 0,1", "[2, 3, 4, 5, 6, 0]").exits(0);
}
