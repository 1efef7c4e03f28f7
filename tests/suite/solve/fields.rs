//! The search by field, on one machine and as jobs. The values are those of `proofs/`, which were
//! found on the whole board.

use std::fs;
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{destrier, project};

fn claims(folder: &Path) -> Value {
    let text = fs::read(folder.join("certificate.json")).unwrap();
    serde_json::from_slice::<Value>(&text).unwrap()["claims"].take()
}

#[test]
fn a_large_board_is_solved_by_field_and_its_certificate_stands_alone() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    let found = run("solve turns 62 --two-factor --from-scratch --json -o out").exits(0).json();
    assert_eq!(
        json!([found["value"], found["bound"], found["certified"]]),
        json!([474, 474, true])
    );
    assert_eq!(found["restricted"], false);
    assert_eq!(claims(&folder.path().join("out"))[1]["kind"], "by-field");
    run("check out").exits(0).says("2-factor of the 62 x 62 board is 474");
}

#[test]
fn a_tour_is_proved_best_by_field_with_cuts() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("solve turns 54 --from-scratch -o out").exits(0).says("optimal, 412 turns, verified");
    // Some 2-factors have 411 turns, so the proof needs cuts, and they must name the right atoms.
    let files = fs::read_dir(folder.path().join("out")).unwrap().flatten();
    let unpacked = files.map(|file| GzDecoder::new(fs::File::open(file.path()).unwrap()));
    let mut texts = unpacked.filter_map(|file| std::io::read_to_string(file).ok());
    assert!(texts.any(|text| text.contains(" 0 cut ")));
    run("check out").exits(0).says("tour of the 54 x 54 board is 412");
}

#[test]
fn fields_are_jobs_that_merge_into_one_bound() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("solve turns 40 --two-factor --save-instance board.json").exits(0);
    // The least is 299, so the argument reaches one turn below it only on a larger board.
    let jobs = run("split board.json --at-most 297 --json").exits(0).json()["jobs"].take();
    assert_eq!(jobs, 18);
    run("merge jobs").exits(3).says("missing jobs: 0-17");
    for job in 0..18 {
        run(&format!("work jobs/job-{job:04}.json")).exits(0).says("refuted");
    }
    run("merge jobs").exits(0).says("at least 298 turns");
    // A result for one field cannot stand in for another.
    let path = |job: usize| folder.path().join(format!("jobs/job-{job:04}.result/result.json"));
    let read = |job| serde_json::from_slice::<Value>(&fs::read(path(job)).unwrap()).unwrap();
    let mut forged = read(3);
    forged["case"] = read(2)["case"].take();
    fs::write(path(3), forged.to_string()).unwrap();
    run("merge jobs -o forged").exits(1).says("has no case");
}

#[test]
fn a_saved_job_for_a_field_finds_the_tour_that_beats_its_bound() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    for file in fs::read_dir(project("tests/samples/jobs-by-field")).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    run("work job-0004.json").exits(0).says("found a better solution");
    run("merge .").exits(0).says("42 x 42 board with 314 turns");
}

#[test]
fn a_problem_with_a_condition_is_not_split_by_field() {
    let folder = tempdir().unwrap();
    let run = |line: &str| destrier(folder.path(), line);
    run("solve turns 300 --forbid c3-d5 --time-limit 5").exits(2).says("256 x 256");
    run("solve turns 40 --straight-depth 4 --save-instance board.json").exits(0);
    run("split board.json --at-most 293 --jobs 1").exits(0).says("1 cubes");
}

#[test]
fn the_built_in_weights_prove_their_own_bound() {
    destrier(&project(""), "check proofs/fields").exits(0).says("n >= 38").says("8n - 22");
}
