//! JSON values as stretches of text, so that a large tour is never copied and keeps its lines.

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Deserializer;

use crate::notation::text::MAX_DEPTH;

const MAX_KEYS: usize = 10_000;

/// The text of one valid JSON value.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub text: &'a str,
    pub line: u32,
}

pub struct Object<'a> {
    pub text: &'a str,
    pub line: u32,
    members: Vec<(String, Json<'a>)>,
}

pub fn count_lines(text: &str) -> u32 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32
}

/// Refuses deep nesting before the parser, which skips values at any depth, has to read it all.
pub fn limit_depth(text: &str, line: u32) -> Result<()> {
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    for byte in text.bytes() {
        match byte {
            _ if in_string => {
                in_string = is_escaped || byte != b'"';
                is_escaped = !is_escaped && byte == b'\\';
            }
            b'"' => in_string = true,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth <= 1 => break,
            b']' | b'}' => depth -= 1,
            b'\n' if depth == 0 => break,
            _ => {}
        }
        ensure!(depth <= MAX_DEPTH, "line {line}: brackets nest past the limit of {MAX_DEPTH}");
    }
    Ok(())
}

impl<'a> Json<'a> {
    /// The value that `text`, on this line, starts with.
    pub fn starting(text: &'a str, line: u32) -> Result<Self> {
        let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
        values.next().context("a JSON value is missing")?.map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let line = line as usize + error.line().saturating_sub(1);
            anyhow!("line {line}, column {}: the JSON is broken: {cause}", error.column())
        })?;
        Ok(Self { text: &text[..values.byte_offset()], line })
    }

    /// The items of a list, or the keys and values of an object in turn.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = self.text.strip_prefix(['[', '{']).unwrap_or("");
        let mut line = self.line;
        std::iter::from_fn(move || {
            let start = rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
            line += count_lines(&rest[..rest.len() - start.len()]);
            let item = Self::starting(start, line).ok()?;
            line += count_lines(item.text);
            rest = &start[item.text.len()..];
            Some(item)
        })
    }

    pub fn object(self) -> Result<Option<Object<'a>>> {
        if !self.text.starts_with('{') {
            return Ok(None);
        }
        let mut members: Vec<(String, Self)> = Vec::new();
        let mut items = self.items();
        while let (Some(key), Some(value)) = (items.next(), items.next()) {
            let name: String = key.parse("a key")?;
            // Whichever of two values were ignored, it could be a false claim.
            let is_new = members.iter().all(|(other, _)| *other != name);
            ensure!(is_new, "line {}: the key {name:?} appears twice", key.line);
            ensure!(members.len() < MAX_KEYS, "line {}: it has over {MAX_KEYS} keys", key.line);
            members.push((name, value));
        }
        Ok(Some(Object { text: self.text, line: self.line, members }))
    }

    pub fn parse<T: DeserializeOwned>(self, name: &str) -> Result<T> {
        serde_json::from_str(self.text).map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            anyhow!("line {}: {name}: {}", self.line, cause.chars().take(200).collect::<String>())
        })
    }
}

impl<'a> Object<'a> {
    /// The value of a key, in any case; `null` is as good as absent.
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        let exact = self.members.iter().find(|(name, _)| name == key);
        let similar = || {
            self.members.iter().find(|(name, _)| key.len() > 1 && name.eq_ignore_ascii_case(key))
        };
        exact.or_else(similar).map(|&(_, value)| value).filter(|value| value.text != "null")
    }

    pub fn parse<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(|value| value.parse(&format!("{key:?}"))).transpose()
    }

    pub fn require<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        self.parse(key)?.with_context(|| format!("line {}: the key {key:?} is missing", self.line))
    }

    /// The value of a key, if it is a string.
    pub fn string(&self, key: &str) -> Option<String> {
        self.parse(key).ok().flatten()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|(name, _)| name.as_str())
    }
}
