//! Lists that the checker certifies complete.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::support::destrier;

#[test]
fn the_best_tours_of_the_chessboard_are_certified() {
    let folder = tempdir().unwrap();
    let line = "list 8 --max-turns 45 --distinct -o best --json";
    let list = destrier(folder.path(), line).exits(0).json();
    let found = json!([list["listed"], list["count"], list["complete"], list["certified"]]);
    assert_eq!(found, json!([14, "112", true, true]));
    destrier(folder.path(), "check best")
        .exits(0)
        .says("8 x 8 board is 45, and there are exactly 112 such sets of moves with that value, in 14 classes");
    destrier(folder.path(), "audit best --expect closed --turns 45").exits(0);
    let sample =
        destrier(folder.path(), "sample 8 --optimal turns --count 9 --json").exits(0).json();
    assert_eq!(json!([sample["sampled"], sample["count"]]), json!([9, "112"]));
}

#[test]
fn a_folder_never_pairs_a_list_with_another_certificate() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "list 3x10 -o out").exits(0).says("exactly 16");
    let saved = || fs::read_to_string(folder.path().join("out/tours.txt")).unwrap();
    let before = saved();
    for other in ["3x12", "3x12 --no-proof", "3x10 --limit 2"] {
        destrier(folder.path(), &format!("list {other} -o out")).exits(2).says("another folder");
        assert_eq!(saved(), before);
    }
    destrier(folder.path(), "list 3x10 --distinct -o out").exits(0).says("exactly 16");
}

#[test]
fn the_solver_lists_a_few_tours_of_a_wide_board_or_proves_that_there_are_none() {
    let folder = tempdir().unwrap();
    for (which, listed, is_proved) in
        [("10 --limit 3", 3, false), ("10 --max-turns 50", 0, true), ("9 -o none", 0, true)]
    {
        let list = destrier(folder.path(), &format!("list {which} --json")).exits(0).json();
        let found = json!([list["listed"], list["complete"], list["certified"]]);
        assert_eq!(found, json!([listed, is_proved, is_proved]), "{which}");
    }
}
