//! Counts and lists against an enumeration that shares no code with the product.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::solve::brute_force::{Case, Edge, Point, bend, crossings};
use crate::support::destrier;

const FOUR: &str = "#### #### #### ####";
const FIVE: &str = "##### ##### ##### ##### #####";
const RING: &str = "##### ##### ##.## ##### #####";
const NOTCHED: &str = ".#### ##### ##### ##### #####";
const SIX: &str = "###### ###### ###### ###### ###### ######";
const DIAMOND: &str = "..#.#.. .#.#.#. #.#.#.# .#.#.#. ..#.#..";

const CASES: &[Case] = &[
    Case { mask: "### #.# ###", leaper: (1, 2), flags: "" },
    Case { mask: "### #.# ###", leaper: (1, 2), flags: "--open" },
    Case { mask: "##", leaper: (0, 1), flags: "--open" },
    Case { mask: "## ##", leaper: (0, 1), flags: "" },
    Case { mask: "####### ####### #######", leaper: (1, 2), flags: "--open" },
    Case { mask: "#### #### ####", leaper: (1, 2), flags: "--open --symmetry half-turn" },
    Case { mask: "########## ########## ##########", leaper: (1, 2), flags: "" },
    Case { mask: "###### ###### ###### ######", leaper: (1, 2), flags: "--two-factor" },
    Case { mask: FIVE, leaper: (1, 2), flags: "--open --straight-depth 2" },
    Case { mask: RING, leaper: (1, 2), flags: "--two-factor" },
    Case { mask: RING, leaper: (1, 2), flags: "--two-factor --symmetry quarter-turn" },
    Case { mask: NOTCHED, leaper: (1, 2), flags: "" },
    Case { mask: NOTCHED, leaper: (0, 1), flags: "--two-factor" },
    Case { mask: RING, leaper: (0, 1), flags: "" },
    Case { mask: FOUR, leaper: (0, 1), flags: "--open" },
    Case { mask: FOUR, leaper: (0, 1), flags: "--two-factor" },
    Case { mask: SIX, leaper: (0, 1), flags: "--symmetry half-turn" },
    Case { mask: DIAMOND, leaper: (1, 1), flags: "--two-factor" },
    Case { mask: "#.#. .#.# #.#. .#.#", leaper: (1, 1), flags: "--open" },
    Case { mask: ".#.#.# #.#.#. .#.#.# #.#.#. .#.#.# #.#.#.", leaper: (1, 3), flags: "--open" },
];

type Tour = BTreeSet<Edge>;

fn image(tour: &[Edge], map: impl Fn(Point) -> Point) -> Tour {
    tour.iter().map(|&(a, b)| (map(a).min(map(b)), map(a).max(map(b)))).collect()
}

fn symmetry(name: &str, (width, height): Point, (x, y): Point) -> Point {
    let (back_x, back_y) = (width - 1 - x, height - 1 - y);
    match name {
        "identity" => (x, y),
        "flip-x" => (back_x, y),
        "flip-y" => (x, back_y),
        "half-turn" => (back_x, back_y),
        "quarter-turn" => (back_y, x),
        "three-quarter-turn" => (y, back_x),
        "transpose" => (y, x),
        _ => (back_y, back_x),
    }
}

fn listed_tours(list: &Value, (a, b): Point) -> Vec<Vec<Edge>> {
    let steps = [(a, b), (b, a), (b, -a), (a, -b)];
    let read = |tour: &Value| {
        let mut edges = Vec::new();
        for (y, row) in (0..).zip(tour["codes"].as_array().unwrap().iter().rev()) {
            for (x, word) in (0..).zip(row.as_str().unwrap().split(' ')) {
                let moves = word.chars().filter_map(|code| steps.get(code.to_digit(8)? as usize));
                edges.extend(moves.map(|(dx, dy)| ((x, y), (x + dx, y + dy))));
            }
        }
        edges
    };
    list["tours"].as_array().unwrap().iter().map(read).collect()
}

fn tally(values: impl Iterator<Item = usize>) -> Value {
    let mut times = BTreeMap::<usize, usize>::new();
    values.for_each(|value| *times.entry(value).or_default() += 1);
    times.iter().map(|(value, times)| (value.to_string(), times.to_string())).collect()
}

/// Asserts that these are the tours that `flags` select on the board in the file `mask`. Returns
/// how many symmetries were used.
pub fn expect_tours(
    folder: &Path,
    case: &Case,
    flags: &str,
    tours: &[&Vec<Edge>],
    by: &str,
) -> usize {
    let ((a, b), cells) = (case.leaper, case.cells());
    let which = format!("mask --leaper {a},{b} {flags} --threads 1 --json");
    let context = format!("{which} by {by} on {}", case.mask);
    let answer = |command: &str| destrier(folder, &format!("{command} {which}")).exits(0).json();
    let value = |tour: &[Edge]| match by {
        "turns" => cells.iter().filter(|&&cell| bend(cell, tour) == Some(true)).count(),
        _ => crossings(tour),
    };

    let count = answer(&format!("count --by {by} --cross-check"));
    assert_eq!(count["by"], tally(tours.iter().map(|tour| value(tour))), "{context}");
    let group = count["unchanged"].as_object().unwrap();
    let moved = |tour: &[Edge], name: &str| image(tour, |cell| symmetry(name, case.size(), cell));
    for (name, unchanged) in group {
        let kept = tours.iter().filter(|tour| moved(tour, name) == moved(tour, "identity"));
        assert_eq!(*unchanged, kept.count().to_string(), "{name}, {context}");
    }
    let class = |tour: &[Edge]| group.keys().map(|name| moved(tour, name)).min().unwrap();
    let classes: BTreeMap<Tour, usize> = tours.iter().map(|it| (class(it), value(it))).collect();
    assert_eq!(count["distinct_by"], tally(classes.values().copied()), "{context}");

    let listed = listed_tours(&answer("list --distinct"), case.leaper);
    let mut listed: Vec<Tour> = listed.iter().map(|tour| class(tour)).collect();
    listed.sort();
    assert!(listed.iter().eq(classes.keys()), "{context}");

    let is_most = tours.len() % 4 == 2;
    let best = if is_most { classes.values().max() } else { classes.values().min() };
    let scratch = tempfile::tempdir_in(folder).unwrap();
    let most = if is_most { "--most" } else { "" };
    let list = answer(&format!("list --optimal {by} {most} -o {}", scratch.path().display()));
    let wanted = tours.iter().filter(|tour| Some(&value(tour)) == best).count();
    assert_eq!(json!([list["listed"], list["certified"]]), json!([wanted, true]), "{context}");
    group.len()
}

#[test]
fn counts_and_lists_agree_with_enumeration() {
    let (folder, mut groups) = (tempdir().unwrap(), Vec::new());
    for case in CASES {
        std::fs::write(folder.path().join("mask"), case.mask.replace(' ', "\n")).unwrap();
        let tours = case.tours();
        let tours: Vec<_> = tours.iter().collect();
        expect_tours(folder.path(), case, case.flags, &tours, "crossings");
        groups.push(expect_tours(folder.path(), case, case.flags, &tours, "turns"));
    }
    assert_eq!(groups, [8, 8, 4, 8, 4, 4, 4, 4, 8, 8, 8, 2, 2, 8, 8, 8, 8, 4, 4, 4]);
}
