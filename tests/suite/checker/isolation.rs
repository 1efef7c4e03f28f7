//! The checker shares no code with the rest of the product.
//!
//! `destrier-check` compiles `src/checker/` as a crate of its own, so the compiler already refuses
//! any `crate::` path that leaves it. These tests cover what the compiler would allow.

use std::collections::{BTreeMap, BTreeSet};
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
    for folder in ["board", "engine/model", "engine/solvers"] {
        let files = sources(project("src").join(folder));
        assert!(!files.is_empty(), "{folder}");
        for (path, code) in files {
            assert!(
                !code.contains("checker::") && !code.contains("::checker"),
                "{}",
                path.display()
            );
        }
    }
}

/// The parts of the checker. Each may use only itself and those before it.
const PARTS: [&str; 13] = [
    "quote", "fault", "watch", "geometry", "kernel", "syntax", "wording", "problems", "claims",
    "theorems", "audit", "dispatch", "report",
];

/// The paths that a text names below `crate::checker`, with `a::{b, c}` as `a::b` and `a::c`.
fn imports(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for rest in code.split("crate::checker::").skip(1) {
        let end = rest.find(|it: char| !it.is_alphanumeric() && !"_:".contains(it)).unwrap();
        match rest[end..].strip_prefix('{') {
            None => paths.push(rest[..end].to_owned()),
            Some(list) => {
                let list = &list[..list.find('}').unwrap()];
                assert!(!list.contains('{'), "a nested import: {list}");
                let names = list.split(',').filter_map(|it| it.split_whitespace().next());
                paths.extend(names.map(|name| format!("{}{name}", &rest[..end])));
            }
        }
    }
    paths
}

#[test]
fn the_checker_is_in_layers_and_no_files_import_each_other_in_a_circle() {
    let root = project("src/checker");
    let module = |path: &PathBuf| -> Vec<String> {
        let path = path.strip_prefix(&root).unwrap().with_extension("");
        path.iter().map(|it| it.to_str().unwrap().to_owned()).filter(|it| it != "mod").collect()
    };
    let files: BTreeMap<_, _> =
        sources(root.clone()).into_iter().map(|(path, code)| (module(&path), code)).collect();
    let level = |module: &[String]| {
        module
            .first()
            .map_or(PARTS.len(), |part| PARTS.iter().position(|it| it == part).expect(part))
    };
    let mut uses = BTreeMap::new();
    for (file, code) in &files {
        let code = code.split("#[cfg(test)]").next().unwrap();
        assert!(
            !code.contains("super::") && !code.contains("self::"),
            "{file:?} has a relative path"
        );
        let mut needed = BTreeSet::new();
        for path in imports(code) {
            let mut path: Vec<String> = path.split("::").map(str::to_owned).collect();
            while !files.contains_key(&path) {
                path.pop();
            }
            assert!(level(&path) <= level(file), "{file:?} uses {path:?}, which is above it");
            needed.insert(path);
        }
        needed.remove(file);
        uses.insert(file.clone(), needed);
    }
    assert!(uses.values().map(BTreeSet::len).sum::<usize>() > 200);
    // Take away files that use none of the rest. Only a circle can stop this.
    while let Some(file) =
        uses.keys().find(|&file| uses[file].iter().all(|it| !uses.contains_key(it)))
    {
        uses.remove(&file.clone());
    }
    assert!(uses.is_empty(), "a circle is among {:?}", uses.keys());
}
