//! Keeps a second run out of a folder.
//!
//! The lock is on a file that is open for writing, which is the only kind that NFS shares between
//! machines. The system releases it however the run ends. Where a file system has no locks, the
//! file's existence is the lock.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub const LOCK_FILE: &str = ".destrier-lock";

pub struct FolderLock {
    path: PathBuf,
    _file: File,
}

impl FolderLock {
    pub fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(LOCK_FILE);
        loop {
            let (file, is_new) = match File::create_new(&path) {
                Ok(file) => (file, true),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
                Err(_) => match File::options().write(true).open(&path) {
                    Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                        continue;
                    }
                    opened => (opened?, false),
                },
            };
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => bail!("another run is writing there"),
                Err(TryLockError::Error(error)) if !is_new => {
                    return Err(error).context(format!(
                        "another run may be writing there; if none is, remove {}",
                        path.display()
                    ));
                }
                _ => {}
            }
            // A run that has just ended may have removed the file that was locked here.
            let locked = file.metadata()?.ino();
            if fs::metadata(&path).is_ok_and(|found| found.ino() == locked) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // A file that stays is only taken over by the next run.
        let _ = fs::remove_file(&self.path);
    }
}
