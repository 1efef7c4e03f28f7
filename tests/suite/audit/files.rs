//! Which file a command reads, and what it does to the file that it writes.

use std::fs;

use crate::support::destrier;

#[test]
fn converting_in_place_keeps_the_tour_and_says_what_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| destrier(folder.path(), line).exits(0);
    let titled = format!("Found on Tuesday\n{}", run("tour 8").stdout);
    fs::write(folder.path().join("tour.txt"), titled).unwrap();
    let hash = run("audit tour.txt --json").json()["hash"].clone();
    assert_eq!(run("convert tour.txt --to algebraic -o copy.txt").stderr, "");
    run("convert tour.txt --to algebraic -o ./tour.txt").says("any title or notes are dropped");
    let audit = run("audit tour.txt --json").json();
    assert_eq!((&audit["hash"], &audit["notation"]), (&hash, &"algebraic".into()));
}

#[test]
fn the_one_certificate_below_a_folder_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| destrier(folder.path(), line);
    run("tour 8 -o tour.txt").exits(0);
    run("audit tour.txt -o out/first").exits(0);
    run("audit out").exits(0).says("a closed tour of the knight on 8 x 8");
    run("draw out -o tour.svg").exits(0).says("Closed tour of the knight on 8 x 8");
    assert_eq!(run("convert out").exits(0).stdout, run("convert out/first").stdout);
    run("audit tour.txt -o out/second").exits(0);
    run("audit out").exits(2).says("holds several certificates");
}
