//! The report on everything found under some paths, and how it prints.

mod certificate;
mod search;

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::checker::fault::{Fault, Result};
use crate::checker::quote::shown;
use crate::checker::syntax::{files, json};
use crate::checker::theorems::family::for_every_even_size;
use crate::checker::theorems::least_turns::least_turns;
use crate::checker::watch::{Stop, Watch};
use crate::checker::wording::Statement;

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
        let statements = self.statements.iter().map(|it| match &it.certificate {
            Some(path) => format!("verified: {} [{}]", it.text, shown(path)),
            None => format!("verified: {}", it.text),
        });
        statements.chain(self.recipes.iter().map(|path| {
            let path = shell_word(&shown(path));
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
    let mut report =
        Report { verified: false, statements: Vec::new(), recipes: Vec::new(), faults: Vec::new() };
    let watch = &Watch::new(stop);
    for file in search::find(paths, &mut report.faults, watch) {
        if report.faults.last().is_some_and(Fault::is_interrupted) {
            break;
        }
        if let Err(fault) = check_file(&file, &mut report, watch) {
            report.faults.push(fault.at_path(&file));
        }
    }
    report.statements.extend(for_every_even_size(&report.statements));
    report.statements.extend(least_turns(&report.statements));
    report.verified = report.faults.is_empty() && !report.statements.is_empty();
    report
}

fn check_file(path: &Path, report: &mut Report, watch: &Watch) -> Result<()> {
    watch.ask()?;
    let document = files::read_json(path, watch)?;
    let written = path.display().to_string();
    // Under a certificate's name, a recipe would turn a missing proof into a mere listing.
    let name = path.file_name().unwrap_or_default();
    if name != "certificate.json" && json::tag(&document, "format")? == "destrier-recipe" {
        certificate::expect_format(&document, "destrier-recipe")?;
        report.recipes.push(written);
        return Ok(());
    }
    for mut statement in certificate::verify(&document, search::folder_of(path), watch.stop)? {
        statement.certificate = Some(written.clone());
        report.statements.push(statement);
    }
    Ok(())
}
