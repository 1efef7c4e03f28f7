//! Keeps every command from writing over its own input, or writing two outputs to one file.
//!
//! The arguments say by their types which is which: an [`OutputFile`] is written, and any other
//! path is read or is a certificate folder. So a new command is covered without a line of its own.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;

use crate::board::Board;
use crate::engine::{files, store};

/// A file that a command writes, or `-` for standard output.
#[derive(Clone, Debug)]
pub struct OutputFile(PathBuf);

impl From<OsString> for OutputFile {
    fn from(name: OsString) -> Self {
        Self(name.into())
    }
}

impl Deref for OutputFile {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

/// Refuses the command before it starts, if an output would destroy something that it names.
pub fn expect_apart(matches: &ArgMatches) -> Result<()> {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    let mut innermost = matches;
    while let Some((_, inner)) = innermost.subcommand() {
        innermost = inner;
    }
    for id in innermost.ids().map(clap::Id::as_str) {
        outputs.extend(values::<OutputFile>(innermost, id).map(|file| file.0.clone()));
        inputs.extend(values::<PathBuf>(innermost, id).cloned());
        if id == "board" {
            let is_mask = |board: &&String| board.parse::<Board>().is_err();
            inputs.extend(values::<String>(innermost, id).filter(is_mask).map(PathBuf::from));
        }
    }
    if outputs.is_empty() {
        return Ok(());
    }
    inputs.extend(inputs.clone().iter().flat_map(|path| store::files_of(path)));
    // Converting a file in place keeps its tour.
    if matches.subcommand_name() == Some("convert") {
        let converted: Vec<&PathBuf> = values(innermost, "file").collect();
        inputs.retain(|input| {
            !converted.contains(&input) || input.ends_with(store::CERTIFICATE_FILE)
        });
    }
    files::expect_apart(&inputs, &outputs)
}

/// The values of an argument, if they are of the type `T`.
fn values<'a, T: Clone + Send + Sync + 'static>(
    matches: &'a ArgMatches,
    id: &str,
) -> impl Iterator<Item = &'a T> + use<'a, T> {
    matches.try_get_many::<T>(id).ok().flatten().into_iter().flatten()
}
