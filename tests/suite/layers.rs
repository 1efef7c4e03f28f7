//! The folders of `src/` import only downwards, as ARCHITECTURE.md draws them.

use std::fs;

use crate::support::project;

/// From the top down. Any of them may call the checker, whose own isolation has its own test.
const LAYERS: [&str; 8] = ["cli", "api", "run", "topics", "render", "notation", "engine", "board"];
/// A subject may build on those after it.
const TOPICS: [&str; 9] =
    ["counting", "walks", "folds", "families", "fields", "bounds", "linking", "tours", "tiles"];

/// The paths that a file names in the crate, with `super` resolved and `use` groups opened.
fn paths_in(module: &[&str], source: &str) -> Vec<Vec<String>> {
    let code: Vec<&str> = source.lines().filter(|line| !line.trim().starts_with("//")).collect();
    let code = code.join("\n");
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let mut paths = Vec::new();
    for (at, _) in starts.filter(|&(at, _)| !code[..at].ends_with(|c| is_word(c) || c == ':')) {
        let rest = &code[at..];
        let (stem, after) =
            rest.split_at(rest.find(|c| !is_word(c) && c != ':').unwrap_or(rest.len()));
        let group = after.strip_prefix('{').and_then(|group| group.split(';').next()).unwrap_or("");
        for item in group.split([',', '{', '}']).map(str::trim) {
            let mut path: Vec<String> = module.iter().map(|&it| it.into()).collect();
            for step in stem.split("::").chain(item.split("::")).filter(|step| !step.is_empty()) {
                match step {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    _ => path.push(step.into()),
                }
            }
            if !item.is_empty() || group.is_empty() {
                paths.push(path);
            }
        }
    }
    paths
}

fn breaches(module: &[&str], source: &str) -> Vec<String> {
    let rank = |order: &[&str], name: &str| order.iter().position(|&it| it == name);
    let goes_up = |path: &Vec<String>| match (module, &path[..]) {
        (_, [to, ..]) if to == "checker" => false,
        (["topics", from, ..], [layer, to, ..]) if layer == "topics" => {
            rank(&TOPICS, to) < rank(&TOPICS, from)
        }
        // A name at the root could be from any layer, and so counts as above them all.
        ([from, ..], [to, ..]) => rank(&LAYERS, to) < rank(&LAYERS, from),
        _ => false,
    };
    let mut found: Vec<String> =
        paths_in(module, source).into_iter().filter(goes_up).map(|it| it.join("::")).collect();
    if module[0] != "cli" {
        let own = ["clap::", "indicatif::", "println!", "signal_hook::"];
        found.extend(own.into_iter().filter(|word| source.contains(word)).map(String::from));
    }
    found
}

#[test]
fn every_folder_uses_only_those_below_it() {
    let (root, mut found) = (project("src"), Vec::new());
    for file in walkdir::WalkDir::new(&root).min_depth(2).into_iter().map(Result::unwrap) {
        let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(module) = name.strip_suffix(".rs") else { continue };
        let module: Vec<&str> = module.trim_end_matches("/mod").split('/').collect();
        // A unit test may make its examples with any layer.
        if !["checker", "bin"].contains(&module[0]) && !module.ends_with(&["tests"]) {
            assert!(LAYERS.contains(&module[0]), "{name} is in no layer");
            assert!(
                module[0] != "topics" || module.get(1).is_none_or(|it| TOPICS.contains(it)),
                "{name}"
            );
            let source = fs::read_to_string(file.path()).unwrap();
            found.extend(breaches(&module, &source).iter().map(|path| format!("{name}: {path}")));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn an_import_upwards_is_seen_however_it_is_written() {
    let module = ["engine", "files"];
    for source in [
        "use crate::topics::tours;",
        "use crate::{board::Cell,\n run::Instance};",
        "let it = super::super::render::draw();",
        "use crate::Instance;",
        "#[derive(clap::Args)]",
    ] {
        assert_eq!(breaches(&module, source).len(), 1, "{source}");
    }
    assert!(breaches(&module, "use crate::{board::Cell, checker}; use super::budget;").is_empty());
    assert_eq!(breaches(&["topics", "tours"], "use super::linking::steps;").len(), 1);
}
