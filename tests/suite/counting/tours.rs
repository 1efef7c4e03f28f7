//! Lists and samples from a sweep.

use std::collections::BTreeMap;

use serde_json::json;
use tempfile::tempdir;

use crate::support::{destrier, project};

fn tours(line: &str) -> Vec<String> {
    let printed = destrier(&project(""), line).exits(0).stdout;
    printed.split("\n\n").map(|tour| tour.trim_end().to_owned()).collect()
}

/// Pearson's statistic, as so many standard deviations above its mean.
fn deviation(population: &[String], sample: &[String]) -> f64 {
    let mut times: BTreeMap<&String, f64> = population.iter().map(|tour| (tour, 0.0)).collect();
    for tour in sample {
        *times.get_mut(tour).expect("it is in the list") += 1.0;
    }
    let (expected, freedom) = (sample.len() as f64 / times.len() as f64, times.len() as f64 - 1.0);
    let statistic: f64 = times.values().map(|times| (times - expected).powi(2) / expected).sum();
    (statistic - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn samples_are_uniform() {
    for (which, population, draws) in [
        ("6", 9862, 60_000),
        ("6 --optimal turns", 18, 3000),
        ("6 --max-turns 33", 362, 10_000),
        ("4x5 --open", 82, 5000),
    ] {
        let all = tours(&format!("list {which}"));
        let sample = tours(&format!("sample {which} --count {draws} --seed 7"));
        assert_eq!((all.len(), sample.len()), (population, draws));
        assert!(deviation(&all, &sample).abs() < 4.0, "{which}: {}", deviation(&all, &sample));
    }
}

#[test]
fn a_seed_fixes_the_sample_and_the_checker_accepts_its_tours() {
    let folder = tempdir().unwrap();
    let line = "sample 3x200 --count 3 --seed 5";
    let sample = tours(&format!("{line} --threads 1"));
    assert_eq!(sample, tours(&format!("{line} --threads 3")));
    assert_ne!(sample, tours("sample 3x200 --count 3 --seed 6"));
    destrier(folder.path(), &format!("{line} -o drawn.txt")).exits(0);
    destrier(folder.path(), "audit drawn.txt --expect closed").exits(0);
    let none = destrier(folder.path(), "sample 4 --json").exits(0).says("no such tour").json();
    assert_eq!(json!([none["tours"], none["count"]]), json!([[], "0"]));
}

#[test]
fn a_list_says_whether_it_is_complete() {
    let folder = tempdir().unwrap();
    for (flags, listed, complete) in
        [("--limit 15", 15, false), ("--limit 16", 16, true), ("--distinct --limit 6", 6, true)]
    {
        let list = destrier(folder.path(), &format!("list 3x10 {flags} --json")).exits(0).json();
        assert_eq!(list["tours"].as_array().unwrap().len(), listed);
        let found = json!([list["listed"], list["complete"], list["certified"]]);
        assert_eq!(found, json!([listed, complete, false]));
    }
    destrier(folder.path(), "list 4 --two-factor --to grid").exits(2).says("separate circuits");
    let stopped = destrier(folder.path(), "list 3x60 --time-limit 0.3 --json").exits(3).json();
    assert_eq!(stopped["tours"].as_array().unwrap().len(), stopped["listed"]);
    assert_eq!(json!([stopped["complete"], stopped["stopped"]]), json!([false, "time"]));
}
