//! Runs every case in `tests/forgeries`, whose README describes the files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use destrier::Report;
use serde::Deserialize;
use serde_json::Value;

use super::judge_text;
use crate::support::project;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    verdict: String,
    #[serde(default)]
    statements: Vec<String>,
    reason: Option<String>,
    twin: Option<String>,
    from: Option<PathBuf>,
    #[serde(default)]
    patch: Vec<Operation>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Operation {
    Replace { path: String, value: Value },
    Remove { path: String },
}

fn read<T: serde::de::DeserializeOwned>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn folders(parent: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(parent).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir()).collect()
}

fn check(topic: &Path, case: &Case) -> Report {
    let Some(from) = &case.from else { return destrier::check(&[topic.join(&case.name)]) };
    let mut certificate: Value = read(&topic.join(from).join("certificate.json"));
    for operation in &case.patch {
        match operation {
            Operation::Replace { path, value } => {
                *certificate.pointer_mut(path).unwrap() = value.clone();
            }
            Operation::Remove { path } => {
                let (list, index) = path.rsplit_once('/').unwrap();
                let list = certificate.pointer_mut(list).unwrap().as_array_mut().unwrap();
                list.remove(index.parse().unwrap());
            }
        }
    }
    judge_text(&certificate.to_string(), &[]).0
}

#[test]
fn every_forgery_is_refused_for_its_reason_and_every_twin_is_accepted() {
    let mut refused = 0;
    for topic in folders(&project("tests/forgeries")) {
        let cases: Vec<Case> = read(&topic.join("expected.json"));
        let listed = cases.iter().filter(|it| it.from.is_none()).map(|it| topic.join(&it.name));
        assert_eq!(listed.collect::<BTreeSet<_>>(), folders(&topic));
        for case in &cases {
            let report = check(&topic, case);
            let context = format!("{}: {report}", topic.join(&case.name).display());
            let verdict = ["accepted", "rejected", "unreadable", "undecided"]
                [usize::from(report.exit_code())];
            assert_eq!(verdict, case.verdict, "{context}");
            let texts: Vec<String> = report.statements.iter().map(|it| it.text.clone()).collect();
            assert_eq!(texts, case.statements, "{context}");
            if verdict != "accepted" {
                // The path comes first, and a folder is named after its reason.
                let fault = report.faults[0].to_string();
                let (_, said) = fault.split_once("certificate.json").unwrap();
                assert!(said.contains(case.reason.as_ref().unwrap()), "{context}");
                let twin = cases.iter().find(|it| Some(&it.name) == case.twin.as_ref());
                assert_eq!(twin.unwrap().verdict, "accepted", "{context}");
                refused += 1;
            }
        }
    }
    assert!(refused >= 300, "only {refused} forgeries were found");
}
