//! The lower bounds on crossings: the argument of `models/tiles.md`, and the commands that use it.

mod argument;
#[cfg(feature = "solvers")]
mod one_board;

use std::fs;

use tempfile::tempdir;

use crate::support::{destrier, project};

#[test]
fn the_stored_bounds_are_found_again() {
    let folder = tempdir().unwrap();
    for (slope, name, words) in [(4, "4n-2", "4n - 2"), (5, "5n", "5n + 1")] {
        destrier(folder.path(), &format!("solve crossing-bound --slope {slope} -o {name}"))
            .exits(0)
            .says(&format!("has at least {words} crossings."));
        let [found, stored] = [folder.path(), &project("proofs/bounds")]
            .map(|it| fs::read_to_string(it.join(name).join("certificate.json")).unwrap());
        assert_eq!(found, stored.replace('\r', ""));
    }
    destrier(folder.path(), "solve crossing-bound --slope 6").exits(2);
    destrier(folder.path(), "solve crossing-bound --time-limit 0").exits(3);
}

#[test]
fn the_instances_meet_their_expectations() {
    destrier(&project(""), "run instances/bounds/4n-2.json instances/bounds/5n.json").exits(0);
}
