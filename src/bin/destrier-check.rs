//! The checker as a program of its own, with no solver and no model builder in it.

#[allow(dead_code, unused_imports, reason = "the library uses the rest of the module")]
#[path = "../checker/mod.rs"]
mod checker;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const HELP: &str = "\
Verify certificates about knight's tours, and say what they prove.

Usage: destrier-check [OPTIONS] PATH...

Arguments:
  PATH...        Certificate files, or folders to search for certificate.json

Options:
      --json     Print one JSON object: verified, statements, recipes, faults
  -q, --quiet    Leave out the closing summary on standard error
  -h, --help     Print this help
  -V, --version  Print the version

Exit status:
  0  something was verified, and nothing was rejected
  1  a certificate was rejected
  2  bad usage, or input that cannot be read
  3  there were only recipes, which prove nothing by themselves

Example:
  destrier solve turns 8 -o turns-8
  destrier-check turns-8";

fn main() -> ExitCode {
    let (mut json, mut quiet, mut paths) = (false, false, Vec::new());
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "--json" => json = true,
            "-q" | "--quiet" => quiet = true,
            "-h" | "--help" => return answer(HELP),
            "-V" | "--version" => {
                return answer(concat!("destrier-check ", env!("CARGO_PKG_VERSION")));
            }
            "--" => paths.extend(arguments.by_ref().map(PathBuf::from)),
            option if option.starts_with('-') => {
                return fail(&format!("unknown option `{option}`; try --help"));
            }
            _ => paths.push(PathBuf::from(&argument)),
        }
    }
    if paths.is_empty() {
        return fail("give at least one certificate or folder; try --help");
    }
    let report = checker::check(&paths);
    if let Err(error) = report.print(json) {
        return fail(&format!("cannot write the report: {error}"));
    }
    if !quiet && !json {
        let _ = writeln!(
            io::stderr(),
            "statements: {}, recipes: {}, faults: {}",
            report.statements.len(),
            report.recipes.len(),
            report.faults.len()
        );
    }
    report.exit_code().into()
}

fn answer(text: &str) -> ExitCode {
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn fail(message: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(2)
}
