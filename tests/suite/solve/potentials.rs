//! Lower bounds that need no long search: potentials, fixed cells, and patches.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{destrier, project};

#[test]
fn a_potential_alone_reaches_the_lp() {
    let folder = tempdir().unwrap();
    fs::copy(project("benches/peer/ell-12.txt"), folder.path().join("ell")).unwrap();
    // The optima of the 2-factor's LP, rounded up, as the solver CLP gives them.
    for (arguments, lp) in
        [("6x20", 78), ("5x30", 104), ("ell", 66), ("10 --leaper 2,3", 96), ("8x12", 58)]
    {
        // With no refutation saved, the certificate's bound is the potential's.
        let line = format!("solve turns {arguments} --from-scratch --no-proof -o out");
        destrier(folder.path(), &line).exits(0);
        let saved = fs::read_to_string(folder.path().join("out/certificate.json")).unwrap();
        let claims = serde_json::from_str::<Value>(&saved).unwrap()["claims"].take();
        assert_eq!((&claims[1]["kind"], &claims[1]["bound"]), (&json!("potential"), &json!(lp)));
        fs::remove_dir_all(folder.path().join("out")).unwrap();
    }
}

#[test]
fn strips_are_settled() {
    for (board, best) in [("6x20", 79), ("5x30", 105)] {
        let line = format!("solve turns {board} --time-limit 60");
        destrier(&project(""), &line).exits(0).says(&format!("optimal, {best} turns, verified"));
    }
}

#[test]
fn fixed_cells_cost_nothing() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("tour 32 --construction crossings --to json -o tour.json").exits(0);
    let (audit, tour) =
        (run("audit tour.json --json").json(), run("convert tour.json --to json").json());
    for (objective, free) in [("crossings", 0), ("crossings", 5), ("turns", 0), ("turns", 8)] {
        let row = |(y, row): (usize, &Value)| {
            let words = row.as_str().unwrap().split(' ').enumerate();
            words
                .map(|(x, word)| if x.max(y) < free { "?" } else { word })
                .collect::<Vec<_>>()
                .join(" ")
        };
        let fixed: Vec<String> =
            tour["codes"].as_array().unwrap().iter().enumerate().map(row).collect();
        let solve = json!({objective: {"board": tour["board"], "fixed": fixed}});
        let instance = json!({"format": "destrier-instance", "version": 1, "solve": solve});
        fs::write(folder.path().join("fixed.json"), instance.to_string()).unwrap();
        let result =
            run("run fixed.json --from-scratch --time-limit 60 --json").exits(0).json()["results"]
                [0]
            .take();
        assert_eq!((&result["status"], &result["certified"]), (&json!("optimal"), &json!(true)));
        assert!(result["value"].as_i64() <= audit[objective].as_i64());
        assert!(free > 0 || result["value"] == audit[objective]);
    }
}

#[test]
fn patches_prove_more_than_the_lp() {
    let folder = tempdir().unwrap();
    let line = "solve crossings 10 --threads 1 --time-limit 8 --json -o out";
    let found = destrier(folder.path(), line).exits(3).json();
    // The LP gives 36, and a tour with 83 crossings is known.
    let bound = found["bound"].as_i64().unwrap();
    assert!((45..=83).contains(&bound), "{bound}");
    destrier(folder.path(), "check out").exits(0).says(&format!("at least {bound}"));
}
