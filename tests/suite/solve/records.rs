//! A search starts from the built-in records, unless it is told not to.

use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::destrier;

#[test]
fn a_short_run_has_the_record_and_a_certificate_that_proves_it() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    let known = run("records 256 --quick --json").exits(0).json();
    let found = run("solve turns 256 --time-limit 4 --threads 1 --json -o out").json();
    assert!(found["value"].as_i64().unwrap() <= known["upper"].as_i64().unwrap());
    assert!(found["bound"].as_i64().unwrap() >= 8 * 256 - 22);
    assert_eq!(found["certified"], true);
    let checked = run("check out").exits(0).stdout;
    for statement in found["statements"].as_array().unwrap() {
        assert!(checked.contains(statement["text"].as_str().unwrap()), "{checked}");
    }
    // The theorem in the folder does not make it another problem's.
    run("solve turns 256 --from-scratch --time-limit 0 -o out").exits(3);
}

#[test]
fn the_key_tour_is_what_convert_writes() {
    let folder = tempdir().unwrap();
    for (line, key) in
        [("turns 6", "tour"), ("crossings 3x4 --open", "tour"), ("tour 6", "tour_json")]
    {
        let found = destrier(folder.path(), &format!("solve {line} --json -o out")).exits(0).json();
        let written = destrier(folder.path(), "convert out --to json").exits(0).json();
        assert_eq!(found[key], written, "{line}");
        fs::remove_dir_all(folder.path().join("out")).unwrap();
    }
    assert_eq!(destrier(folder.path(), "solve turns 5 --json").json()["tour"], Value::Null);
}
