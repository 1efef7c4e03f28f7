//! The one way to read a user's file, and the one way to write an output.

mod apart;
mod format;
mod gzip;
mod input;
mod layout;
mod output;
mod patient;

use std::path::Path;

pub use apart::expect_apart;
pub use format::Versioned;
pub use gzip::{is_named_gzip, open_unpacked, write_as_named};
pub use input::{Source, decode, read_text};
pub use layout::write_json;
pub use output::{
    DRAFT_PREFIX, draft, ensure_parent, is_stdout, remove_drafts, write_stream, write_whole,
};

/// What to call an input in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Whether the system, and not a person, put a file of this name in a folder.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["lost+found", "Thumbs.db", "desktop.ini", "__MACOSX"].contains(&name)
}
