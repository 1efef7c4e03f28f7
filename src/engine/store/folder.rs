//! A certificate folder that is whole at every moment.
//!
//! Proofs are written in a hidden scratch folder inside it. To save, they are moved out under names
//! that the old certificate does not use, and then `certificate.json` is replaced in one step.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{CERTIFICATE_FILE, RECIPE_FILE, write_json};
use crate::engine::files;

const FORMAT: files::Format = files::Format { name: "destrier-certificate", version: 1 };

#[derive(Deserialize)]
struct Saved {
    claims: Vec<Value>,
}

pub struct Folder {
    path: PathBuf,
    scratch: TempDir,
    claims: Vec<Value>,
    was_created: bool,
    /// Keeps a second run out until this one ends, however it ends.
    _lock: Option<File>,
}

impl Folder {
    /// Opens a folder that is new, empty, or holds a certificate; any other is refused.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let was_created = !path.exists();
            if !was_created && !path.is_dir() {
                bail!("it is a file, not a folder");
            }
            fs::create_dir_all(path)?;
            let lock = File::open(path).ok();
            if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
                bail!("another run is writing there");
            }
            let claims = read_claims(path)?;
            clear_leftovers(path, &claims)?;
            let scratch = files::draft(0o777).tempdir_in(path)?;
            Ok(Self { path: path.into(), scratch, claims, was_created, _lock: lock })
        };
        open().with_context(|| format!("cannot save a certificate in {}", path.display()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where to write the files of a claim that is not saved yet.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The claims now saved. Nothing has checked them.
    pub fn claims(&self) -> &[Value] {
        &self.claims
    }

    /// Replaces the certificate. The caller makes sure that nothing better is lost.
    pub fn save(&mut self, claims: Vec<Value>) -> Result<()> {
        let needed = files_named(&claims);
        for name in &needed {
            let (draft, target) = (self.scratch().join(name), self.path.join(name));
            if draft.exists() {
                fs::rename(draft, &target)
                    .with_context(|| format!("cannot write {}", target.display()))?;
            }
        }
        let certificate =
            json!({"format": FORMAT.name, "version": FORMAT.version, "claims": claims});
        write_json(&self.path.join(CERTIFICATE_FILE), &certificate)?;
        for stale in files_named(&self.claims).difference(&needed) {
            // It may be gone already, and a stray file harms nothing.
            let _ = fs::remove_file(self.path.join(stale));
        }
        self.claims = claims;
        Ok(())
    }

    /// Removes the drafts of a claim that will not be saved.
    pub fn discard(&self, claim: &Value) {
        for name in files_named(std::slice::from_ref(claim)) {
            let _ = fs::remove_file(self.scratch().join(name));
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.scratch());
        if self.was_created {
            // This fails, as it should, unless the folder is still empty.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// The claims saved in a folder, unchecked; none if it has no certificate.
pub fn read_claims(folder: &Path) -> Result<Vec<Value>> {
    let path = folder.join(CERTIFICATE_FILE);
    Ok(if path.exists() { FORMAT.read::<Saved>(&path)?.claims } else { Vec::new() })
}

/// Removes the drafts of a run that was killed, and refuses a folder of other people's files.
fn clear_leftovers(folder: &Path, claims: &[Value]) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(files::DRAFT_PREFIX) {
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path))?;
        } else if claims.is_empty() && !name.starts_with("refutation-") && name != RECIPE_FILE {
            bail!("it holds other files, such as {name}; choose a new or empty folder");
        }
    }
    Ok(())
}

/// The files that claims refer to. Only plain names count, so that nothing elsewhere is touched.
fn files_named(claims: &[Value]) -> BTreeSet<String> {
    let stages = claims.iter().flat_map(|claim| {
        claim["cases"].as_array().into_iter().flatten().chain([&claim["finish"], claim])
    });
    stages
        .flat_map(|stage| ["formula", "clauses", "proof"].map(|key| stage[key].as_str()))
        .flatten()
        .filter(|&name| Path::new(name).file_name().is_some_and(|plain| plain == name))
        .filter(|&name| name != CERTIFICATE_FILE)
        .map(String::from)
        .collect()
}
