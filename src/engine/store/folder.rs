//! A certificate folder that is whole at every moment.
//!
//! Proofs are written in a hidden scratch folder inside it. To save, they are moved out under names
//! that the old certificate does not use, and then `certificate.json` is replaced in one step.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tempfile::TempDir;

use super::Claim;
use super::lock::{FolderLock, LOCK_FILE};
use crate::engine::budget::{Budget, Meter};
use crate::engine::files::{self, Versioned};

pub const CERTIFICATE_FILE: &str = "certificate.json";
pub const RECIPE_FILE: &str = "recipe.json";
const FORMAT: Versioned = Versioned { name: "destrier-certificate", version: 1 };

#[derive(Serialize, Deserialize)]
struct Certificate {
    format: String,
    version: u64,
    claims: Vec<Value>,
}

/// A folder that this run has taken, or none, if nothing is to be saved.
pub struct Folder {
    /// Made on first use, so that a run with no proofs to write needs no temporary folder.
    scratch: OnceLock<(TempDir, Option<Meter>)>,
    taken: Option<Taken>,
    budget: Budget,
}

struct Taken {
    path: PathBuf,
    was_created: bool,
    lock: Option<FolderLock>,
    _meter: Meter,
}

impl Folder {
    /// Takes a folder that is new, empty, or holds a certificate; any other is refused.
    pub fn open(path: Option<&Path>, budget: &Budget) -> Result<Self> {
        let take = |path: &Path| -> Result<Taken> {
            let was_created = !path.exists();
            ensure!(was_created || path.is_dir(), "it is a file, not a folder");
            fs::create_dir_all(path)?;
            let lock = Some(FolderLock::take(path)?);
            clear_leftovers(path)?;
            Ok(Taken { path: path.into(), was_created, lock, _meter: budget.meter_folder(path) })
        };
        let taken = path.map(|path| {
            take(path).with_context(|| format!("cannot save a certificate in {}", path.display()))
        });
        Ok(Self { scratch: OnceLock::new(), taken: taken.transpose()?, budget: budget.clone() })
    }

    pub fn path(&self) -> Option<&Path> {
        self.taken.as_ref().map(|taken| &*taken.path)
    }

    /// Where to write the files of a claim that is not saved yet.
    pub fn scratch(&self) -> Result<&Path> {
        if let Some((scratch, _)) = self.scratch.get() {
            return Ok(scratch.path());
        }
        let made = match self.path() {
            Some(path) => files::draft(0o777).tempdir_in(path),
            None => TempDir::with_prefix("destrier-"),
        };
        let made = made.context("cannot make a temporary folder")?;
        let meter = self.taken.is_none().then(|| self.budget.meter_folder(made.path()));
        Ok(self.scratch.get_or_init(|| (made, meter)).0.path())
    }

    /// Replaces the certificate. Those of `files` that are in the scratch folder are moved out.
    /// The caller makes sure that nothing better is lost.
    pub fn save(
        &self,
        files: &BTreeSet<&str>,
        claims: impl FnOnce() -> Result<Vec<Value>>,
    ) -> Result<()> {
        let Some(path) = self.path() else { return Ok(()) };
        let (before, claims) = (files_named(&read_claims(path)?), claims()?);
        for (draft, name) in self.drafts(files).filter(|(draft, _)| draft.exists()) {
            let target = path.join(name);
            fs::rename(draft, &target)
                .with_context(|| format!("cannot write {}", target.display()))?;
        }
        let after = files_named(&claims);
        let certificate =
            Certificate { format: FORMAT.name.into(), version: FORMAT.version, claims };
        files::write_json(&path.join(CERTIFICATE_FILE), &certificate)?;
        for stale in before.difference(&after) {
            // It may be gone already, and a stray file harms nothing.
            let _ = fs::remove_file(path.join(stale));
        }
        Ok(())
    }

    /// Frees the disk of drafts that will not be saved.
    pub fn discard_drafts(&self, files: &[&str]) {
        for (draft, _) in self.drafts(files) {
            let _ = fs::remove_file(draft);
        }
    }

    fn drafts<'a>(
        &'a self,
        names: impl IntoIterator<Item = &'a &'a str>,
    ) -> impl Iterator<Item = (PathBuf, &'a str)> {
        let plain = names.into_iter().filter(|name| is_plain(name));
        plain.filter_map(|&name| Some((self.scratch.get()?.0.path().join(name), name)))
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        drop(self.lock.take());
        if self.was_created {
            // This fails, as it should, unless the folder is still empty.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// The claims of the form `C` in a folder, unchecked; none if it has no certificate.
pub fn read_claims<C: DeserializeOwned>(folder: &Path) -> Result<Vec<C>> {
    let path = folder.join(CERTIFICATE_FILE);
    let claims = if path.exists() { FORMAT.read::<Certificate>(&path)?.claims } else { Vec::new() };
    Ok(claims.into_iter().filter_map(|claim| serde_json::from_value(claim).ok()).collect())
}

/// The certificate folder that a user means by `path`: the one that it names, the one that holds
/// the `certificate.json` that it names, or the only one below it.
pub fn locate(path: &Path) -> Result<PathBuf> {
    if path.ends_with(CERTIFICATE_FILE) && path.is_file() {
        return Ok(files::ensure_parent(path)?.into());
    } else if path.join(CERTIFICATE_FILE).exists() {
        return Ok(path.into());
    }
    let is_shown = |it: &walkdir::DirEntry| !files::is_clutter(&it.file_name().to_string_lossy());
    let below = walkdir::WalkDir::new(path).min_depth(1).sort_by_file_name();
    let below =
        below.into_iter().filter_entry(is_shown).flatten().map(walkdir::DirEntry::into_path);
    let found: Vec<PathBuf> =
        below.filter(|it| it.join(CERTIFICATE_FILE).is_file()).take(2).collect();
    match &found[..] {
        [] => bail!("{} has no {CERTIFICATE_FILE}", path.display()),
        [only] => Ok(only.clone()),
        [first, second, ..] => bail!(
            "{} holds several certificates, such as {} and {}; name one",
            path.display(),
            first.display(),
            second.display()
        ),
    }
}

/// The files that a certificate at `path` consists of, or will once it is saved there.
pub fn files_of(path: &Path) -> Vec<PathBuf> {
    let folder = locate(path).unwrap_or_else(|_| path.into());
    // A certificate that cannot be read names no files, and its reader will say why.
    let evidence = files_named(&read_claims(&folder).unwrap_or_default());
    let names = evidence.iter().map(String::as_str).chain([CERTIFICATE_FILE, RECIPE_FILE]);
    names.map(|name| folder.join(name)).collect()
}

/// Removes the drafts of a run that was killed, and refuses a folder of other people's files.
fn clear_leftovers(folder: &Path) -> Result<()> {
    let has_certificate = folder.join(CERTIFICATE_FILE).exists();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_ours = name.starts_with("refutation-") || name == RECIPE_FILE;
        if name.starts_with(files::DRAFT_PREFIX) && name != LOCK_FILE {
            fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path))?;
        } else if !has_certificate && !is_ours && !files::is_clutter(&name) {
            bail!("it holds other files, such as {name}; choose a new or empty folder");
        }
    }
    Ok(())
}

/// Only plain names count, so that nothing outside the folder is touched.
fn is_plain(name: &str) -> bool {
    name != CERTIFICATE_FILE && Path::new(name).file_name().is_some_and(|plain| plain == name)
}

fn files_named(claims: &[Value]) -> BTreeSet<String> {
    // Only a refutation names files, and a witness is too large to copy for nothing.
    let refutations = claims.iter().filter(|claim| claim.get("formula").is_some());
    let claims: Vec<Claim> =
        refutations.filter_map(|claim| Claim::deserialize(claim).ok()).collect();
    claims.iter().flat_map(Claim::files).filter(|name| is_plain(name)).map(String::from).collect()
}
