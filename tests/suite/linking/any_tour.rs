//! `solve tour`.

use serde_json::json;

use super::Desk;

/// Whether there is a tour, where the answer must be certified either way.
fn exists(desk: &Desk, arguments: &str) -> bool {
    let found = desk.json(&format!("solve tour {arguments} --threads 1"));
    assert_eq!(found["certified"], true, "{arguments}");
    assert_eq!(found["status"] == "infeasible", found["reason"].is_string(), "{arguments}");
    found["status"] == "feasible"
}

#[test]
#[cfg(feature = "solvers")]
fn closed_tours_exist_as_schwenk_says() {
    let desk = Desk::new();
    for (width, height) in (1..=14).flat_map(|width| (1..=14).map(move |height| (width, height))) {
        let (m, n) = (width.min(height), width.max(height));
        let barred = m * n % 2 == 1 || [1, 2, 4].contains(&m) || m == 3 && [4, 6, 8].contains(&n);
        assert_eq!(exists(&desk, &format!("{width}x{height}")), !barred, "{width} x {height}");
    }
}

/// Cull and De Curtins (1978) and Conrad and others (1994).
#[test]
#[cfg(feature = "solvers")]
fn open_tours_exist_on_all_but_a_few_boards() {
    let desk = Desk::new();
    for (m, n) in (2..=10).flat_map(|n| (1..=n).map(move |m| (m, n))) {
        let barred = m < 3 || [(3, 3), (3, 5), (3, 6), (4, 4)].contains(&(m, n));
        assert_eq!(exists(&desk, &format!("{m}x{n} --open")), !barred, "{m} x {n}");
    }
    assert!(!exists(&desk, "3x7 --open --start b4") && !exists(&desk, "3x8 --open --start b3"));
}

#[test]
fn a_start_of_the_wrong_colour_or_row_is_ruled_out_by_counting() {
    let desk = Desk::new();
    for arguments in ["5 --start b1", "301 --start a2", "4x40 --start b7", "4x40 --start c7"] {
        let run = desk.run(&format!("solve tour {arguments} --open")).exits(0);
        run.says("infeasible (restricted), verified").says("falls into more pieces");
    }
    assert!(exists(&desk, "5 --open --start c3") && exists(&desk, "4x40 --open --start a7"));
}

#[test]
fn the_tour_is_written_from_its_start() {
    let desk = Desk::new();
    for (arguments, kind) in [("8", "closed"), ("7 --open", "open")] {
        let line = format!("solve tour {arguments} --start e5");
        assert!(desk.json(&line)["tour"].as_str().unwrap().starts_with("e5 "));
        let tour = desk.run(&format!("{line} --to algebraic")).exits(0).stdout;
        assert!(tour.starts_with("e5 "), "{tour}");
        desk.write("t", &tour);
        assert_eq!(desk.json("audit t")["kind"], kind);
    }
    let none = desk.run("solve tour 7 --to grid --quiet").exits(0).says("There is no closed");
    assert_eq!(none.stdout, "");
}

#[test]
fn both_answers_leave_a_certificate() {
    let desk = Desk::new();
    for (board, statement) in [("300", "There is a closed"), ("301", "There is no closed")] {
        for _ in 0..2 {
            desk.run(&format!("solve tour {board} -o {board}.out")).exits(0).says(statement);
            desk.run(&format!("check {board}.out")).exits(0).says(statement);
        }
    }
    desk.run("solve tour 8 -o 300.out").exits(2).says("another problem");
}

#[test]
fn masks_and_other_leapers() {
    let desk = Desk::new();
    desk.write("ring", "###\n#.#\n###\n");
    desk.write("cross", "..##..\n..##..\n######\n######\n..##..\n..##..\n");
    assert!(exists(&desk, "ring") && exists(&desk, "10 --leaper 2,3"));
    assert!(exists(&desk, "cross --leaper 0,1"));
    desk.run("solve tour 8 --leaper 1,3").exits(0).says("the moves do not connect the board");
    desk.run("solve tour ring --open --start b2").exits(2).says("b2 is a hole");
    desk.run("solve tour 1 --open").exits(0).says("tour: a1");
}

#[test]
fn not_found_is_not_none_exists() {
    let found = Desk::new().run("solve tour 2000 --time-limit 0 --json").exits(3).json();
    assert_eq!((&found["status"], &found["certified"]), (&json!("unknown"), &json!(false)));
}

#[test]
fn a_seed_repeats_and_another_differs() {
    let desk = Desk::new();
    let tour = |seed: u8| desk.json(&format!("solve tour 12 --seed {seed}"))["tour"].take();
    assert_eq!(tour(1), tour(1));
    assert_ne!(tour(1), tour(2));
}

#[test]
fn the_reason_on_3_by_8_can_be_followed_by_hand() {
    Desk::new().run("solve tour 3x8").exits(0).says("runs a3-b1-c3 and a6-b8-c6").says("3 pieces");
}
