//! `split`, `run` and `export`.

use std::fs;

use tempfile::tempdir;

use crate::support::destrier;

#[test]
fn split_warns_when_the_tour_to_beat_may_be_poor() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve turns 12 --save-instance 12.json").exits(0);
    fs::create_dir_all(folder.path().join("jobs/.destrier-killed")).unwrap();
    destrier(folder.path(), "split 12.json --jobs 2 --time-limit 0")
        .exits(0)
        .says("warning: the time limit ended");
    assert!(!folder.path().join("jobs/.destrier-killed").exists());
}

#[test]
fn a_split_at_a_limit_leaves_no_folder() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve turns 40 --save-instance 40.json").exits(0);
    destrier(folder.path(), "split 40.json --memory-limit 1M").exits(3).says("memory limit");
    assert!(!folder.path().join("jobs").exists());
}

#[test]
fn a_batch_ends_at_the_memory_limit_and_goes_on_after_a_time_limit() {
    let folder = tempdir().unwrap();
    for name in ["a", "b"] {
        destrier(folder.path(), &format!("solve turns 60 --save-instance all/{name}.json"))
            .exits(0);
    }
    let results = |limit| {
        let printed = destrier(folder.path(), &format!("run all --json {limit}")).exits(3).json();
        printed["results"].as_array().unwrap().len()
    };
    assert_eq!(results("--time-limit 0.2"), 2);
    assert!(results("--memory-limit 1M") < 2);
}

#[test]
fn only_roundingsat_gets_the_long_opb_header() {
    let folder = tempdir().unwrap();
    destrier(folder.path(), "solve turns 5x6 --save-instance i.json").exits(0);
    let plain = destrier(folder.path(), "export i.json --format opb").exits(0).stdout;
    let long = destrier(folder.path(), "export i.json --format opb --roundingsat").exits(0).stdout;
    let ((header, body), (long_header, long_body)) =
        (plain.split_once('\n').unwrap(), long.split_once('\n').unwrap());
    let equations = body.lines().filter(|line| line.contains(" = ")).count();
    assert!(long_header.starts_with(&format!("{header} #equal= {equations} intsize= ")));
    assert_eq!(body, long_body);
}
