//! `convert`, and witnesses saved by `audit -o`.

use std::fs;

use super::walk::assorted;
use super::{CIRCUITS, GRID, OPEN, SQUARES, only, piped};
use crate::support::destrier;

fn converted(text: &str, to: &str) -> String {
    piped(&format!("convert - --to {to}"), text).exits(0).stdout
}

#[test]
fn every_notation_round_trips() {
    for walk in assorted() {
        let (grid, original) = (walk.grid(), only(&walk.grid()));
        let tsplib = walk.is_closed().then_some("tsplib");
        for to in
            ["grid", "algebraic", "json", "codes", "coordinates", "edges"].into_iter().chain(tsplib)
        {
            let text = converted(&grid, to);
            let back = only(&text);
            assert_eq!((back.valid, &back.hash), (true, &original.hash), "{text}");
            assert_eq!(converted(&text, "codes"), converted(&grid, "codes"), "{text}");
        }
    }
}

#[test]
fn the_start_and_the_direction_are_kept() {
    assert_eq!(converted(GRID, "algebraic").trim(), SQUARES);
    assert_eq!(converted(SQUARES, "grid"), GRID);
    assert_eq!(converted(&converted(GRID, "tsplib"), "grid"), GRID);
}

#[test]
fn circuits_holes_and_several_tours_survive() {
    for to in ["algebraic", "json", "codes", "coordinates", "edges"] {
        assert_eq!(only(&converted(CIRCUITS, to)).hash, only(CIRCUITS).hash);
    }
    let ring = "1 4 7\n6 . 2\n3 8 5\n";
    for to in ["grid", "json", "codes"] {
        assert_eq!(only(&converted(ring, to)).hash, only(ring).hash);
    }
    piped("convert - --to algebraic", ring).exits(0).says("--board MASK");
    for to in ["grid", "algebraic", "json", "codes", "coordinates", "edges"] {
        let both = destrier::audit(&converted(&format!("{GRID}\n{OPEN}"), to)).unwrap();
        let hashes: Vec<_> = both.into_iter().map(|audit| audit.hash).collect();
        assert_eq!(hashes, [only(GRID).hash, only(OPEN).hash], "{to}");
    }
}

#[test]
fn a_notation_that_cannot_hold_the_moves_is_refused_before_any_output() {
    let refusals = [
        (CIRCUITS.into(), "grid", "4 separate circuits"),
        (CIRCUITS.into(), "tsplib", "4 separate circuits"),
        (format!("{GRID}\n{OPEN}"), "tsplib", "cannot hold an open one"),
        ("1 4 7\n6 . 2\n3 8 5".into(), "tsplib", "cannot hold holes"),
        (SQUARES.replace("a1 b3", "b3 a1"), "json", "c2 to b3 is a jump"),
    ];
    for (text, to, cause) in refusals {
        assert_eq!(piped(&format!("convert - --to {to}"), text).exits(2).says(cause).stdout, "");
    }
}

#[test]
fn an_exported_witness_is_verified_and_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    fs::write(folder.path().join("tour"), GRID).unwrap();
    run("audit tour --turns 27 -o saved").exits(1);
    assert!(!folder.path().join("saved").exists());
    run("audit tour --crossings 49 -o saved").exits(0);
    run("check saved").exits(0).says("28").says("49");
    assert_eq!(run("audit saved --json").exits(0).json()["hash"], only(GRID).hash.unwrap());
    let certificate = folder.path().join("saved/certificate.json");
    let text = fs::read_to_string(&certificate).unwrap();
    fs::write(&certificate, text.replace(": 49", ": 48")).unwrap();
    run("audit saved").exits(1).says("48 crossings");
    run("audit tour -o .").exits(2).says("other files");
}

#[test]
fn a_worse_witness_does_not_replace_a_better_one() {
    let folder = tempfile::tempdir().unwrap();
    let grids = (1..).map(|seed| super::walk::Walk::random((5, 5), (1, 2), seed).grid());
    let mut grids: Vec<String> = grids.take(12).collect();
    grids.sort_by_key(|grid| only(grid).turns);
    let (best, worst) = (&grids[0], &grids[11]);
    assert!(only(best).turns < only(worst).turns);
    for grid in [worst, best, worst] {
        fs::write(folder.path().join("tour"), grid).unwrap();
        destrier(folder.path(), "audit tour -o saved").exits(0);
    }
    let saved = destrier(folder.path(), "audit saved --json").exits(0).json();
    assert_eq!(saved["turns"], only(best).turns.unwrap());
}

#[test]
fn small_boards_of_other_pieces_read_back() {
    // The last is a 2-factor whose two cycles lie one above the other.
    let two_factor = "a1 b1 b2 a2 a1\na3 b3 b4 a4 a3";
    for (squares, shape) in
        [("a1 a2 a3 b3 b2 b1", "closed"), ("a1 b1 c1 d1", "open"), (two_factor, "two-factor")]
    {
        let hash = |text: &str, flags: &str| {
            piped(&format!("audit - --json {flags}"), text).json()["hash"].clone()
        };
        let wanted = hash(squares, &format!("--leaper 0,1 --expect {shape}"));
        assert!(wanted.is_string());
        for to in ["algebraic", "codes", "coordinates", "edges"] {
            let text = piped(&format!("convert - --leaper 0,1 --to {to}"), squares).exits(0).stdout;
            assert_eq!(hash(&text, ""), wanted, "{text}");
        }
    }
}
