//! JSON objects that hold a tour and claims about it, such as those of Nil Mamano's
//! `MinCrossingsKnightsTour`. Bare lists, and objects with other keys, are read as text.

use anyhow::{Context, Result};

use super::object::{Json, Object, limit_depth};
use super::{mapping, native};
use crate::board::Board;
use crate::checker::audit::Assertion;
use crate::notation::choose::Block;
use crate::notation::forms::codes;
use crate::notation::reading::Clues;
use crate::notation::text::{Lexer, Lines, Prose, Role, Scan, Table, Token, excerpt, scan};
use crate::notation::{Form, Hints, Reading, Stated, claims, ledger};

/// The keys that may hold moves.
const MOVES: [&str; 11] = [
    "order",
    "grid",
    "tour",
    "cells",
    "path",
    "moves",
    "squares",
    "board",
    "solution",
    "edges",
    "successors",
];
/// The keys that may hold more objects.
const NESTS: [&str; 6] = ["tours", "solutions", "results", "result", "data", "tour"];
/// A key made of these words, such as `start` or `num_turns`, is read with its value as prose.
const CLAIM_WORDS: &str = "title comment description start end square position semi magic semimagic sum constant n num number of total count turn turns crossing crossings board size rows cols columns";
/// So many objects of one line are tried, before it is taken for a list of something else.
const MAX_TRIES: usize = 16;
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

/// Whether a text starts with a brace, a key and a colon. Mathematica's `{"a1", "b3"}` does not.
fn starts_object(text: &str) -> bool {
    let key = text[1..].trim_start().strip_prefix('"').and_then(|key| key.split_once('"'));
    key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
}

/// Reads the first object of a line that holds a tour.
pub fn read(
    scan: &mut Scan,
    blocks: &mut Vec<Block>,
    text: &str,
    line: u32,
    clues: &Clues,
) -> Option<Result<usize>> {
    let mut from = 0;
    for _ in 0..MAX_TRIES {
        let start = from
            + memchr::memchr2(b'{', b'\n', &text.as_bytes()[from..])
                .filter(|&at| text.as_bytes()[from + at] == b'{')?;
        from = start + 1;
        if !starts_object(&text[start..]) {
            continue;
        }
        if let Err(error) = limit_depth(&text[start..], line) {
            return Some(Err(error));
        }
        let unread = |cause: String| Block::unread(Lines::single(line), cause);
        // What is not quite JSON may still be a list of Python's.
        let json = Json::starting(&text[start..], line)
            .map_err(|error| blocks.push(unread(error.to_string())))
            .ok()?;
        let (end, before) = (start + json.text.len(), blocks.len());
        let object = json.object().and_then(|object| object.context("it is no object"));
        match object.and_then(|object| read_object(&object, clues, blocks).map(|()| object)) {
            Err(error) => {
                blocks.push(unread(format!("{error:#}")));
                return Some(Ok(end));
            }
            Ok(object) if blocks.is_empty() => {
                let keys = excerpt(&object.keys().collect::<Vec<_>>().join(", "));
                let cause = format!(
                    "its JSON has none of the keys that hold a tour ({}); it has {keys}",
                    MOVES.join(", ")
                );
                blocks.push(Block { is_worded: true, ..unread(cause) });
            }
            Ok(_) => {}
        }
        if blocks[before..].iter().any(|block| block.reading.is_ok()) {
            if text[..start].contains(char::is_alphanumeric) {
                scan.set_aside(line, &text[..start], Role::Beside);
            }
            let rest = text[end..].trim_start_matches([' ', ',', '\r']);
            return Some(Ok(text.len() - rest.strip_prefix('\n').unwrap_or(rest).len()));
        }
        from = Some(end).filter(|_| !json.text.contains('\n'))?;
    }
    None
}

fn read_object(object: &Object, clues: &Clues, blocks: &mut Vec<Block>) -> Result<()> {
    clues.budget.check()?;
    if let Some(readings) = native::read(object, clues)? {
        blocks.extend(readings.into_iter().map(Block::declared));
        return Ok(());
    }
    if let Some((table, _)) = mapping::table(object.text, object.line, clues) {
        let scanned = Scan { tables: vec![table], ..Scan::default() };
        blocks.extend(ledger::tours(scanned, Vec::new(), clues)?.into_iter().map(Block::declared));
        return Ok(());
    }
    if !MOVES.iter().chain(&NESTS).any(|key| object.get(key).is_some()) {
        return Ok(());
    }
    let mut claims = claims(object)?;
    claims.dedup_by_key(|stated| stated.assertion);
    let sides = claims.iter().find_map(|stated| match stated.assertion {
        Assertion::Board(sides) | Assertion::Sides(sides) => {
            Some(sides.map(|side| side.max(1) as usize))
        }
        _ => None,
    });
    sides.map(|[width, height]| Board::rectangle(width, height)).transpose()?;
    let hints = &Hints {
        leaper: clues.hints.leaper.or(object.parse("leaper")?),
        from: clues.hints.from.filter(|&form| form != Form::Json),
        ..clues.hints.clone()
    };
    let (clues, before) = (&Clues { hints, sides: sides.or(clues.sides), ..*clues }, blocks.len());
    let add = |key: &str, value: Json, blocks: &mut Vec<Block>| {
        let restates =
            blocks[before..].iter().any(|block| block.reading.is_ok()) && MOVES.contains(&key);
        match read_moves(key, value, clues) {
            Ok(readings) => blocks.extend(readings.into_iter().map(|mut reading| {
                reading.understood = format!("JSON whose {key:?} holds {}", reading.understood);
                reading.restates = restates;
                reading.assertions.extend(&claims);
                describe(object, &mut reading);
                Block::declared(reading)
            })),
            Err(error) => blocks
                .push(Block::unread(Lines::single(value.line), format!("in {key:?}: {error:#}"))),
        }
    };
    MOVES
        .into_iter()
        .filter_map(|key| Some((key, object.get(key)?)))
        .for_each(|(key, value)| add(key, value, blocks));
    let has_moves = blocks.len() > before;
    for (key, value) in
        NESTS.into_iter().filter(|_| !has_moves).filter_map(|key| Some((key, object.get(key)?)))
    {
        for value in if value.text.starts_with('[') { value.items().collect() } else { vec![value] }
        {
            match value.object()? {
                Some(inner) => read_object(&inner, clues, blocks)?,
                None => add(key, value, blocks),
            }
        }
    }
    Ok(())
}

/// Reads the title, and the claims that are worded as a line of prose would be.
fn describe(object: &Object, reading: &mut Reading) {
    let name = ["title", "name", "key"].iter().find_map(|key| object.string(key));
    let mut prose = Vec::new();
    let is_known = |key: &str| COUNTS.iter().any(|count| key.eq_ignore_ascii_case(count.0));
    for (key, value) in
        object.keys().filter(|key| !is_known(key)).filter_map(|key| Some((key, object.get(key)?)))
    {
        let (words, line) = (claims::words(key), value.line);
        if value.text.len() < 200 && words.iter().all(|word| claims::is_in(CLAIM_WORDS, word)) {
            prose.push(Prose {
                line,
                text: format!("{key}: {}", value.text).into(),
                role: Role::Alone,
            });
        } else if let Some(what) = resembles(key, value) {
            let key = excerpt(key);
            let warning =
                format!("line {line}: the key {key} looks like {what}, and was not checked");
            reading.warnings.push(warning);
        }
    }
    ledger::take_claims(&prose.iter().collect::<Vec<_>>(), 0, reading);
    reading.title = name.and_then(|name| claims::clean_title(&name));
    if let Some(status) = object.string("status").and_then(|status| claims::clean_title(&status)) {
        reading.notes.push(format!("its status {status} is no evidence, and was not checked"));
    }
}

/// What the author may have meant by a key that is not read.
fn resembles(key: &str, value: Json) -> Option<&'static str> {
    let names =
        |nouns: &[&str], text: &str| nouns.iter().any(|it| text.to_lowercase().contains(it));
    let inner = value.object().ok().flatten().filter(|_| !NESTS.contains(&key));
    let mut keys = inner.iter().flat_map(Object::keys).chain([key]);
    let is_read = MOVES.iter().any(|it| key.eq_ignore_ascii_case(it));
    let is_list = value.text.len() > 100 && value.text.starts_with('[');
    if keys.any(|key| names(&["turns", "crossings"], key)) {
        Some("a claim")
    } else {
        (!is_read && is_list && names(&["tour", "path", "solution"], key)).then_some("a tour")
    }
}

fn read_moves(key: &str, value: Json, clues: &Clues) -> Result<Vec<Reading>> {
    let string = if value.text.starts_with('"') { Some(value.parse::<String>(key)?) } else { None };
    if let Some(packed) = string.as_ref().filter(|_| key == "cells") {
        let side = packed.len().isqrt();
        let given = clues.hints.board.as_ref().map(|board| board.width() as usize);
        let stated =
            clues.sides.map(|sides| sides[0]).or(given).filter(|_| side * side != packed.len());
        return Ok(vec![codes::read_packed(packed, stated.unwrap_or(side), value.line, clues)?]);
    }
    // A size such as "board": "8x8" or [8, 8] is no tour, and nor is a word.
    let is_size =
        (key == "board" && value.text.len() < 24) || !value.text.contains(char::is_numeric);
    if is_size || (string.is_none() && !value.text.starts_with('[')) {
        return Ok(Vec::new());
    }
    let has_rows = value.items().next().is_some_and(|row| {
        row.text.starts_with('"') && row.text.contains(' ') && !row.text.contains('(')
    });
    let text = string.as_deref().unwrap_or(value.text);
    let scanned = if has_rows {
        rows(value)?
    } else {
        scan(text, value.line, clues.budget, &mut |_, _, _| Ok(None))?
    };
    let clues = Clues { rows_first: key == "order" || ledger::names_rows_first(text), ..*clues };
    let mut readings = ledger::tours(scanned, Vec::new(), &clues)?;
    for reading in readings.iter_mut().filter(|_| string.is_some()) {
        reading.span = [value.line; 2];
    }
    Ok(readings)
}

/// The table of a list of strings, each of which is a row.
fn rows(list: Json) -> Result<Scan> {
    let mut table = Table::default();
    table.part(crate::notation::text::Gap::Text);
    for row in list.items() {
        for (token, _) in Lexer::new(&row.parse::<String>("a row")?, false, None) {
            anyhow::ensure!(token != Token::Word, "line {}: a row holds words", row.line);
            table.push_token(token, row.line);
        }
        table.end_row();
    }
    Ok(Scan { tables: vec![table], ..Scan::default() })
}

/// A count may be saved as `92`, `92.0` or `"92"`.
fn whole_number(value: Json, key: &str) -> Result<i64> {
    let text = value.text.trim_matches('"').trim();
    let number = text.strip_suffix(".0").unwrap_or(text).parse().ok();
    number.with_context(|| {
        format!("line {}: {key:?} is {}, not a whole number", value.line, excerpt(text))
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
