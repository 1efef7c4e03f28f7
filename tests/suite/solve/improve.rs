//! `improve`, and the window search behind it.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::destrier;

/// Writes a tour that was made with no regard to any objective.
fn write_any(folder: &Path, name: &str, arguments: &str) {
    let tour = destrier(folder, &format!("solve tour {arguments}")).exits(0).stdout;
    fs::write(folder.join(name), tour).unwrap();
}

fn number(result: &Value, key: &str) -> i64 {
    result[key].as_i64().unwrap_or_else(|| panic!("no {key} in {result}"))
}

#[test]
fn a_small_tour_becomes_the_best_in_any_notation() {
    let folder = tempdir().unwrap();
    for (arguments, flags, best) in [
        ("6 --to grid", "", 32),
        ("6x20 --to algebraic", "--objective turns", 79),
        ("10 --leaper 2,3 --to json", "", 96),
        ("8 --to codes", "--most", 64),
        ("8 --to grid", "--open", 41),
    ] {
        write_any(folder.path(), "tour", arguments);
        let result =
            destrier(folder.path(), &format!("improve tour {flags} --json")).exits(0).json();
        assert_eq!((number(&result, "value"), &result["status"]), (best, &"optimal".into()));
        assert_eq!(result["certified"], true);
    }
}

#[test]
fn it_is_never_worse_and_says_where_it_started() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("tour 30 -o best.txt").exits(0);
    let audit = run("audit best.txt --json").exits(0).json();
    for (objective, seconds) in [("turns", 0), ("turns", 1), ("crossings", 0)] {
        let line =
            format!("improve best.txt --objective {objective} --time-limit {seconds} --json");
        let result = run(&line).exits(3).json();
        assert_eq!(result["started_at"], audit[objective]);
        assert!(number(&result, "value") <= number(&audit, objective));
    }
}

#[test]
fn windows_keep_the_conditions_and_repeat_exactly() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    // Past 200 cells and with no time limit, only windows are solved.
    write_any(folder.path(), "tour", "3x70 --open --start a1 --to algebraic");
    let tour = fs::read_to_string(folder.path().join("tour")).unwrap();
    let squares: Vec<&str> = tour.split_whitespace().collect();
    let crossings = number(&run("audit tour --expect open --json").json(), "crossings");
    let flags = format!(
        "--open --start a1 --require {}-{} --max-crossings {crossings}",
        squares[90], squares[91]
    );
    let improve =
        |out| run(&format!("improve tour {flags} --threads 1 --seed 3 --json -o {out}")).exits(0);
    let result = improve("one").json();
    assert!(number(&result, "value") < number(&result, "started_at"));
    assert_eq!(result, improve("two").json());
    run("check one").exits(0).says("one end is at a1").says(&format!("at most {crossings}"));
}

#[test]
fn a_certificate_brings_its_conditions() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    let most = run("solve turns 8 --most --symmetry half-turn --json -o most").exits(0).json();
    assert_eq!(
        run("improve most --json -o most").exits(0).json()["statements"],
        most["statements"]
    );
    let least = run("solve turns 8 --symmetry half-turn --json").exits(0).json();
    let improved = run("improve most --objective turns --json").exits(0).json();
    assert_eq!(improved["statements"], least["statements"]);
}

#[test]
fn a_tour_that_cannot_be_a_start_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    write_any(folder.path(), "tour", "8 --to grid");
    run("improve tour --forbid a1-b3").exits(2).says("does not meet the conditions");
    let tour = fs::read_to_string(folder.path().join("tour")).unwrap();
    fs::write(folder.path().join("two"), format!("{tour}\n{tour}")).unwrap();
    run("improve two").exits(2).says("holds 2 tours");
    fs::write(folder.path().join("broken"), "a1 b3 c1 c2").unwrap();
    run("improve broken").exits(2).says("broken");
}
