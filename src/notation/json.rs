//! JSON objects that hold a tour and claims about it, such as those of Nil Mamano's
//! `MinCrossingsKnightsTour`. Bare lists are read as text.

use anyhow::{Context, Result, bail, ensure};

use super::object::{Json, Object, count_lines};
use super::{Form, Hints, MAX_MISSES, MAX_TOURS, Reading, Stated, codes, native, prose, text};
use crate::checker::audit::Assertion;

/// The keys that may hold moves.
const MOVES: [&str; 9] =
    ["order", "grid", "tour", "cells", "path", "moves", "squares", "board", "solution"];
type Count = fn(i64) -> Assertion;
const COUNTS: [(&str, Count); 7] = [
    ("n", |n| Assertion::Board([n, n])),
    ("T", Assertion::Turns),
    ("turns", Assertion::Turns),
    ("T_minus_8n", Assertion::TurnsMinus8n),
    ("crossings", Assertion::Crossings),
    ("brute_crossings", Assertion::Crossings),
    ("cycles", Assertion::Cycles),
];

/// Whether a text starts as an object does, or a list of objects.
fn starts_object(text: &str) -> bool {
    let text = text.strip_prefix('[').unwrap_or(text).trim_start();
    text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether a text starts as `[{"row": 0, "col": 0}, ...` does.
pub fn names_rows_first(text: &str) -> bool {
    let first_key =
        text.trim_start_matches(|mark: char| mark.is_whitespace() || "[{".contains(mark));
    first_key.starts_with("\"r") || first_key.starts_with("'r")
}

/// Reads every object of a text, or returns `None` if the text has no such tour.
pub fn read(text: &str, hints: &Hints) -> Result<Option<Vec<Reading>>> {
    let mut readings = Vec::new();
    let mut first_keys = None;
    let (mut done, mut line, mut objects) = (0, 1, 0);
    for brace in memchr::memchr_iter(b'{', text.as_bytes()) {
        let Some(before) = text.get(done..brace) else { continue };
        let listed = before.trim_end().strip_suffix('[').map(str::len);
        let start = done + listed.unwrap_or(before.len());
        if !starts_object(&text[start..]) {
            // So many lists in braces are Mathematica's, and no object will follow.
            if brace - done > 1 << 20 {
                break;
            }
            continue;
        }
        line += count_lines(&text[done..start]);
        let json = Json::starting(&text[start..], line)?;
        let values = if listed.is_some() { json.items().collect() } else { vec![json] };
        for value in values {
            hints.budget.check()?;
            let Some(object) = value.object()? else { continue };
            if ["x", "row", "r"].iter().any(|key| object.get(key).is_some())
                && object.keys().count() == 2
            {
                return Ok(None);
            }
            hints.budget.check()?;
            first_keys.get_or_insert_with(|| object.keys().take(12).collect::<Vec<_>>().join(", "));
            readings.extend(read_object(&object, hints)?);
            objects += 1;
            ensure!(objects <= MAX_MISSES + 2 * readings.len(), "{objects} objects hold no tour");
            ensure!(readings.len() <= MAX_TOURS, "it is past the limit of {MAX_TOURS} tours");
        }
        line += count_lines(json.text);
        done = start + json.text.len();
    }
    match first_keys {
        _ if !readings.is_empty() => Ok(Some(readings)),
        Some(keys) if text[done..].trim().is_empty() && starts_object(text.trim_start()) => bail!(
            "its JSON has none of the keys that hold a tour ({}); it has {:?}",
            MOVES.join(", "),
            keys.chars().take(200).collect::<String>()
        ),
        _ => Ok(None),
    }
}

fn read_object(object: &Object, hints: &Hints) -> Result<Vec<Reading>> {
    if let Some(readings) = native::read(object, hints)? {
        return Ok(readings);
    }
    let mut claims = claims(object)?;
    let stated = claims.iter().find_map(|stated| match stated.assertion {
        Assertion::Board([a, b]) | Assertion::Sides([a, b]) => {
            Some([a.try_into().ok()?, b.try_into().ok()?])
        }
        _ => None,
    });
    let hints = &Hints {
        sides: stated,
        leaper: hints.leaper.or(object.parse("leaper")?),
        from: hints.from.filter(|&form| form != Form::Json),
        ..hints.clone()
    };
    let mut readings: Vec<Reading> = Vec::new();
    for key in MOVES {
        let Some(value) = object.get(key) else { continue };
        for mut reading in read_moves(key, value, hints).with_context(|| format!("in {key:?}"))? {
            reading.understood = format!("JSON whose {key:?} holds {}", reading.understood);
            reading.restates =
                readings.first().is_some_and(|first| !first.understood.contains(key));
            readings.push(reading);
        }
    }
    if readings.is_empty() {
        return nested(object, hints);
    }
    claims.dedup_by_key(|stated| stated.assertion);
    for reading in &mut readings {
        reading.assertions.extend(&claims);
        let name = ["title", "name", "key"].iter().find_map(|key| object.string(key));
        reading.title = name.and_then(|name| prose::clean_title(&name));
        if let Some(status) = object.string("status").and_then(|status| prose::clean_title(&status))
        {
            reading.notes.push(format!("its status {status} is no evidence, and was not checked"));
        }
    }
    Ok(readings)
}

/// The tours of `{"tours": [...]}`.
fn nested(object: &Object, hints: &Hints) -> Result<Vec<Reading>> {
    let mut readings = Vec::new();
    for key in ["tours", "solutions", "results", "result", "data", "tour"] {
        let Some(value) = object.get(key) else { continue };
        let values =
            if value.text.starts_with('[') { value.items().collect() } else { vec![value] };
        for value in values {
            readings.extend(match value.object()? {
                Some(inner) => read_object(&inner, hints)?,
                None => read_moves(key, value, hints)?,
            });
        }
    }
    Ok(readings)
}

fn read_moves(key: &str, value: Json, hints: &Hints) -> Result<Vec<Reading>> {
    let string = if value.text.starts_with('"') { Some(value.parse::<String>(key)?) } else { None };
    if let Some(packed) = string.as_ref().filter(|_| key == "cells") {
        let side = packed.len().isqrt();
        let given = hints.board.as_ref().map(|board| board.width() as usize);
        let width = if side * side == packed.len() {
            side
        } else {
            hints.sides.map(|s| s[0]).or(given).unwrap_or(side)
        };
        return Ok(vec![codes::read_packed(packed, width, value.line, hints)?]);
    }
    // A size such as "board": "8x8" or [8, 8] is no tour.
    let is_size = key == "board" && value.text.len() < 24;
    if is_size || (string.is_none() && !value.text.starts_with('[')) {
        return Ok(Vec::new());
    }
    let rows_in_strings =
        value.items().next().is_some_and(|row| row.text.starts_with('"') && row.text.contains(' '));
    let (tables, prose) = if rows_in_strings {
        (vec![native::rows(value, hints)?], Vec::new())
    } else {
        text::scan(string.as_deref().unwrap_or(value.text), value.line, &hints.budget)?
    };
    if let Some(stray) = prose.first() {
        bail!("line {}: {} is no part of a tour", stray.line, text::excerpt(stray.text));
    }
    let rows_first = key == "order" || names_rows_first(value.text);
    super::read_tables(tables, &[], &Hints { rows_first, ..hints.clone() })
}

/// A count may be saved as `92`, `92.0` or `"92"`.
fn whole_number(value: Json, key: &str) -> Result<i64> {
    let text = value.text.trim_matches('"').trim();
    let number = text.strip_suffix(".0").unwrap_or(text).parse().ok();
    number.with_context(|| {
        format!("line {}: {key:?} is {}, not a whole number", value.line, text::excerpt(text))
    })
}

/// Everything that an object says about its tour.
pub fn claims(object: &Object) -> Result<Vec<Stated>> {
    let mut claims = Vec::new();
    let mut state =
        |claim, value: Json| claims.push(Stated { assertion: claim, line: Some(value.line) });
    if let (Some(width), Some(height)) = (object.get("width"), object.get("height")) {
        state(
            Assertion::Sides([whole_number(width, "width")?, whole_number(height, "height")?]),
            width,
        );
    }
    for (key, claim) in COUNTS {
        match object.get(key) {
            // A list of the cycles, or of their lengths.
            Some(value) if value.text.starts_with('[') && key != "n" => {
                state(claim(value.items().count() as i64), value);
            }
            Some(value) => state(claim(whole_number(value, key)?), value),
            None => {}
        }
    }
    for key in ["closed", "shape", "kind", "mode"] {
        let Some(value) = object.get(key) else { continue };
        match (key, value.text.trim_matches('"').to_lowercase().as_str()) {
            ("closed", "true") | ("mode", "tour") | (_, "closed") => {
                state(Assertion::Closed, value);
            }
            ("closed", "false") | (_, "open") => state(Assertion::Open, value),
            (_, "two-factor" | "2f") => state(Assertion::TwoFactor, value),
            _ => {}
        }
    }
    Ok(claims)
}
