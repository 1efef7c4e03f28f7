//! Opening a certificate, and the files that its claims name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde_json::Value;

use crate::checker::fault::{Fault, Result, limit};
use crate::checker::quote::shown;
use crate::checker::syntax::gzip::{self, Gzip};
use crate::checker::syntax::json;
use crate::checker::watch::Watch;

const MOST_BYTES: usize = 1 << 30;

/// The bytes of a file that a claim names, unpacked if need be.
pub(crate) type Content = Box<dyn Read>;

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
    read: impl FnOnce(Content) -> Result<T>,
) -> Result<T> {
    let file = if matches!(name, "" | "." | "..") || name.contains(['/', '\\', ':']) {
        Err(Fault::unreadable("not a plain file name"))
    } else if let Some(folder) = folder {
        open(&folder.join(name))
    } else {
        Err(Fault::unreadable("this certificate has no folder of files"))
    };
    let content = file.and_then(|file| content(file).map_err(Fault::unreadable));
    content.and_then(read).map_err(|fault| fault.at(shown(name)))
}

fn content(file: File) -> io::Result<Content> {
    let mut file = BufReader::new(file);
    let is_packed = file.fill_buf()?.starts_with(&gzip::MAGIC);
    Ok(if is_packed { Box::new(Gzip::new(file)?) } else { Box::new(file) })
}

fn open(path: &Path) -> Result<File> {
    // Opening a pipe or a device might never return.
    if !path.metadata().map_err(Fault::unreadable)?.is_file() {
        return Err(Fault::unreadable("not a regular file"));
    }
    File::open(path).map_err(Fault::unreadable)
}
