//! The files of a refutation, any of which may be packed with gzip.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::write_whole;
use crate::engine::budget::Budget;

const BUFFER_BYTES: usize = 1 << 16;

pub fn is_named_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "gz")
}

/// As [`write_whole`], and packed if the name ends in `.gz`.
pub fn write_as_named(
    path: &Path,
    budget: &Budget,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    if !is_named_gzip(path) {
        return write_whole(path, budget, fill);
    }
    write_whole(path, budget, |out| {
        // Higher levels take far longer, and save little more of a proof.
        let encoder = GzEncoder::new(out, Compression::fast());
        let mut packed = BufWriter::with_capacity(BUFFER_BYTES, encoder);
        fill(&mut packed)?;
        packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        Ok(())
    })
}

/// Like the checker, it goes by the first bytes and not by the name.
pub fn open_unpacked(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, File::open(path)?);
    if !file.fill_buf()?.starts_with(b"\x1f\x8b") {
        return Ok(Box::new(file));
    }
    Ok(Box::new(BufReader::with_capacity(BUFFER_BYTES, MultiGzDecoder::new(file))))
}
