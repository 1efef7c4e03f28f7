//! Writing a file whole or not at all.
//!
//! The text goes to a hidden draft beside the file, which is renamed once it is complete. A file
//! that was there keeps its mode, its owner and its links.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::patient::Patient;
use crate::engine::budget::Budget;

/// Marks a file or folder that is still being written.
pub const DRAFT_PREFIX: &str = ".destrier-";
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
}

/// The folder that holds `path`, created if need be.
pub fn ensure_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    Ok(parent)
}

/// A builder of hidden temporary files that, once renamed, have the usual permissions.
pub fn draft(mode: u32) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX).permissions(fs::Permissions::from_mode(mode));
    builder
}

/// Clears away the drafts in a folder whose names start so. One that will not go only takes up room.
pub fn remove_drafts(folder: &Path, prefix: &str) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with(prefix) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}

/// Writes a file whole or not at all; `-` is standard output. Writing fails once the budget is
/// spent, so a result that must be saved after a limit is written with [`Budget::unlimited`].
pub fn write_whole(
    path: &Path,
    budget: &Budget,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let stream = |target: &mut dyn Write, uses_disk| -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, Budgeted { target, budget, uses_disk });
        fill(&mut out)?;
        Ok(out.flush()?)
    };
    if is_stdout(path) {
        io::stdout().flush()?;
        return stream(&mut Patient::standard(io::stdout(), budget)?, false);
    }
    let write = || -> Result<()> {
        ensure!(!path.is_dir(), "it is a folder");
        let (target, old) = (follow_links(path)?, fs::metadata(path).ok());
        // A device, a pipe or an open descriptor must be written to, not replaced.
        if is_descriptor(&target) || old.as_ref().is_some_and(|old| !old.is_file()) {
            return stream(&mut Patient::appender(path, budget)?, false);
        }
        let mut unfinished = draft(0o666).tempfile_in(ensure_parent(&target)?)?;
        if let Some(old) = &old {
            // Only root may give a file away; anybody else's stays their own.
            let _ = fchown(unfinished.as_file(), Some(old.uid()), Some(old.gid()));
            unfinished.as_file().set_permissions(old.permissions())?;
        }
        stream(unfinished.as_file_mut(), !budget.meters(path))?;
        if old.is_some_and(|old| old.nlink() > 1) {
            // Renaming would part the file from its other names.
            fs::copy(unfinished.path(), &target)?;
            return Ok(());
        }
        unfinished.as_file().sync_all()?;
        unfinished.persist(&target).map_err(|failed| failed.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes to standard output. A limit ends this only if the reader keeps it waiting, so the writer
/// can finish what it has begun.
pub fn write_stream(
    budget: &Budget,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, Patient::standard(io::stdout(), budget)?);
    fill(&mut out)?;
    Ok(out.flush()?)
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// Where a chain of symbolic links ends, whether or not there is a file there yet.
pub(super) fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = path.with_file_name("").join(next),
            _ => return Ok(path),
        }
    }
    bail!("its symbolic links go round in a circle")
}

struct Budgeted<'a> {
    target: &'a mut dyn Write,
    budget: &'a Budget,
    uses_disk: bool,
}

impl Write for Budgeted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        let written = self.target.write(bytes)?;
        if self.uses_disk {
            self.budget.count_written(written);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.budget.check().map_err(io::Error::other)?;
        self.target.flush()
    }
}
