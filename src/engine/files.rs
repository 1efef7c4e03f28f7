//! Reading text as people save it, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// Room for 10^8 cells in the longest notation.
const MAX_BYTES: u64 = 4 << 30;
/// Marks a file or folder that is still being written.
pub const DRAFT_PREFIX: &str = ".destrier-";

/// What to call a file in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`, as text with `\n` or `\r\n` between its lines.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || -> Result<String> {
        if path == Path::new("-") {
            return decode(read_limited(io::stdin().lock(), 0)?);
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        decode(read_limited(file, size)?)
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

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and otherwise Latin-1.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        char::decode_utf16(units).collect::<Result<String, _>>().context("it is broken UTF-16")
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => utf16(u16::from_be_bytes)?,
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().map(|&b| char::from(b)).collect()),
    };
    if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
        bail!("it is binary, not text (a zero byte at offset {offset})");
    }
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if !text.contains('\n') && text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    Ok(text)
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
    builder.prefix(DRAFT_PREFIX);
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    builder
}

/// Writes a file whole or not at all; `-` is standard output.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let stream = |target: &mut dyn Write| -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, target);
        fill(&mut out)?;
        Ok(out.flush()?)
    };
    if path == Path::new("-") {
        return stream(&mut io::stdout().lock());
    }
    let write = || -> Result<()> {
        ensure!(!path.is_dir(), "it is a folder");
        // A device or a pipe must be written to, not replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return stream(&mut File::create(path)?);
        }
        let mut unfinished = draft(0o666).tempfile_in(ensure_parent(path)?)?;
        stream(unfinished.as_file_mut())?;
        unfinished.as_file().sync_all()?;
        unfinished.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// One of the product's own JSON formats, at the newest version that this program knows.
pub struct Format {
    pub name: &'static str,
    pub version: u64,
}

#[derive(serde::Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

impl Format {
    /// The format that a JSON text says it is in, if any.
    pub fn named_in(text: &str) -> Option<String> {
        serde_json::from_str::<Header>(text).ok()?.format
    }

    pub fn parse<T: serde::de::DeserializeOwned>(&self, text: &str) -> Result<T> {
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

    pub fn read<T: serde::de::DeserializeOwned>(&self, path: &Path) -> Result<T> {
        self.parse(&read_text(path)?).with_context(|| format!("cannot read {}", name(path)))
    }
}
