//! `destrier run`: solves instance files and rebuilds recipes.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::Call;
use super::Exit;
use super::solve::{SearchFlags, headline, showing_progress};
use crate::engine::Options;
use crate::engine::budget::Budget;
use crate::engine::store::{CERTIFICATE_FILE, RECIPE_FILE};
use crate::run::instance::Instance;
use crate::run::instance::Outcome;

const MAX_DEPTH: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// Instances, recipes, or folders of them. With -o, each gets a folder of its own in DIR
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
}

struct Job {
    path: PathBuf,
    instance: Instance,
    options: Options,
}

pub fn run(args: &Args, call: &Call) -> Result<Exit> {
    let output = call.output;
    let mut results = Vec::new();
    let mut exit = Exit::Answered;
    for Job { path, instance, options } in
        read_jobs(&args.paths, &args.search.options(call), call.budget)?
    {
        if options.stop.load(Ordering::Relaxed) {
            exit = if exit == Exit::False { exit } else { Exit::Undecided };
            break;
        }
        let outcome = showing_progress(&options, output, |options| Ok(instance.solve(options)?))
            .with_context(|| format!("in {}", path.display()))?;
        let misses = misses(&instance, &options, &outcome);
        let verdict = match (outcome.is_decided, misses.is_empty()) {
            (false, _) => None,
            (true, true) => (!instance.expected.is_empty()).then_some(true),
            (true, false) => Some(false),
        };
        if verdict == Some(false) {
            exit = Exit::False;
        } else if !outcome.is_decided && exit != Exit::False {
            exit = Exit::Undecided;
        }
        if !output.json {
            let remark = match verdict {
                Some(true) => "; as expected".into(),
                Some(false) => format!("; NOT as expected: {}", misses.join(", ")),
                None => String::new(),
            };
            output.result(&(), || {
                format!("{}: {}{remark}", path.display(), headline(&instance.task, &outcome))
            })?;
        }
        let mut result = json!(outcome);
        result["path"] = path.display().to_string().into();
        result["met"] = json!(verdict);
        results.push(result);
    }
    if output.json {
        output.result(&json!({"met": exit == Exit::Answered, "results": results}), String::new)?;
    }
    Ok(exit)
}

/// How the outcome differs from what the file expects.
fn misses(instance: &Instance, options: &Options, outcome: &Outcome) -> Vec<String> {
    let found = json!(outcome);
    let compared = instance.expected.iter().filter(|(key, _)| options.proof || *key != "certified");
    let differs = |(key, wanted): (&String, &Value)| {
        (found[key] != *wanted).then(|| format!("{key} is {}, not {wanted}", found[key]))
    };
    let mut misses: Vec<String> = compared.filter_map(differs).collect();
    if let Some(recorded) = options.head_start.bound
        && outcome.least_cost < recorded
    {
        misses.push("a solution beats the recipe's bound".into());
    }
    misses
}

/// Reads every file before any is solved, so that a slip does not surface hours later.
fn read_jobs(paths: &[PathBuf], options: &Options, budget: &Budget) -> Result<Vec<Job>> {
    let mut jobs: Vec<Job> = Vec::new();
    for root in paths {
        let mut files = Vec::new();
        collect(root, 0, &mut files).with_context(|| format!("cannot read {}", root.display()))?;
        ensure!(!files.is_empty(), "{} holds no instance or recipe", root.display());
        for path in files {
            let mut options = options.clone();
            options.output = options.output.map(|folder| folder.join(result_name(root, &path)));
            if let Some(twin) = jobs
                .iter()
                .find(|job| options.output.is_some() && job.options.output == options.output)
            {
                anyhow::bail!(
                    "{} and {} would be saved in one folder",
                    twin.path.display(),
                    path.display()
                );
            }
            let instance = Instance::read_with_recipe(&path, &mut options, budget)?;
            jobs.push(Job { path, instance, options });
        }
    }
    Ok(jobs)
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

fn collect(path: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        if depth == 0 || is_json && !path.ends_with(CERTIFICATE_FILE) {
            files.push(path.into());
        }
        return Ok(());
    }
    ensure!(depth < MAX_DEPTH, "folders are nested over {MAX_DEPTH} deep at {}", path.display());
    let mut names =
        fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>>>()?;
    // Shorter names first puts 8 before 10, and so quick boards before slow ones.
    names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.iter().try_for_each(|name| collect(&path.join(name), depth + 1, files))
}
