//! JSON laid out for reading: whatever fits on a line stays on one, and a grid has a line per row.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::write_whole;
use crate::engine::budget::Budget;

const LINE_WIDTH: usize = 90;

/// Writes the file whole or not at all. These files hold results, so no limit cuts this short.
pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let value = serde_json::to_value(value)?;
    write_whole(path, &Budget::unlimited(), |out| {
        lay_out(out, &value, 0)?;
        Ok(writeln!(out)?)
    })
}

/// What is left of `room` after writing the value on one line, roughly, if it fits.
fn room_after(value: &Value, room: usize) -> Option<usize> {
    match value {
        Value::Array(items) if items.len() > 1 && items.iter().all(Value::is_string) => None,
        Value::Array(items) => items.iter().try_fold(room, |room, item| room_after(item, room)),
        Value::Object(entries) => (entries.iter())
            .try_fold(room, |room, (key, item)| room_after(item, room.checked_sub(key.len() + 3)?)),
        Value::String(text) => room.checked_sub(text.len() + 3),
        _ => room.checked_sub(3),
    }
}

fn lay_out(out: &mut dyn Write, value: &Value, depth: usize) -> io::Result<()> {
    let is_long = room_after(value, LINE_WIDTH).is_none();
    let (brackets, entries): (_, Vec<(Option<&String>, &Value)>) = match value {
        Value::Array(items) if is_long && !items.iter().all(Value::is_number) => {
            (['[', ']'], items.iter().map(|item| (None, item)).collect())
        }
        Value::Object(entries) if is_long || depth == 0 => {
            (['{', '}'], entries.iter().map(|(key, item)| (Some(key), item)).collect())
        }
        _ => return write!(out, "{value}"),
    };
    let indent = "  ".repeat(depth);
    write!(out, "{}", brackets[0])?;
    for (index, (key, item)) in entries.into_iter().enumerate() {
        write!(out, "{}\n{indent}  ", if index == 0 { "" } else { "," })?;
        if let Some(key) = key {
            write!(out, "{}: ", Value::from(key.as_str()))?;
        }
        lay_out(out, item, depth + 1)?;
    }
    write!(out, "\n{indent}{}", brackets[1])
}
