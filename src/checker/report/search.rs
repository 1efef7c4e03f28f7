//! Finding the certificates and recipes under some paths. Links are followed, hidden folders are
//! left out, and no file is listed twice.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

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
        } else if let Err(interrupted) =
            search(path, &mut HashSet::new(), &mut files, faults, watch)
        {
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
    folder: &Path,
    entered: &mut HashSet<PathBuf>,
    files: &mut Vec<PathBuf>,
    faults: &mut Vec<Fault>,
    watch: &Watch,
) -> Result<()> {
    // A few links could reach one folder in exponentially many ways, so each is entered once.
    if !entered.insert(resolved(folder)) {
        return Ok(());
    }
    let mut names = Vec::new();
    match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => names.extend(entries.iter().map(fs::DirEntry::file_name)),
        // A broken link or a loop of links hides no certificate, but an unreadable folder may.
        Err(error) => faults.push(Fault::unreadable(error).at_path(folder)),
    }
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_unstable();
    let wanted = names.iter().filter(|&name| name == "certificate.json" || name == "recipe.json");
    files.extend(wanted.map(|name| folder.join(name)));
    for path in names.iter().map(|name| folder.join(name)) {
        watch.ask()?;
        if path.is_dir() {
            search(&path, entered, files, faults, watch)?;
        }
    }
    Ok(())
}
