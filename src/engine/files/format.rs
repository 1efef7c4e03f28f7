//! The product's own JSON files, each of which names its format and version.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use super::{name, read_text};
use crate::engine::budget::Budget;

/// One of the product's own JSON formats, at the newest version that this program knows.
pub struct Versioned {
    pub name: &'static str,
    pub version: u64,
}

#[derive(serde::Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

impl Versioned {
    /// The format that a JSON text says it is in, if any.
    pub fn named_in(text: &str) -> Option<String> {
        serde_json::from_str::<Header>(text).ok()?.format
    }

    pub fn parse<T: DeserializeOwned>(&self, text: &str) -> Result<T> {
        let Self { name, version: newest } = *self;
        ensure!(!text.trim().is_empty(), "it is empty");
        ensure!(text.contains('{'), "it is not a {name} file, which is a JSON object");
        let header: Header = serde_json::from_str(text).context("it is not the expected JSON")?;
        let found = header.format.context("it has no \"format\"")?;
        ensure!(found == name, "its \"format\" is not \"{name}\" but {found:?}");
        let version =
            header.version.filter(|&version| version > 0).context("it has no \"version\"")?;
        ensure!(
            version <= newest,
            "it is version {version} of {name}, and this program reads up to {newest}; upgrade destrier"
        );
        Ok(serde_json::from_str(text)?)
    }

    /// For a file that the program keeps in a folder of its own, and that cannot keep it waiting.
    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<T> {
        self.read_within(path, &Budget::unlimited())
    }

    /// For a file that a user names, which may be a pipe.
    pub fn read_within<T: DeserializeOwned>(&self, path: &Path, budget: &Budget) -> Result<T> {
        self.parse(&read_text(path, budget)?).with_context(|| format!("cannot read {}", name(path)))
    }
}
