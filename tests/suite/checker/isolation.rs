//! The checker shares no code with the rest of the product.
//!
//! `destrier-check` compiles `src/checker/` as a crate of its own, so the compiler already refuses
//! any `crate::` path that leaves it. These tests cover what the compiler would allow.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crate::support::project;

/// Each Rust file under a path, with its code less its comment lines.
fn sources(path: PathBuf) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|it| sources(it.unwrap().path())).collect();
    }
    let text = fs::read_to_string(&path).unwrap_or_default();
    let code: Vec<&str> = text.lines().filter(|it| !it.trim_start().starts_with("//")).collect();
    path.extension()
        .filter(|it| *it == "rs")
        .map(|_| (path.clone(), code.join("\n")))
        .into_iter()
        .collect()
}

fn words(code: &str) -> BTreeSet<&str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').collect()
}

#[test]
fn the_checker_uses_three_crates_and_no_floats_or_unsafe() {
    let manifest = fs::read_to_string(project("Cargo.toml")).unwrap();
    let dependencies =
        manifest.split("[dependencies]").nth(1).unwrap().split("\n[").next().unwrap();
    let mut crates: BTreeSet<String> = dependencies
        .lines()
        .filter_map(|it| Some(it.split_once(" = ")?.0.replace('-', "_")))
        .collect();
    assert!(["serde", "serde_json", "sha2"].iter().all(|it| crates.remove(*it)));
    crates.insert("destrier".to_owned());

    let mut files = sources(project("src/checker"));
    assert!(files.len() > 20);
    for (path, code) in &files {
        assert!(!code.contains("#[path"), "{} borrows a file", path.display());
        assert_eq!(
            code.matches("crate::").count(),
            code.matches("crate::checker::").count(),
            "{}",
            path.display()
        );
    }
    files.extend(sources(project("src/bin/destrier-check.rs")));
    for (path, code) in &files {
        let words = words(code);
        for word in ["f32", "f64", "as_f64", "unsafe", "extern", "include"] {
            assert!(!words.contains(word), "{} uses {word}", path.display());
        }
        for name in &crates {
            let used = code.contains(&format!("{name}::")) || code.contains(&format!("use {name}"));
            assert!(!used, "{} uses the crate {name}", path.display());
        }
    }
}

#[test]
fn no_builder_uses_the_checker() {
    for folder in ["board", "model", "problems", "solvers", "certificate"] {
        for (path, code) in sources(project("src").join(folder)) {
            assert!(
                !code.contains("checker::") && !code.contains("::checker"),
                "{}",
                path.display()
            );
        }
    }
}
