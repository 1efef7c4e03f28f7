//! The certificates and recipes of `proofs/`, embedded so that an installed program has them.
//!
//! Nothing here is checked on reading. A figure taken from a claim may be shown as verified only
//! after [`BuiltIn::verify`], which accepts the claim only if its figures are right.

use anyhow::{Context, Result};
use include_dir::{Dir, File, include_dir};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::checker::Statement;
use crate::engine::budget::Budget;
use crate::engine::store::{self, CERTIFICATE_FILE};

static PROOFS: Dir = include_dir!("$CARGO_MANIFEST_DIR/proofs");

/// A claim or a recipe that nothing has checked yet.
#[derive(Clone)]
pub struct BuiltIn<T> {
    /// Its folder, from the root of the repository.
    pub source: String,
    pub content: T,
}

impl<C: Serialize> BuiltIn<C> {
    pub fn verify(&self, budget: &Budget) -> Result<Statement> {
        store::verify(&self.content, None, budget)
            .with_context(|| format!("cannot verify the built-in certificate {}", self.source))
    }
}

fn find(folder: &'static Dir, name: &str, found: &mut Vec<&'static File<'static>>) {
    found.extend(folder.files().filter(|file| file.path().ends_with(name)));
    folder.dirs().for_each(|inner| find(inner, name, found));
}

/// The files of this name under a folder of `proofs/`, which need not exist.
pub fn documents<T: DeserializeOwned>(folder: &str, name: &str) -> Result<Vec<BuiltIn<T>>> {
    let mut files = Vec::new();
    PROOFS.get_dir(folder).into_iter().for_each(|folder| find(folder, name, &mut files));
    let read = |file: &File| {
        let folder = file.path().parent().unwrap_or(file.path());
        let source = format!("proofs/{}", folder.display());
        let content = serde_json::from_slice(file.contents());
        let content = content.with_context(|| format!("cannot read the built-in {source}"))?;
        Ok(BuiltIn { source, content })
    };
    files.into_iter().map(read).collect()
}

/// The claims of the form `C` in all the certificates there.
pub fn claims<C: DeserializeOwned>(folder: &str) -> Result<Vec<BuiltIn<C>>> {
    #[derive(Deserialize)]
    struct Certificate {
        claims: Vec<serde_json::Value>,
    }
    let mut all = Vec::new();
    for BuiltIn { source, content } in documents::<Certificate>(folder, CERTIFICATE_FILE)? {
        let claims = content.claims.into_iter().flat_map(serde_json::from_value);
        all.extend(claims.map(|content| BuiltIn { source: source.clone(), content }));
    }
    Ok(all)
}

/// The sizes that have a folder of their own in a folder of `proofs/`.
pub fn sizes(folder: &str) -> impl Iterator<Item = usize> {
    let folders = PROOFS.get_dir(folder).into_iter().flat_map(Dir::dirs);
    folders.filter_map(|folder| folder.path().file_name()?.to_str()?.parse().ok())
}
