//! Conditions and costs through `export`, `decode`, `split`, recipes and an outside solver.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;
use tempfile::{TempDir, tempdir};
use varisat::{ExtendFormula, Lit};

use super::cluster::work_on;
use super::{clauses, competition_output, read, with_instance, write};
use crate::support::{Run, command, destrier};

const RULES: &str =
    "turn(c3) + turn(c4) <= 1\nangle(90) >= 3\ncost -2*turn(a1:c3) + angle(37) - move(c3, e4)";
const PROBLEM: &str = "cost 6 --rules rules --forbid b2-d3 --max-turns 33";

/// A folder with the instance `in.json`, and its best value.
fn solved(flags: &str) -> (TempDir, i64) {
    let folder = tempdir().unwrap();
    write(folder.path(), "rules", RULES);
    destrier(folder.path(), &format!("solve {PROBLEM} {flags} --save-instance in.json")).exits(0);
    let outcome = destrier(folder.path(), "run in.json --threads 1 -o run --json").exits(0).json();
    let best = outcome["results"][0]["value"].as_i64().unwrap();
    assert!(best < 0);
    (folder, best)
}

#[test]
fn an_export_is_bounded_by_the_value_and_not_by_the_cost() {
    for (flags, flag, wrong, step) in
        [("", "at-most", "at-least", -1), ("--most", "at-least", "at-most", 1)]
    {
        let (folder, best) = solved(flags);
        let folder = folder.path();
        let ask = |value: i64| {
            let dimacs =
                destrier(folder, &format!("export in.json --format dimacs --{flag} {value}"));
            write(folder, "sol", &competition_output(&dimacs.exits(0).says("c value = ").stdout));
            destrier(folder, &format!("decode in.json sol --{flag} {value} --json"))
        };
        assert_eq!(ask(best).exits(0).json()["value"], best);
        assert_eq!(ask(best + step).exits(3).json()["bound"], best);
        destrier(folder, &format!("export in.json --format lp --{wrong} 0")).exits(2).says(flag);
    }
}

#[test]
fn jobs_and_recipes_keep_the_conditions() {
    let (folder, best) = solved("");
    let folder = folder.path();
    destrier(folder, "split in.json --jobs 3").exits(0);
    assert!(read(folder, "jobs/plan.json").contains("cap_potentials"));
    work_on(folder, 0..3);
    let merged = destrier(folder, "merge jobs -o out --json").exits(0).json();
    assert_eq!(
        json!([merged["value"], merged["bound"], merged["certified"]]),
        json!([best, best, true])
    );
    destrier(folder, "check out").exits(0).says("b2-d3 is unused").says("at most 33");
    fs::create_dir(folder.join("alone")).unwrap();
    write(folder, "alone/recipe.json", &read(folder, "run/in/recipe.json"));
    destrier(folder, "run alone --threads 1").exits(0).says(&format!("cost {best}, verified"));
}

#[test]
fn an_outside_solver_finds_the_same_value() {
    let (folder, best) = solved("");
    let program = std::env::current_exe().unwrap();
    let test = "--exact interop::command::stand_in_solver --nocapture";
    let mut solve =
        command(folder.path(), &format!("solve {PROBLEM} --threads 1 --json --solver-command"));
    let outcome =
        Run::of(solve.arg(format!("FORMULA={{}} '{}' {test}", program.display()))).exits(0).json();
    assert_eq!(json!([outcome["value"], outcome["certified"]]), json!([best, true]));
}

/// The different sets of moves that satisfy a DIMACS export.
fn solutions(dimacs: &str) -> usize {
    let atoms = dimacs.lines().filter(|line| line.starts_with("c var ")).count();
    let mut solver = varisat::Solver::new();
    for clause in clauses(dimacs) {
        solver.add_clause(
            &clause.iter().map(|&it| Lit::from_dimacs(it as isize)).collect::<Vec<_>>(),
        );
    }
    let mut found = BTreeSet::new();
    while solver.solve().unwrap() {
        let denial: Vec<Lit> = solver.model().unwrap()[..atoms].iter().map(|&it| !it).collect();
        solver.add_clause(&denial);
        assert!(found.insert(denial));
    }
    found.len()
}

#[test]
fn dimacs_says_when_it_drops_solutions_and_can_keep_them_all() {
    let export = |board: &str, flags: &str| {
        let folder = with_instance(&format!("turns {board}"));
        destrier(folder.path(), &format!("export in.json --format dimacs -q --at-most {flags}"))
            .exits(0)
    };
    let (some, all) = (export("8", "45"), export("8", "45 --every-solution"));
    assert!(
        some.stdout.contains("c this formula breaks symmetry")
            && some.stderr.contains("--every-solution")
    );
    assert!(!all.stdout.contains("symmetry") && all.stderr.is_empty());
    // The closed tours of 3 x 12, as OEIS A070030 counts them.
    assert_eq!(solutions(&export("3x12", "36 --every-solution").stdout), 176);
    assert_eq!(solutions(&all.stdout), 112);
    assert!((14..112).contains(&solutions(&some.stdout)));
}
