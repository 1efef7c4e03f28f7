//! The product's own JSON: a tour file, and the witnesses of a certificate.

use anyhow::{Context, Result, bail, ensure};

use super::json;
use super::object::{Json, Object};
use crate::board::{Board, Shape, parse_codes};
use crate::checker::audit::Assertion;
use crate::notation::forms::codes;
use crate::notation::reading::Clues;
use crate::notation::text::{HOLE, Lines, excerpt};
use crate::notation::{Form, Hints, Reading, Stated, claims};

pub const FORMAT: &str = "destrier-tour";
pub const VERSION: u32 = 1;
const KEYS: [&str; 10] = [
    "format",
    "version",
    "board",
    "leaper",
    "codes",
    "title",
    "shape",
    "turns",
    "crossings",
    "cycles",
];

/// Reads an object in one of the product's formats, or returns `None` if it names none.
pub fn read(object: &Object, clues: &Clues) -> Result<Option<Vec<Reading>>> {
    let Some(format) = object.string("format").filter(|name| name.starts_with("destrier-")) else {
        return Ok(None);
    };
    let is_tour = format == FORMAT;
    ensure!(is_tour || format == "destrier-certificate", "a {format:?} file holds no tour");
    let version: u32 = object.require("version")?;
    ensure!(
        version == VERSION,
        "it is version {version} of {format}; this program reads {VERSION}"
    );
    Ok(Some(if is_tour { vec![tour(object, clues)?] } else { witnesses(object, clues)? }))
}

fn tour(object: &Object, clues: &Clues) -> Result<Reading> {
    if let Some(key) = object.keys().find(|key| !KEYS.contains(key)) {
        bail!("line {}: {FORMAT} has no key {}", object.line, excerpt(key));
    }
    let mut reading = cover(object, object.get("codes"), clues)?;
    reading.understood = format!("a {FORMAT} file");
    reading.title = object.parse::<String>("title")?.and_then(|title| claims::clean_title(&title));
    object.parse::<Shape>("shape")?;
    reading.assertions.extend(json::claims(object)?);
    Ok(reading)
}

fn witnesses(certificate: &Object, clues: &Clues) -> Result<Vec<Reading>> {
    let mut readings = Vec::new();
    for claim in certificate.get("claims").into_iter().flat_map(Json::items) {
        clues.budget.check()?;
        let Some(claim) = claim.object()? else { continue };
        let Some(problem) = claim.get("problem").map(Json::object).transpose()?.flatten() else {
            continue;
        };
        if claim.string("kind").as_deref() != Some("witness")
            || !matches!(problem.string("type").as_deref(), Some("cover" | "link"))
        {
            continue;
        }
        let mut reading = cover(&problem, claim.get("answer"), clues)?;
        reading.understood = "the witness of a certificate".into();
        reading.assertions.extend(json::claims(&problem)?);
        let counted = match problem.string("objective").as_deref() {
            Some("turns") => Some(Assertion::Turns(claim.require("value")?)),
            Some("crossings") => Some(Assertion::Crossings(claim.require("value")?)),
            _ => None,
        };
        let line = claim.get("value").map(|value| value.line);
        reading.assertions.extend(counted.map(|claim| Stated { assertion: claim, line }));
        reading.notes.push("only the witness was audited; `destrier check` checks the rest".into());
        reading.restates = true;
        reading.linked_circuits = problem.parse("circuits")?;
        readings.push(reading);
    }
    ensure!(!readings.is_empty(), "this certificate has no witness of a tour or a 2-factor");
    Ok(readings)
}

/// Reads rows of codes on the `board` and for the `leaper` that an object gives.
fn cover(object: &Object, rows: Option<Json>, clues: &Clues) -> Result<Reading> {
    let board: Board = object.require("board")?;
    let leaper = clues.hints.leaper.unwrap_or(object.require("leaper")?);
    let rows =
        rows.with_context(|| format!("line {}: the rows of codes are missing", object.line))?;
    let (mut values, mut lines, mut height) = (Vec::new(), Lines::default(), 0);
    for row in rows.items() {
        clues.budget.check()?;
        let (before, line) = (values.len(), row.line);
        lines.begin(before, line);
        for word in row.parse::<String>("a row of codes")?.split_whitespace() {
            let bits = if word == "." { Some(HOLE) } else { parse_codes(word).map(i32::from) };
            let word = || excerpt(word);
            values.push(bits.with_context(|| format!("line {line}: {} is no code", word()))?);
        }
        let length = values.len() - before;
        ensure!(length == board.width() as usize, "line {line}: a row of {length} on {board}");
        height += 1;
    }
    ensure!(height == board.height(), "line {}: there are {height} rows on {board}", rows.line);
    let is_same_size = |given: &Board| (given.width(), given.height()) == (board.width(), height);
    let width = board.width() as usize;
    let board = clues.hints.board.clone().filter(is_same_size).unwrap_or(board);
    let hints = Hints { board: Some(board), leaper: Some(leaper), ..Hints::default() };
    Ok(Reading {
        form: Form::Json,
        ..codes::from_bits(values, width, lines, &Clues { hints: &hints, ..*clues })?
    })
}
