use std::fs;

use super::{audited_tour, in_project};
use crate::support::project;

#[test]
fn the_stored_families_prove_each_step_for_all_even_sizes() {
    let check = in_project("check proofs/families/two-directions").exits(0);
    check.says("For every even n >= 20, there is a closed knight's tour of the n x n board with exactly 8n - 18 turns.");
    let three = "check proofs/families/free/24 proofs/families/free/26 proofs/families/free/28";
    assert!(!in_project(three).exits(0).stdout.contains("every even"));

    let records = in_project("records --json").exits(0).json();
    let steps = records["constructions"].as_array().unwrap();
    let leading = ["9.5n", "9.25n", "8.5n", "8n - 14", "8n - 14", "8n - 18", "9n"];
    assert_eq!((steps.len(), records["families"].as_array().unwrap().len()), (9, 15 + 5));
    for (step, leading) in steps.iter().zip(leading) {
        let text = step["text"].as_str().unwrap();
        assert!(
            text.contains(&format!(" {leading} ")) && step["from"].as_i64() <= Some(24),
            "{text}"
        );
    }
}

#[test]
fn the_best_tour_has_the_recorded_turns() {
    for size in (6..=72).step_by(2).chain([250]) {
        let (audit, record) = (
            audited_tour(&size.to_string()),
            in_project(&format!("records {size} --quick --json")).json(),
        );
        assert_eq!((&audit["width"], &audit["turns"]), (&size.into(), &record["upper"]));
        let [lower, recorded, upper] =
            ["lower", "lower_recorded", "upper"].map(|key| record[key].as_i64());
        assert!(lower <= recorded && recorded <= upper, "{record}");
        assert!(size < 20 || upper <= Some(8 * size - 18), "{record}");
    }
}

/// What the fewest known turns of a closed tour fall short of 8n, for even n >= 54.
fn saved_by_a_tour(size: i64) -> i64 {
    match size % 60 {
        42 => 22,
        2 | 6 | 18 | 22 | 34 | 50 => 21,
        _ if size % 4 == 2 => 20,
        _ => 18,
    }
}

#[test]
fn every_size_has_the_turns_of_the_formula() {
    // From 154 on every residue has its family, so a further period speaks for all sizes.
    for size in (54..=214).step_by(4).chain([56, 68, 1000, 999_999_942]) {
        let record = in_project(&format!("records {size} --quick --json")).exits(0).json();
        assert_eq!(record["upper"], 8 * size - saved_by_a_tour(size), "{record}");
        let saved = if size % 10 == 2 { 22 } else { 21 };
        assert_eq!(record["two_factor"]["upper"], 8 * size - saved, "{record}");
    }
    for size in [94, 154, 282, 494] {
        let audit = audited_tour(&format!("{size} --to codes"));
        assert_eq!(audit["turns"], 8 * size - saved_by_a_tour(size));
    }
    in_project("records 162").exits(0).says("so the least is exactly 1274 (8n - 22)");
}

#[test]
fn each_construction_grows_as_published() {
    let steps = [
        ("formation", "turns", 76),
        ("9.25n", "turns", 74),
        ("lanes", "turns", 68),
        ("crossings", "crossings", 72),
    ];
    for (name, measure, per_eight) in steps {
        let [small, large] =
            [50, 130].map(|size| audited_tour(&format!("{size} --construction {name} --to codes")));
        assert_eq!(
            large[measure].as_i64().unwrap() - small[measure].as_i64().unwrap(),
            10 * per_eight
        );
    }
    for (name, size, saved) in
        [("8n-14", 54, 14), ("one-direction", 50, 17), ("one-direction", 54, 16)]
    {
        assert_eq!(
            audited_tour(&format!("{size} --construction {name}"))["turns"],
            8 * size - saved
        );
    }
}

#[test]
fn the_published_tours_are_shown_beside_ours() {
    for (size, turns) in [(28, 206), (34, 254), (38, 286), (44, 335), (54, 414), (64, 497)] {
        assert_eq!(in_project(&format!("records {size} --json")).json()["published_upper"], turns);
    }
}

#[test]
fn a_recipe_is_never_shown_as_verified() {
    let record = in_project("records 12 --json").exits(0).json();
    assert_eq!([&record["lower"], &record["lower_recorded"], &record["upper"]], [68, 77, 77]);
    assert_eq!(record["lower_recorded_source"], "proofs/turns/12/recipe.json");
    in_project("records 12").says("recorded, not verified now: at least 77");
}

#[test]
fn sizes_without_a_tour_are_explained() {
    in_project("tour 7").exits(2).says("must be even and at least 6");
    in_project("tour 4").exits(2).says("must be even and at least 6");
    in_project("tour 10002").exits(2).says("limit of 10^8 cells");
    in_project("tour 6x8").exits(2).says("square boards only");
    in_project("tour 20 --construction lanes").exits(2).says("no tour as small as 20 x 20");
    in_project("tour 48 --construction best").exits(2).says("the names are formation");
    let record = in_project("records 7 --json").exits(0).json();
    assert!(record["exists"] == false && record["lower"].is_null() && record["upper"].is_null());
}

/// To renew the table, paste the output of `destrier records --markdown` between the two marks.
#[test]
fn the_table_of_results_is_current() {
    let page = fs::read_to_string(project("docs/results.md")).unwrap();
    let (_, rest) = page.split_once("<!-- records -->").unwrap();
    let (table, _) = rest.split_once("<!-- /records -->").unwrap();
    assert_eq!(table.trim(), in_project("records --markdown").exits(0).stdout.trim());
}
