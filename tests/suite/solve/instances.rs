use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::support::{destrier, project};

#[test]
fn the_small_instances_meet_their_expected_answers() {
    let report = destrier(&project(""), "run instances/small instances/turns/10.json --json")
        .exits(0)
        .json();
    let results = report["results"].as_array().unwrap();
    assert!(results.len() >= 6);
    assert!(results.iter().all(|result| result["met"] == true && result["certified"] == true));
}

#[test]
fn version_1_files_still_run() {
    destrier(&project("tests/samples"), "run instance-v1")
        .exits(0)
        .says("32 turns, verified; as expected");
    destrier(&project("tests/samples"), "run recipe-v1")
        .exits(0)
        .says("45 turns, verified; as expected");
    destrier(&project("tests/samples"), "check recipe-v1").exits(3).says("proves nothing");
}

#[test]
fn a_saved_instance_runs_and_a_wrong_expectation_fails() {
    let folder = tempdir().unwrap();
    let saved =
        destrier(folder.path(), "solve turns 6 --symmetry half-turn --save-instance six.json")
            .exits(0);
    assert_eq!(saved.stdout, "");
    destrier(folder.path(), "run six.json -o out").exits(0).says("optimal (restricted), 32 turns");
    destrier(folder.path(), "check out/six").exits(0).says("half-turn");
    let path = folder.path().join("six.json");
    let mut instance: serde_json::Value =
        serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    instance["expected"] = json!({"value": 31});
    fs::write(&path, instance.to_string()).unwrap();
    destrier(folder.path(), "run six.json").exits(1).says("value is 32, not 31");
}

#[test]
fn a_recipe_is_not_trusted() {
    let folder = tempdir().unwrap();
    let genuine = fs::read_to_string(project("tests/samples/recipe-v1/recipe.json")).unwrap();
    let path = folder.path().join("recipe.json");
    fs::write(&path, genuine.replace("\"bound\": 45", "\"bound\": 46")).unwrap();
    destrier(folder.path(), "run recipe.json").exits(1).says("a solution beats the recipe's bound");
    fs::write(&path, genuine.replacen("\"cut ", "\"cut 9,9 ", 1)).unwrap();
    destrier(folder.path(), "run recipe.json").exits(2).says("cut 1 of the recipe");
}

#[test]
fn bad_instances_name_their_cause_and_place() {
    let folder = tempdir().unwrap();
    let genuine = fs::read_to_string(project("tests/samples/instance-v1/instance.json")).unwrap();
    for (text, cause) in [
        (genuine.replace("\"version\": 1", "\"version\": 2"), "upgrade destrier"),
        (genuine.replace("destrier-instance", "other"), "\"format\" is not"),
        (genuine.replace("\"leaper\"", "\"leeper\""), "unknown field `leeper`"),
        (genuine.replace("\"leaper\"", "\"leeper\""), "at line "),
        (genuine.replace("\"width\":6", "\"width\":0"), "has no cells"),
        (genuine[..60].into(), "EOF"),
        ("[".repeat(100_000), "JSON"),
        (String::new(), "empty"),
    ] {
        fs::write(folder.path().join("bad.json"), text).unwrap();
        destrier(folder.path(), "run bad.json").exits(2).says(cause).says("bad.json");
    }
    destrier(folder.path(), "run missing.json").exits(2).says("missing.json");
}
