//! The claim `tiles`, against the counting sweep, which finds crossings by the lines of the moves.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{destrier, project};

fn least_by_counting(arguments: &str) -> i64 {
    let counted =
        destrier(&project(""), &format!("count {arguments} --by crossings --json")).exits(0).json();
    counted["by"].as_object().unwrap().keys().map(|it| it.parse().unwrap()).min().unwrap()
}

#[test]
fn a_sweep_accepts_the_least_crossings_and_no_more() {
    let folder = tempdir().unwrap();
    for (width, height, shape) in [
        (3, 10, "closed"),
        (12, 3, "closed"),
        (6, 5, "closed"),
        (3, 4, "two-factor"),
        (4, 5, "two-factor"),
        (7, 4, "two-factor"),
        (3, 12, "two-factor"),
    ] {
        let flag = if shape == "closed" { "" } else { "--two-factor" };
        let least = least_by_counting(&format!("{width}x{height} {flag}"));
        for (bound, code) in [(least, 0), (least + 1, 1)] {
            let problem = json!({"type": "cover", "board": {"width": width, "height": height},
                "leaper": [1, 2], "shape": shape, "objective": "crossings"});
            let claim = json!({"kind": "tiles", "problem": problem, "bound": bound,
                "potential": {"scale": 1, "weights": {}}});
            let certificate =
                json!({"format": "destrier-certificate", "version": 1, "claims": [claim]});
            fs::write(folder.path().join("certificate.json"), certificate.to_string()).unwrap();
            destrier(folder.path(), "check .").exits(code);
        }
    }
}

#[test]
fn solve_settles_narrow_boards_by_a_sweep() {
    for arguments in ["3x14", "22x3", "4x10 --two-factor"] {
        let folder = tempdir().unwrap();
        let outcome =
            destrier(folder.path(), &format!("solve crossings {arguments} -o out --json"))
                .exits(0)
                .json();
        assert_eq!(outcome["value"], least_by_counting(arguments), "{arguments}");
        let saved: Value =
            serde_json::from_slice(&fs::read(folder.path().join("out/certificate.json")).unwrap())
                .unwrap();
        assert_eq!(saved["claims"][1]["kind"], "tiles");
        destrier(folder.path(), "check out").exits(0).says("The least number of crossings");
    }
}

#[test]
fn the_chessboard_has_knuths_least_crossings() {
    destrier(&project(""), "run instances/crossings/8.json")
        .exits(0)
        .says("optimal, 69 crossings, verified; as expected");
}
