//! Finding the certificates and recipes under some paths. Links are followed, hidden folders are
//! left out, and no file is listed twice.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::checker::fault::{Fault, Result};
use crate::checker::watch::Watch;

/// The files to check. A path that cannot be searched, or holds nothing, adds a fault.
pub(super) fn find(paths: &[PathBuf], faults: &mut Vec<Fault>, watch: &Watch) -> Vec<PathBuf> {
    if paths.is_empty() {
        faults.push(Fault::unreadable("no path to check"));
    }
    let mut files = Vec::new();
    for path in paths {
        let before = (files.len(), faults.len());
        if !path.is_dir() {
            files.push(path.clone());
        } else if let Err(interrupted) = search(path, &mut files, faults, watch) {
            faults.push(interrupted.at_path(path));
            break;
        } else if before == (files.len(), faults.len()) {
            faults
                .push(Fault::unreadable("found no certificate.json or recipe.json").at_path(path));
        }
    }
    // The folder is resolved and the name is not: one linked file may serve two folders.
    let mut seen = HashSet::new();
    files.retain(|file| {
        seen.insert((resolved(folder_of(file)), file.file_name().map(ToOwned::to_owned)))
    });
    files
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn resolved(folder: &Path) -> PathBuf {
    fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
}

/// A folder's own files come first, and then its folders in the order of their names.
fn search(
    root: &Path,
    files: &mut Vec<PathBuf>,
    faults: &mut Vec<Fault>,
    watch: &Watch,
) -> Result<()> {
    let is_wanted = |path: &Path| {
        path != root && (path.ends_with("certificate.json") || path.ends_with("recipe.json"))
    };
    // A few links could reach one folder in exponentially many ways, so each is entered once.
    let mut entered = HashSet::new();
    let is_kept = |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && (!entry.file_type().is_dir() || entered.insert(resolved(entry.path())))
    };
    let walk = WalkDir::new(root).follow_links(true);
    let walk = walk.sort_by_key(|it| {
        (
            it.file_name() != "certificate.json",
            it.file_name() != "recipe.json",
            it.file_name().to_owned(),
        )
    });
    for entry in walk.into_iter().filter_entry(is_kept) {
        watch.ask()?;
        let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(root), DirEntry::path);
        if is_wanted(path) {
            files.push(path.to_owned());
        } else if let Some(error) = entry.as_ref().err().and_then(|it| it.io_error())
            && path.is_dir()
        {
            // A broken link or a loop of links hides no certificate, but an unreadable folder may.
            faults.push(Fault::unreadable(error).at_path(path));
        }
    }
    Ok(())
}
