//! What `export` writes, and the examples in `models/`.

use std::fs;

use super::{competition_output, read, with_instance, write};
use crate::support::{destrier, project};

/// One outside run finds the optimum, and one shows that nothing is better.
#[test]
fn dimacs_is_satisfiable_at_the_optimum_and_not_beyond() {
    for problem in [
        "turns 6",
        "turns 5x6 --two-factor",
        "turns 3x7 --open",
        "turns 6 --symmetry quarter-turn",
        "crossings 3x10",
        "heel --rule boxed",
        "rings --size 30 --start 1 --moves 3 --rings 2,5,9,14,20,27",
    ] {
        let folder = with_instance(problem);
        let folder = folder.path();
        let solved = destrier(folder, &format!("solve {problem} --threads 1 --json"));
        let best = solved.exits(0).json()["value"].as_i64().unwrap();
        let (flag, beyond) = if problem.starts_with("rings") {
            ("at-least", best + 1)
        } else {
            ("at-most", best - 1)
        };
        let ask = |value: i64| {
            let line = format!("export in.json --format dimacs --{flag} {value}");
            write(folder, "sol", &competition_output(&destrier(folder, &line).exits(0).stdout));
            destrier(folder, &format!("decode in.json sol --{flag} {value} --json -o out"))
        };
        let found = ask(best).exits(0).json();
        assert_eq!(
            (&found["value"], &found["certified"]),
            (&best.into(), &true.into()),
            "{problem}"
        );
        destrier(folder, "check out").exits(0);
        let denied = ask(beyond).exits(3).json();
        assert_eq!(
            (&denied["bound"], &denied["certified"]),
            (&best.into(), &false.into()),
            "{problem}"
        );
    }
}

#[test]
fn a_board_with_2_factors_but_no_tour_has_no_solution() {
    let folder = with_instance("turns 4x5");
    let dimacs = destrier(folder.path(), "export in.json --format dimacs --at-most 20").exits(0);
    assert!(competition_output(&dimacs.stdout).contains("UNSATISFIABLE"));
    let folder = with_instance("turns 4x5 --two-factor");
    let dimacs = destrier(folder.path(), "export in.json --format dimacs --at-most 20").exits(0);
    assert!(competition_output(&dimacs.stdout).contains("s SATISFIABLE"));
}

#[test]
fn the_format_follows_the_ending_and_a_file_equals_standard_output() {
    let folder = with_instance("turns 5x6");
    let folder = folder.path();
    for (ending, format) in [("cnf", "dimacs"), ("MPS", "mps"), ("lp", "lp"), ("opb", "opb")] {
        destrier(folder, &format!("export in.json --at-most 28 -o new/m.{ending}")).exits(0);
        let printed = destrier(folder, &format!("export in.json --at-most 28 --format {format}"));
        assert_eq!(read(folder, &format!("new/m.{ending}")), printed.exits(0).stdout);
    }
}

#[test]
fn the_opb_header_counts_what_follows() {
    let folder = with_instance("crossings 3x4 --open");
    let opb = destrier(folder.path(), "export in.json --format opb --at-most 9").exits(0).stdout;
    let rows: Vec<&str> = opb.lines().filter(|line| !line.starts_with(['*', 'm'])).collect();
    let words = rows.iter().flat_map(|row| row.split(' '));
    let variables = words.filter_map(|word| word.strip_prefix('x')?.parse::<u32>().ok()).max();
    let header = format!("* #variable= {} #constraint= {}", variables.unwrap(), rows.len());
    assert_eq!(opb.lines().next().unwrap(), header);
    assert!(rows.iter().all(|row| row.ends_with(" ;") && !row.contains("<=")));
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let folder = with_instance("turns 6");
    let folder = folder.path();
    destrier(folder, "solve bound --constant 64 --save-instance bound.json").exits(0);
    for (line, cause) in [
        ("in.json --format dimacs -o out", "needs a bound"),
        ("in.json -o out", "give --format"),
        ("in.json --format lp --at-least 3 -o out", "give --at-most"),
        ("in.json --format lp --at-most 99999999999999999 -o out", "is not in"),
        ("in.json --format dimacs --at-most 1000000000 -o out", "past the limit"),
        ("in.json --format lp -o in.json", "overwrite the input"),
        ("bound.json --format lp -o out", "not a single model"),
        ("absent.json --format lp -o out", "absent.json"),
    ] {
        destrier(folder, &format!("export {line}")).exits(2).says(cause);
        assert!(!folder.join("out").exists());
    }
}

/// To renew one: `destrier export models/NAME.json -o models/NAME.lp`.
#[test]
fn each_page_on_a_single_model_has_a_current_example() {
    let models = project("models");
    let several = [
        "bounds",
        "complete",
        "counting",
        "families",
        "fields",
        "formula",
        "folds",
        "search-by-field",
        "tiles",
        "windows",
    ];
    for path in fs::read_dir(&models).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if path.extension().is_some_and(|ending| ending == "md") && !several.contains(&name) {
            let fresh = destrier(&models, &format!("export {name}.json --format lp")).exits(0);
            let saved = read(&models, &format!("{name}.lp")).replace('\r', "");
            assert!(fresh.stdout == saved, "models/{name}.lp is out of date");
        }
    }
}
