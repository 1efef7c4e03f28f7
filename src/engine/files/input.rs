//! Reading a user's file as text.
//!
//! The file may be a pipe or a terminal that never sends anything, so it is read through
//! [`Patient`], which waits only for as long as the budget lasts.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::name;
use super::patient::Patient;
use crate::engine::budget::Budget;

/// Room for 10^8 cells in the longest notation.
const MAX_BYTES: u64 = 4 << 30;

/// A text, or the file that holds it. A string converts to the first, and a path to the second.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// The text itself.
    Text(String),
    /// A file, or `-` for standard input. A tour may also come from a certificate's folder.
    File(PathBuf),
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self::File(path.into())
    }
}

impl Source {
    /// What to call it in a message.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Text(_) => "the text".into(),
            Self::File(path) => name(path),
        }
    }

    /// Has `parse` read the text. Its errors say that they are in this `kind` of input.
    pub(crate) fn parse<T>(
        &self,
        kind: &str,
        budget: &Budget,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Text(text) => parse(text).with_context(|| format!("in the {kind}")),
            Self::File(path) => parse(&read_text(path, budget)?)
                .with_context(|| format!("in the {kind} {}", name(path))),
        }
    }
}

/// Reads a file, or standard input for `-`, as text with `\n` or `\r\n` between its lines.
pub fn read_text(path: &Path, budget: &Budget) -> Result<String> {
    let read = || -> Result<String> {
        let source = if path == Path::new("-") {
            Patient::standard(io::stdin(), budget)?
        } else {
            Patient::reader(path, budget)?
        };
        let size = source.size()?;
        decode(read_limited(source, size)?)
    };
    read().with_context(|| format!("cannot read {}", name(path)))
}

fn read_limited(mut source: impl Read, size: u64) -> Result<Vec<u8>> {
    ensure!(size <= MAX_BYTES, "it is past the limit of 4 GiB");
    let mut bytes = Vec::new();
    source.by_ref().take(4096).read_to_end(&mut bytes)?;
    // Judged by its start, so that a huge or endless binary file is refused at once.
    ensure!(!bytes.windows(4).any(|run| run == [0; 4]), "it is binary, not text");
    bytes.reserve_exact((size as usize + 1).saturating_sub(bytes.len()));
    source.take(MAX_BYTES).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is past the limit of 4 GiB");
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 with its byte-order mark. Any other byte becomes U+FFFD.
pub fn decode(mut bytes: Vec<u8>) -> Result<String> {
    let mut text = match encoding_rs::UTF_8.decode(&bytes).0 {
        Cow::Owned(text) => text,
        // They are UTF-8 already. Keeping them saves a copy of what may be gigabytes.
        Cow::Borrowed(text) => {
            let byte_order_mark = bytes.len() - text.len();
            bytes.drain(..byte_order_mark);
            String::from_utf8(bytes)?
        }
    };
    if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
        bail!("it is binary, not text (a zero byte at offset {offset}); save it as UTF-8");
    }
    if !text.contains('\n') && text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    Ok(text)
}
