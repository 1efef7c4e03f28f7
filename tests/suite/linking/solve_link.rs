//! `solve link` with the solvers.

use serde_json::json;

use super::{Desk, items, tally};
use crate::support::project;

#[test]
fn every_solver_finds_the_best_of_the_listed_linkings() {
    let desk = Desk::with_case("aladdin", "oblique");
    let mut audits = Vec::new();
    for class in items(&desk.json("solve link p --all")["classes"]) {
        let polygon = class["polygons"][0].as_str().unwrap();
        desk.write("t", &desk.run(&format!("solve link p --audit {polygon} --to grid")).stdout);
        audits.push(desk.json("audit t"));
    }
    for objective in ["turns", "crossings"] {
        let least = audits.iter().map(|audit| audit[objective].as_u64().unwrap()).min();
        for solver in ["cadical", "varisat", "highs"] {
            let found = desk.json(&format!(
                "solve link p --objective {objective} --solver {solver} --threads 1"
            ));
            assert_eq!((&found["status"], &found["certified"]), (&json!("optimal"), &json!(true)));
            assert_eq!(found["value"].as_u64(), least, "{objective} {solver}");
        }
    }
}

#[test]
fn a_linking_is_saved_checked_and_read_back() {
    let desk = Desk::with_case("dudeney", "oblique");
    let found = desk.json("solve link p -o out");
    assert_eq!((&found["status"], items(&found["deleted"]).len()), (&json!("feasible"), 4));
    desk.run(&format!("solve link p --audit {}", found["polygon"].as_str().unwrap())).exits(0);
    desk.run("check out").exits(0).says("There is a simple linking of the given 4 circuits");
    assert_eq!(desk.json("audit out")["kind"], "closed");
    desk.run("solve link p --all -o out").exits(0).says("26 raw, 8 distinct, 3 symmetric");
    desk.run("check out/all").exits(0);
    desk.run("solve link p --all --save-instance i.json").exits(0);
    assert_eq!(tally(&desk.json("run i.json")["results"][0]), [26, 8, 3]);
}

#[test]
fn with_no_simple_linking_the_fewest_moves_are_offered() {
    let desk = Desk::with_entry("8 --unlinkable");
    for solver in ["cadical", "varisat", "highs"] {
        let found = desk.json(&format!("solve link p --solver {solver} --threads 1 -o {solver}"));
        assert_eq!((&found["status"], &found["certified"]), (&json!("infeasible"), &json!(true)));
        let fewest = &found["fewest"];
        assert_eq!((&fewest["status"], &fewest["certified"]), (&json!("optimal"), &json!(true)));
        assert!(fewest["value"].as_u64() > found["circuits"].as_u64());
        assert_eq!(fewest["value"], items(&fewest["deleted"]).len());
        let checked = desk.run(&format!("check {solver}")).exits(0);
        checked.says("There is no simple linking").says("least number of deleted moves");
    }
    desk.run("run cadical/recipe.json").exits(0);
    let found = desk.json("solve link p --objective turns --threads 1");
    let best = &found["fewest"]["best"];
    assert_eq!((&best["status"], &best["restricted"]), (&json!("optimal"), &json!(true)));
    assert_eq!(found["fewest"]["value"], items(&best["deleted"]).len());
    assert_eq!(tally(&desk.json("solve link p --all")), [0; 3]);
    assert_eq!(desk.json("solve link p --no-proof -o later")["certified"], false);
    assert_eq!(desk.json("solve link p -o later")["certified"], true);
}

#[test]
fn a_symmetric_or_open_tour_can_be_demanded() {
    let desk = Desk::with_case("vandermonde", "direct");
    let found = desk.json("solve link p --symmetry half-turn");
    assert_eq!((&found["status"], &found["restricted"]), (&json!("feasible"), &json!(true)));
    let all = desk.json("solve link p --all --symmetry half-turn");
    assert_eq!(tally(&all)[1..], [4, 4]);
    assert!(
        items(&all["classes"]).iter().any(|it| items(&it["polygons"]).contains(&found["polygon"]))
    );
    let open = desk.json("solve link p --open -o open");
    assert_eq!((items(&open["deleted"]).len(), items(&open["inserted"]).len()), (4, 3));
    assert_eq!(desk.json("audit open")["kind"], "open");
}

#[test]
fn a_star_or_a_circle_can_be_demanded() {
    let desk = Desk::with_case("case-c", "oblique");
    assert_eq!(tally(&desk.json("solve link p --all --polygon star"))[1], 2);
    for solver in ["cadical", "varisat", "highs"] {
        let solve =
            |figure| desk.json(&format!("solve link p --polygon {figure} --solver {solver}"));
        let (star, circle) = (solve("star --objective turns"), solve("circle"));
        assert_eq!((&star["status"], &star["certified"]), (&json!("optimal"), &json!(true)));
        assert_eq!((&circle["status"], &circle["certified"]), (&json!("infeasible"), &json!(true)));
    }
}

#[test]
fn a_tour_is_its_own_linking() {
    let desk = Desk::with_entry("6 --symmetry oblique");
    let found = desk.json("solve link p");
    assert_eq!((&found["status"], &found["deleted"]), (&json!("feasible"), &json!([])));
}

/// Circuits that tile a board, each a closed tour of one 6 x 6 block.
fn blocks(desk: &Desk, across: usize, up: usize) {
    let block = desk.run("solve tour 6 --to codes").exits(0).stdout;
    let rows: Vec<String> = block.lines().map(|row| vec![row; across].join(" ") + "\n").collect();
    desk.write("p", &rows.concat().repeat(up));
}

#[test]
fn large_pseudotours_are_linked_and_nothing_more_is_claimed() {
    let desk = Desk::new();
    blocks(&desk, 50, 50);
    let any = desk.json("solve link p --exchange any -o any");
    assert_eq!((&any["status"], &any["circuits"]), (&json!("feasible"), &json!(2500)));
    assert_eq!(desk.json("audit any")["kind"], "closed");
    let simple = desk.run("solve link p --json").exits(3).json();
    assert_eq!(
        (&simple["status"], &simple["fewest"]["status"]),
        (&json!("unknown"), &json!("feasible"))
    );
    desk.run("solve link p --objective turns").exits(2).says("past the limit");
    blocks(&desk, 5, 5);
    let late = desk.run("solve link p --time-limit 0 --json").exits(3).json();
    assert_eq!(
        (&late["status"], &late["fewest"]["status"]),
        (&json!("unknown"), &json!("feasible"))
    );
}

#[test]
fn the_instances_and_proofs_hold() {
    let desk = Desk::new();
    let path = |folder| project(folder).display().to_string();
    for line in [
        format!("run --threads 1 {}", path("instances/link")),
        format!("run --threads 1 {}", path("instances/tour")),
    ] {
        assert!(items(&desk.json(&line)["results"]).iter().all(|result| result["met"] == true));
    }
    desk.run(&format!("check {}", path("proofs/linkings"))).exits(0).says("polygon is a circle");
}

#[test]
fn one_pseudotour_of_several_is_linked() {
    let desk = Desk::new();
    let both = desk.run("pseudotours 8 --name vandermonde --to algebraic").exits(0).stdout;
    desk.write("both", &both);
    desk.write("second", both.split_once("\n\n").unwrap().1);
    let first = desk.run("solve link both --json -q").exits(0).says("pseudotour 1 of 2").json();
    let second = desk.json("solve link both --tour 2");
    assert_eq!(second["statements"], desk.json("solve link second")["statements"]);
    assert_ne!(second["statements"], first["statements"]);
    desk.run("solve link both --tour 3").exits(2).says("it holds 2");
}
