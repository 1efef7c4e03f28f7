//! Many instances and recipes in a row, each held to the answer that it expects.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::instance::{Instance, Outcome};
use crate::engine::budget::Budget;
use crate::engine::store::{CERTIFICATE_FILE, RECIPE_FILE};
use crate::engine::{Options, files};

/// One file of a batch, with the options that it is to be solved with.
pub struct Item {
    path: PathBuf,
    pub instance: Instance,
    pub options: Options,
}

#[derive(Serialize)]
pub struct ItemResult {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub path: String,
    /// Whether the answer is as expected; `None` if it is undecided, or nothing was expected.
    pub met: Option<bool>,
    /// How it differs from what was expected.
    #[serde(skip)]
    pub misses: Vec<String>,
}

impl Item {
    /// Reads every file before any is solved, so that a slip does not surface hours later.
    pub fn read_all(paths: &[PathBuf], options: &Options, budget: &Budget) -> Result<Vec<Self>> {
        let mut items: Vec<Self> = Vec::new();
        for root in paths {
            let found =
                files_in(root).with_context(|| format!("cannot read {}", root.display()))?;
            ensure!(!found.is_empty(), "{} holds no instance or recipe", root.display());
            for path in found {
                let output = options.output.as_ref().map(|it| it.join(result_name(root, &path)));
                if let Some(twin) =
                    items.iter().find(|it| output.is_some() && it.options.output == output)
                {
                    bail!(
                        "{} and {} would be saved in one folder",
                        twin.path.display(),
                        path.display()
                    );
                }
                let mut options = Options { output, ..options.clone() };
                let instance = Instance::read_with_recipe(&path, &mut options, budget)?;
                items.push(Self { path, instance, options });
            }
        }
        Ok(items)
    }

    /// Solves it under limits of its own, which start now.
    pub fn solve(&self, options: &Options) -> Result<ItemResult> {
        let path = self.path.display().to_string();
        let outcome = options.with_budget(|budget| self.instance.solve_within(options, budget));
        let outcome = outcome.with_context(|| format!("in {path}"))?;
        let misses = self.misses(&outcome);
        let is_judged =
            outcome.is_decided && !(misses.is_empty() && self.instance.expected.is_empty());
        Ok(ItemResult { outcome, path, met: is_judged.then_some(misses.is_empty()), misses })
    }

    /// The user names the expected values by their JSON keys, so they are compared as JSON.
    fn misses(&self, outcome: &Outcome) -> Vec<String> {
        let (found, Options { proof, head_start, .. }) =
            (serde_json::json!(outcome), &self.options);
        let compared =
            self.instance.expected.iter().filter(|(key, _)| *proof || *key != "certified");
        let differs = |(key, wanted): (&String, &Value)| {
            (found[key] != *wanted).then(|| format!("{key} is {}, not {wanted}", found[key]))
        };
        let is_beaten = head_start.bound.is_some_and(|recorded| outcome.least_cost < recorded);
        let beaten = is_beaten.then(|| "a solution beats the recipe's bound".into());
        compared.filter_map(differs).chain(beaten).collect()
    }
}

/// An instance is named for its file, and a recipe for its folder.
fn result_name(root: &Path, path: &Path) -> PathBuf {
    let named = match path.parent() {
        Some(folder) if path.ends_with(RECIPE_FILE) => folder.to_owned(),
        _ => path.with_extension(""),
    };
    let below = named.strip_prefix(root).ok().filter(|below| *below != Path::new(""));
    below.or(named.file_name().map(Path::new)).unwrap_or(Path::new("result")).to_owned()
}

fn files_in(root: &Path) -> Result<Vec<PathBuf>> {
    if !root.is_dir() {
        return Ok(vec![root.into()]);
    }
    // Shorter names first puts 8 before 10, and so quick boards before slow ones.
    let order = |it: &DirEntry| (it.file_name().len(), it.file_name().to_owned());
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_key(order);
    let shown =
        walk.into_iter().filter_entry(|it| !files::is_clutter(&it.file_name().to_string_lossy()));
    let mut paths = shown.map(|it| Ok(it?.into_path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| {
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        is_json && !path.is_dir() && !path.ends_with(CERTIFICATE_FILE)
    });
    Ok(paths)
}
