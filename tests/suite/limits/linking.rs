//! Lists of linkings that are too long for one certificate, or for the time allowed.

use std::fmt::Write;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::destrier;

/// A folder whose file `p` fills each 4 x 4 block of a board with four circuits.
fn with_blocks(columns: usize, rows: usize) -> TempDir {
    let circuits = [
        [(0, 0), (1, 2), (3, 3), (2, 1)],
        [(3, 0), (2, 2), (0, 3), (1, 1)],
        [(1, 0), (0, 2), (2, 3), (3, 1)],
        [(2, 0), (0, 1), (1, 3), (3, 2)],
    ];
    let mut text = String::new();
    for block in 0..columns * rows {
        for circuit in circuits {
            for (x, y) in circuit {
                write!(text, "({},{}) ", x + block / rows * 4, y + block % rows * 4).unwrap();
            }
            text.push('\n');
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p"), text).unwrap();
    folder
}

fn claims_in(folder: &Path) -> u64 {
    let text = std::fs::read_to_string(folder.join("certificate.json")).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["claims"].as_array().unwrap().len() as u64
}

#[test]
fn a_stopped_list_says_how_many_classes_it_saved() {
    let folder = with_blocks(2, 2);
    let line = "solve link p --all --time-limit 1 -o out --json";
    let list = destrier(folder.path(), line).exits(3).json();
    assert_eq!((&list["stopped"], &list["complete"]), (&"time".into(), &false.into()));
    // However slow the machine, 65,536 squares' worth are saved.
    let saved = list["distinct"].as_u64().unwrap().min(1024);
    assert_eq!(list["saved"], saved);
    assert_eq!(claims_in(&folder.path().join("out/all")), saved);
    destrier(folder.path(), "check out/all").exits(0);
}

#[test]
fn a_list_saved_twice_holds_each_class_once() {
    let folder = tempfile::tempdir().unwrap();
    let circuits = destrier(folder.path(), "pseudotours 8 --name dudeney --to algebraic").stdout;
    std::fs::write(folder.path().join("p"), circuits).unwrap();
    for _ in 0..2 {
        let list = destrier(folder.path(), "solve link p --all -o out --json").exits(0).json();
        assert_eq!(list["saved"], 8);
        assert_eq!(claims_in(&folder.path().join("out/all")), 8);
    }
}

#[test]
fn a_list_that_the_direct_search_cannot_begin_has_the_solvers_linking() {
    let folder = with_blocks(4, 4);
    let list = destrier(folder.path(), "solve link p --all --time-limit 4 --json").exits(3).json();
    assert_eq!((&list["status"], &list["raw"]), (&"feasible".into(), &1.into()));
    assert_eq!(list["classes"][0]["polygons"][0], list["polygon"]);
}
