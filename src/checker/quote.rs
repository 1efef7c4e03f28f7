//! Showing text that somebody else chose: a path, a key or a word of a certificate. Printed as it
//! is, such text could break the line, move the cursor, or read as a verdict of the checker's own.

use std::fmt::Write;

/// No path is longer, and a message has no use for more.
const MOST_BYTES: usize = 4096;

/// Ordinary text as it is, and any other percent-encoded, which leaves it no space or colon.
///
/// Ordinary text is too few words for a sentence, has no label such as `verified: `, and cannot
/// close the brackets or quotes around it. Letters without case are left out, since some of them
/// look like a space or a colon.
pub(crate) fn shown(text: &str) -> String {
    let is_ordinary = |it: char| match it {
        '[' | ']' | '`' | '"' => false,
        _ => matches!(it, ' '..='~') || it.is_lowercase() || it.is_uppercase(),
    };
    if text.len() <= MOST_BYTES
        && text.chars().all(is_ordinary)
        && text.matches(' ').count() <= 3
        && !text.contains(": ")
        && !text.to_lowercase().contains("verified:")
    {
        return text.to_owned();
    }
    let encoded = |byte: u8| match byte {
        b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'.' | b'_' | b'-' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    text.bytes().take(MOST_BYTES).map(encoded).collect()
}

/// Two hexadecimal digits for each byte of a hash.
pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    let mut digits = String::new();
    for byte in bytes {
        let _ = write!(digits, "{byte:02x}");
    }
    digits
}
