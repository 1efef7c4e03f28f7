//! The file `certificate.json`, and the files that its claims name.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit, require};
use crate::checker::json::{self, Object};
use crate::checker::statement::{Statement, combine, consistent};
use crate::checker::verify_claim_until;
use crate::checker::watch::Watch;

const MOST_BYTES: usize = 1 << 30;

/// Verifies every claim of a certificate whose files are in `folder`.
pub(crate) fn verify(
    document: &Value,
    folder: Option<&Path>,
    watch: &Watch,
) -> Result<Vec<Statement>> {
    expect_format(document, "destrier-certificate")?;
    let claims = Object::new(document, &["format", "version", "claims"])?;
    let claims = claims.read("claims", json::list)?;
    require!(!claims.is_empty(), "the certificate has no claims");
    let mut statements = Vec::new();
    for (number, claim) in (1_usize..).zip(claims) {
        let statement = verify_claim_until(claim, folder, watch.stop);
        statements.push(statement.map_err(|fault| fault.at(format_args!("claim {number}")))?);
    }
    let statements = combine(statements);
    consistent(&statements)?;
    Ok(statements)
}

/// Confirms that a document is version 1 of the format `name`.
pub(crate) fn expect_format(document: &Value, name: &str) -> Result<()> {
    let format = json::tag(document, "format")?;
    if format != name {
        return Err(Fault::unreadable(format_args!(
            "unknown format `{format}`: expected `{name}`"
        )));
    }
    match document.get("version").and_then(Value::as_u64) {
        Some(1) => Ok(()),
        Some(version @ 2..) => Err(Fault::unreadable(format_args!(
            "version {version} of `{name}` is newer than this checker, which reads version 1"
        ))),
        _ => Err(Fault::unreadable("`version` must be a positive integer")),
    }
}

/// Reads and parses a JSON file.
pub(crate) fn read_json(path: &Path, watch: &Watch) -> Result<Value> {
    let mut file = open(path)?;
    let size = file.metadata().map_err(Fault::unreadable)?.len();
    limit("bytes", size.try_into().unwrap_or(usize::MAX), MOST_BYTES)?;
    let mut text = String::new();
    let read = file.by_ref().take(size).read_to_string(&mut text);
    read.map_err(|error| Fault::unreadable(format_args!("{error}; save it as UTF-8")))?;
    if !text.contains('{') && !text.trim().is_empty() {
        return Err(Fault::unreadable("not a JSON certificate; for a tour, use `destrier audit`"));
    }
    json::parse(&text, watch)
}

/// Opens a file that a claim names, and names it in any fault of `read`.
pub(crate) fn with_file<T>(
    folder: Option<&Path>,
    name: &str,
    read: impl FnOnce(File) -> Result<T>,
) -> Result<T> {
    let file = if matches!(name, "" | "." | "..") || name.contains(['/', '\\', ':']) {
        Err(Fault::unreadable("not a plain file name"))
    } else if let Some(folder) = folder {
        open(&folder.join(name))
    } else {
        Err(Fault::unreadable("this certificate has no folder of files"))
    };
    file.and_then(read).map_err(|fault| fault.at(name))
}

fn open(path: &Path) -> Result<File> {
    // Opening a pipe or a device might never return.
    if !path.metadata().map_err(Fault::unreadable)?.is_file() {
        return Err(Fault::unreadable("not a regular file"));
    }
    File::open(path).map_err(Fault::unreadable)
}
