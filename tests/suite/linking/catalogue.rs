//! The figures of Marlow (1985) and of Jelliss's "Vandermondian Tours".

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Desk, items, tally};

const VANDERMONDE: &str = "94783102656138749";

/// The entries of 8 x 8 that these arguments pick.
fn listed(arguments: &str) -> Vec<Value> {
    let found = Desk::new().json(&format!("pseudotours 8 --list {arguments}"));
    assert_eq!(found["entries"], items(&found["list"]).len());
    items(&found["list"]).to_vec()
}

fn names(entries: &[Value]) -> Vec<&str> {
    entries.iter().filter_map(|entry| entry["name"].as_str()).collect()
}

#[test]
fn marlows_tables() {
    let found = Desk::new().json("pseudotours 8 --table");
    assert_eq!((&found["entries"], &found["complete"]), (&json!(1036), &json!(true)));
    assert_eq!(found["by_circuits"], json!({"2": 378 + 150, "4": 368 + 140}));
    let headings = "00 01 03 06 07 11 13 16 17 33 36 37 66 67 77";
    let published = [
        ("direct", 2, [0, 16, 24, 70, 32, 2, 4, 21, 23, 4, 38, 12, 43, 70, 19]),
        ("direct", 4, [0, 18, 16, 65, 36, 2, 7, 20, 24, 2, 41, 12, 43, 63, 19]),
        ("oblique", 2, [0, 3, 13, 15, 17, 1, 2, 12, 9, 6, 13, 4, 13, 27, 15]),
        ("oblique", 4, [0, 3, 7, 12, 13, 0, 3, 15, 6, 3, 15, 8, 16, 25, 14]),
    ];
    let tables = published.map(|(group, circuits, counts)| {
        let cells = headings.split(' ').zip(counts).filter(|&(_, count)| count > 0);
        json!({"symmetry": group, "circuits": circuits, "counts": cells.collect::<Value>()})
    });
    assert_eq!(found["tables"], json!(tables));
    let text = Desk::new().run("pseudotours 8 --symmetry direct --table").exits(0).stdout;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains(&format!("codes {headings} total")), "{text}");
    assert!(text.contains("4 circuits 0 18 16 65 36 2 7 20 24 2 41 12 43 63 19 368"), "{text}");
}

#[test]
fn a_path_starts_a1_b3_and_ends_c2_a1_or_f7_h8() {
    for entry in listed("") {
        let path = entry["path"].as_str().unwrap();
        let end = if items(&entry["circuits"]).len() == 4 { "c2 a1" } else { "f7 h8" };
        assert!(path.starts_with("a1 b3 ") && path.ends_with(end), "{path}");
        assert_eq!(entry["formula"].as_str().unwrap().len(), 17);
    }
}

#[test]
fn oblique_entries_of_6_x_6_and_10_x_10_are_single_tours() {
    let desk = Desk::new();
    let six = desk.json("pseudotours 6 --symmetry oblique --link");
    assert_eq!((&six["by_circuits"], &six["unlinkable"]), (&json!({"1": 5}), &json!(0)));
    let ten = desk.json("pseudotours 10 --symmetry oblique");
    assert_eq!(ten["by_circuits"], json!({"1": 415_902}));
}

#[test]
fn the_named_cases_have_their_linkings() {
    for (name, group, path, counts) in [
        ("vandermonde", "direct", "a1 b3 c1 a2 b4 d3 e5 c6 d8 b7 a5 c4 d2 b1 a3 c2", [20, 7, 4]),
        ("vandermonde", "oblique", "a1 b3 c1 a2 b4 d3 e5 c6 d8 b7 a5 c4 d2 b1 a3 c2", [20, 7, 4]),
        ("aladdin", "oblique", "a1 b3 a5 c4 b2 a4 c5 a6 b4 a2 c3 b1 a3 b5 d4 c2", [14, 5, 3]),
        ("dudeney", "oblique", "a1 b3 a5 c4 a3 b1 d2 e4 c3 a4 b2 d3 c1 a2 b4 c2", [26, 8, 3]),
        ("case-c", "oblique", "a1 b3 d2 e4 c5 a6 b8 d7 f6 g8 h6 f5 h4 g2 e1 c2", [66, 18, 3]),
    ] {
        let [entry] = &listed(&format!("--name {name} --symmetry {group} --link"))[..] else {
            panic!("{name} is not one entry");
        };
        assert_eq!((&entry["circuits"][0], tally(entry)), (&json!(path), counts), "{name}");
        let all = Desk::with_case(name, group).json("solve link p --all");
        assert_eq!((tally(&all), &all["status"]), (counts, &json!("feasible")), "{name}");
    }
}

#[test]
fn two_of_vandermondes_symmetric_polygons_are_hexagons() {
    let entries = listed("--name vandermonde --link");
    assert_eq!(entries.len(), 2);
    for entry in entries {
        let is_hexagon = |it: &&Value| it["sides"] == 6 && !items(&it["symmetries"]).is_empty();
        assert_eq!(items(&entry["classes"]).iter().filter(is_hexagon).count(), 2);
    }
}

#[test]
fn a_formula_decodes_either_way_round_to_every_entry_that_has_it() {
    let entries = listed(&format!("--formula {VANDERMONDE}"));
    assert_eq!(names(&entries).len(), 4);
    assert_eq!(
        listed(&format!("--formula {}", VANDERMONDE.chars().rev().collect::<String>())),
        entries
    );
    let all = listed("");
    for formula in all.iter().step_by(100).map(|entry| &entry["formula"]) {
        let sharing: Vec<_> = all.iter().filter(|it| it["formula"] == *formula).cloned().collect();
        assert_eq!(listed(&format!("--formula {}", formula.as_str().unwrap())), sharing);
    }
    let desk = Desk::new();
    for board in ["10", "6x8"] {
        for entry in items(&desk.json(&format!("pseudotours {board} --list --limit 3"))["list"]) {
            let formula = entry["formula"].as_str().unwrap();
            let decoded = desk.json(&format!("pseudotours {board} --formula {formula}"));
            assert!(items(&decoded["list"]).contains(entry), "{formula}");
        }
    }
}

#[test]
fn vandermondes_pairs_are_the_open_path_of_his_formula() {
    let entries = listed("--name vandermonde-pairs --link");
    assert_eq!(entries.len(), 2);
    for entry in entries {
        assert_eq!(entry["formula"], VANDERMONDE);
        assert_eq!(entry["path"], "a1 b3 c1 a2 b4 d3 e5 f3 e1 g2 h4 f5 e7 g8 h6 f7 h8");
        assert_eq!((items(&entry["circuits"]).len(), &tally(&entry)[..2]), (2, &[8, 2][..]));
    }
}

#[test]
fn eleven_formulae_have_a_closed_and_an_open_path_that_suit_both_groups() {
    let formulae = |circuits: u8| -> BTreeSet<String> {
        let entries = listed(&format!("--both-groups --circuits {circuits}"));
        entries.iter().map(|entry| entry["formula"].as_str().unwrap().into()).collect()
    };
    let both = &formulae(4) & &formulae(2);
    assert!(both.len() == 11 && both.contains(VANDERMONDE), "{both:?}");
}

#[test]
fn aladdins_is_the_only_connected_quarter_and_dudeneys_hangs_by_a_corner() {
    let connected = listed("--connected");
    assert_eq!((connected.len(), names(&connected)), (1, vec!["aladdin"]));
    assert!(names(&listed("--connected=corners")).contains(&"dudeney"));
}

#[test]
fn uncrossed_circuits_and_star_linkings() {
    let uncrossed = listed("--symmetry oblique --uncrossed");
    assert_eq!((uncrossed.len(), names(&uncrossed)), (3, vec!["case-c"]));
    let starred = listed("--symmetry oblique --polygon star --link");
    let (c, others): (Vec<_>, Vec<_>) = starred.iter().partition(|it| it["name"] == "case-c");
    let stars = items(&c[0]["classes"]).iter().filter(|class| class["figure"] == "star");
    assert_eq!(stars.count(), 2);
    assert_eq!((others.len(), &others[0]["self_crossings"]), (1, &json!(1)));
    assert_eq!(listed("--symmetry oblique --polygon star --self-crossings 1").len(), 1);
    assert_eq!(listed("--symmetry direct --polygon star").len(), 4);
}

#[test]
fn circle_linkings_need_12_x_12_and_are_not_symmetric() {
    assert_eq!(listed("--polygon circle").len(), 0);
    let found = Desk::new()
        .json("pseudotours 12 --symmetry oblique --polygon circle --limit 3 --list --link");
    assert_eq!((&found["entries"], &found["complete"]), (&json!(3), &json!(false)));
    for entry in items(&found["list"]) {
        let circles: Vec<_> =
            items(&entry["classes"]).iter().filter(|it| it["figure"] == "circle").collect();
        assert!(
            !circles.is_empty() && circles.iter().all(|it| items(&it["symmetries"]).is_empty())
        );
    }
}

#[test]
fn the_totals_are_sums_over_the_entries() {
    let found = Desk::new().json("pseudotours 8 --symmetry oblique --link --list");
    let tallies: Vec<[u64; 3]> = items(&found["list"]).iter().map(tally).collect();
    assert_eq!(tally(&found), [0, 1, 2].map(|at| tallies.iter().map(|it| it[at]).sum::<u64>()));
    let unlinkable = tallies.iter().filter(|it| it[0] == 0).count();
    assert_eq!(found["unlinkable"], unlinkable);
    assert_eq!(listed("--symmetry oblique --unlinkable").len(), unlinkable);
}

#[test]
fn the_totals_of_8_x_8_are_those_in_the_docs() {
    let found = Desk::new().json("pseudotours 8 --link");
    assert_eq!(tally(&found), [27_932, 7638, 1310]);
    assert_eq!((&found["tours"], &found["unlinkable"]), (&json!(7580), &json!(31)));
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let desk = Desk::new();
    let run = desk.run("pseudotours 14 --time-limit 0.2 --json").exits(3);
    assert_eq!(run.json()["complete"], false);
    desk.run("pseudotours 14 --time-limit 0").exits(3).says("stopped before the end: at least");
}

#[test]
fn questions_without_an_answer_are_refused() {
    let desk = Desk::new();
    desk.write("mask", "####\n#..#\n#..#\n####\n");
    for (arguments, cause) in [
        ("7", "not both even"),
        ("6x8 --symmetry oblique", "needs a square board"),
        ("mask", "without holes"),
        ("1000", "past the limit"),
        ("10 --name aladdin", "entry of 8 x 8"),
        ("8 --name aladdin --symmetry direct", "an oblique entry"),
        ("8 --formula 9478", "has 17 codes, and this has 4"),
        ("8 --formula 84783102656138749", "the corner's code, 9"),
        ("8 --formula 94783102656x38749", "\"x\" is no code"),
        ("8 --circuits 3", "1, 2 or 4"),
        ("8 -o mask", "must end in .html"),
    ] {
        desk.run(&format!("pseudotours {arguments}")).exits(2).says(cause);
    }
    assert_eq!(desk.json("pseudotours 8 --formula 94444444444444449")["entries"], 0);
}
