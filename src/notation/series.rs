//! Writes many tours one after another, as they are found: as plain text with an empty line between
//! them, or as the list `tours` in one JSON object.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::{Notation, write};
use crate::board::Cover;

/// The tours, in a folder that `list` wrote.
pub const LIST_FILE: &str = "tours.txt";

pub struct Series<'a> {
    notation: Notation,
    is_object: bool,
    out: &'a mut dyn Write,
    has_begun: bool,
}

impl<'a> Series<'a> {
    pub fn new(notation: Notation, is_object: bool, out: &'a mut dyn Write) -> Self {
        Self { notation, is_object, out, has_begun: false }
    }

    pub fn add(&mut self, tour: &Cover) -> Result<()> {
        let mut text = Vec::new();
        write(tour, self.notation, &mut text)?;
        let before = match (self.is_object, std::mem::replace(&mut self.has_begun, true)) {
            (true, false) => "{\"tours\":[",
            (true, true) => ",",
            (false, false) => "",
            (false, true) => "\n",
        };
        if self.is_object && self.notation == Notation::Json {
            text.retain(|&byte| byte != b'\n');
        } else if self.is_object {
            text = serde_json::to_vec(&String::from_utf8(text)?)?;
        }
        self.out.write_all(before.as_bytes())?;
        Ok(self.out.write_all(&text)?)
    }

    /// An object also gets the keys of `result`, which must have some.
    pub fn end(self, result: &impl Serialize) -> Result<()> {
        if self.is_object {
            let start = if self.has_begun { "" } else { "{\"tours\":[" };
            writeln!(self.out, "{start}],{}", &serde_json::to_string(result)?[1..])?;
        }
        Ok(())
    }
}
