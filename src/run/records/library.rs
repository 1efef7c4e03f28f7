//! The certificates and recipes of `proofs/`, embedded so that an installed program has them.
//!
//! Nothing here is checked on reading. A figure taken from a claim may be shown as verified only
//! after `Entry::verify`, which accepts the claim only if its figures are right.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use include_dir::{Dir, File, include_dir};
use serde_json::Value;

use crate::board::{Board, Cover, Leaper};
use crate::checker::{Statement, verify_claim};
use crate::engine::store::{CERTIFICATE_FILE, RECIPE_FILE};

static PROOFS: Dir = include_dir!("$CARGO_MANIFEST_DIR/proofs");

/// A claim or a recipe that nothing has checked yet.
#[derive(Clone)]
pub struct Entry {
    /// Its folder, from the root of the repository.
    pub source: String,
    pub json: Value,
}

impl Entry {
    pub fn is_a(&self, kind: &str) -> bool {
        self.json["kind"] == kind
    }

    pub fn verify(&self) -> Result<Statement> {
        verify_claim(&self.json, None, &AtomicBool::new(false))
            .with_context(|| format!("the built-in certificate {} does not verify", self.source))
    }

    /// The knight's moves of a witness, or of a family's base.
    pub fn cover(&self) -> Result<Cover> {
        let rows: Vec<String> = serde_json::from_value(self.json["answer"].clone())?;
        Cover::from_rows(Board::rectangle(rows.len(), rows.len())?, Leaper::KNIGHT, &rows)
    }
}

fn find(folder: &'static Dir, name: &str, found: &mut Vec<&'static File<'static>>) {
    found.extend(folder.files().filter(|file| file.path().ends_with(name)));
    folder.dirs().for_each(|inner| find(inner, name, found));
}

fn documents(folder: &str, name: &str) -> Result<Vec<Entry>> {
    let mut files = Vec::new();
    PROOFS.get_dir(folder).into_iter().for_each(|folder| find(folder, name, &mut files));
    let read = |file: &File| {
        let folder = file.path().parent().unwrap_or(file.path());
        let source = format!("proofs/{}", folder.display());
        let json = serde_json::from_slice(file.contents());
        Ok(Entry {
            json: json.with_context(|| format!("cannot read the built-in {source}"))?,
            source,
        })
    };
    files.into_iter().map(read).collect()
}

/// The claims of every certificate under a folder of `proofs/`, which need not exist.
pub fn claims(folder: &str) -> Result<Vec<Entry>> {
    let mut claims = Vec::new();
    for Entry { source, mut json } in documents(folder, CERTIFICATE_FILE)? {
        let listed: Vec<Value> = serde_json::from_value(json["claims"].take())?;
        claims.extend(listed.into_iter().map(|json| Entry { source: source.clone(), json }));
    }
    Ok(claims)
}

pub fn recipes(folder: &str) -> Result<Vec<Entry>> {
    documents(folder, RECIPE_FILE)
}

/// The sizes that have a folder of their own in a folder of `proofs/`.
pub fn sizes(folder: &str) -> impl Iterator<Item = usize> {
    let folders = PROOFS.get_dir(folder).into_iter().flat_map(Dir::dirs);
    folders.filter_map(|folder| folder.path().file_name()?.to_str()?.parse().ok())
}
