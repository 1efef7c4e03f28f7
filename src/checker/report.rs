//! Finding the certificates under some paths, and reporting on them all.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::checker::certificate::{self, expect_format, read_json};
use crate::checker::family::for_every_even_size;
use crate::checker::fault::{Fault, Result, one_line};
use crate::checker::json;
use crate::checker::statement::Statement;
use crate::checker::watch::{Stop, Watch};

/// The verdict on everything found under some paths. It prints as one line for each entry.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Something was verified, and there are no faults.
    pub verified: bool,
    /// What the accepted certificates prove. A certificate with a fault adds nothing here.
    pub statements: Vec<Statement>,
    /// The paths of recipes. A recipe records how to rebuild a proof, and itself proves nothing.
    pub recipes: Vec<String>,
    /// One fault for each certificate that was not accepted and each path that was not readable.
    pub faults: Vec<Fault>,
}

impl Report {
    /// 0 if verified; 1 if anything was rejected; otherwise 2 if anything was unreadable;
    /// otherwise 3, as when there were only recipes.
    #[must_use]
    pub fn exit_code(&self) -> u8 {
        let worst = self.faults.iter().map(Fault::exit_code).min();
        worst.unwrap_or(if self.verified { 0 } else { 3 })
    }

    /// Prints as a command does: results on standard output, and faults on standard error.
    /// A reader that has closed its pipe is no error.
    pub(crate) fn print(&self, as_json: bool) -> io::Result<()> {
        for line in self.fault_lines() {
            let _ = writeln!(io::stderr(), "{line}");
        }
        let mut out = io::stdout().lock();
        let written = if as_json {
            writeln!(out, "{}", serde_json::to_string(self)?)
        } else {
            self.result_lines().try_for_each(|line| writeln!(out, "{line}"))
        };
        match written.and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }

    fn result_lines(&self) -> impl Iterator<Item = String> {
        // The path comes last, so that a folder's name cannot pose as the statement.
        let statements = self.statements.iter().map(|it| match &it.certificate {
            Some(path) => format!("verified: {} [{}]", it.text, one_line(path)),
            None => format!("verified: {}", it.text),
        });
        statements.chain(self.recipes.iter().map(|path| {
            let path = shell_word(&one_line(path));
            format!("a recipe, which proves nothing by itself; it is for `destrier run {path}`")
        }))
    }

    fn fault_lines(&self) -> impl Iterator<Item = String> {
        self.faults.iter().map(|fault| {
            let label = if fault.is_rejected() { "rejected" } else { "error" };
            format!("{label}: {fault}")
        })
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.result_lines().chain(self.fault_lines());
        lines.try_for_each(|line| writeln!(out, "{line}"))
    }
}

/// Quotes a path, if need be, so that the command shown is safe to paste.
fn shell_word(path: &str) -> String {
    if path.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c)) {
        return path.to_owned();
    }
    format!("'{}'", path.replace('\'', r"'\''"))
}

/// Verifies every certificate under `paths`, and lists every recipe.
///
/// A path is a certificate, a recipe, or a folder. Folders are searched recursively for files named
/// `certificate.json` and `recipe.json`, leaving out hidden folders. Nothing is read twice.
#[must_use]
pub fn check(paths: &[PathBuf]) -> Report {
    check_until(paths, &|| false)
}

/// As [`check`], but gives up soon after `stop` returns true. The report then has a fault that
/// [`is_interrupted`](Fault::is_interrupted), and is not `verified`.
#[must_use]
pub fn check_until(paths: &[PathBuf], stop: Stop) -> Report {
    let watch = &Watch::new(stop);
    let mut report =
        Report { verified: false, statements: Vec::new(), recipes: Vec::new(), faults: Vec::new() };
    if paths.is_empty() {
        report.faults.push(Fault::unreadable("no path to check"));
    }
    let mut files = Vec::new();
    for path in paths {
        let before = (files.len(), report.faults.len());
        find_files(path, &mut files, &mut report.faults);
        if before == (files.len(), report.faults.len()) {
            let fault = Fault::unreadable("found no certificate.json or recipe.json");
            report.faults.push(fault.at(path.display()));
        }
    }
    let mut seen = HashSet::new();
    for file in files {
        // The folder is resolved and the name is not: one linked file may serve two folders.
        let folder = fs::canonicalize(folder_of(&file)).unwrap_or_else(|_| file.clone());
        if !seen.insert((folder, file.file_name().map(ToOwned::to_owned))) {
            continue;
        }
        if let Err(fault) = check_file(&file, &mut report, watch) {
            let interrupted = fault.is_interrupted();
            report.faults.push(fault.at(file.display()));
            if interrupted {
                break;
            }
        }
    }
    report.statements.extend(for_every_even_size(&report.statements));
    report.verified = report.faults.is_empty() && !report.statements.is_empty();
    report
}

fn folder_of(file: &Path) -> &Path {
    let parent = file.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn check_file(path: &Path, report: &mut Report, watch: &Watch) -> Result<()> {
    let document = read_json(path, watch)?;
    let shown = path.display().to_string();
    // Under a certificate's name, a recipe would turn a missing proof into a mere listing.
    let name = path.file_name().unwrap_or_default();
    if name != "certificate.json" && json::tag(&document, "format")? == "destrier-recipe" {
        expect_format(&document, "destrier-recipe")?;
        report.recipes.push(shown);
        return Ok(());
    }
    for mut statement in certificate::verify(&document, Some(folder_of(path)), watch)? {
        statement.certificate = Some(shown.clone());
        report.statements.push(statement);
    }
    Ok(())
}

/// Lists the files to check under `root`, in the order of their names.
fn find_files(root: &Path, files: &mut Vec<PathBuf>, faults: &mut Vec<Fault>) {
    if !root.is_dir() {
        files.push(root.to_owned());
        return;
    }
    let mut visited = HashSet::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        let mut entries = match unvisited_entries(&folder, &mut visited) {
            Ok(entries) => entries,
            Err(error) => {
                faults.push(Fault::unreadable(error).at(folder.display()));
                continue;
            }
        };
        entries.sort();
        let first_new = folders.len();
        for entry in entries {
            let name = entry.file_name().unwrap_or_default();
            if name == "certificate.json" || name == "recipe.json" {
                files.push(entry);
            } else if !name.as_encoded_bytes().starts_with(b".") && entry.is_dir() {
                folders.push(entry);
            }
        }
        folders[first_new..].reverse();
    }
}

/// Links are followed, but into each folder only once, so that a loop of links ends.
fn unvisited_entries(folder: &Path, visited: &mut HashSet<PathBuf>) -> io::Result<Vec<PathBuf>> {
    if !visited.insert(fs::canonicalize(folder)?) {
        return Ok(Vec::new());
    }
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}
