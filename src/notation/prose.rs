//! Titles and claims in the lines around a tour, such as `Closed tour of 8x8, 45 turns`.

use std::mem::discriminant;

use super::text::Prose;
use super::{Hints, Reading, Stated};
use crate::board::Leaper;
use crate::checker::audit::Assertion;

const MAX_TITLE: usize = 200;
/// Words that make a count a limit or a goal, and not a statement about this tour.
const HEDGES: [&str; 20] = [
    "bound",
    "bounds",
    "least",
    "most",
    "limit",
    "target",
    "record",
    "known",
    "than",
    "far",
    "trying",
    "searching",
    "looking",
    "under",
    "over",
    "previous",
    "<",
    ">",
    "≤",
    "≥",
];
const DENIALS: [&str; 7] = ["no", "not", "non", "false", "t", "or", "?"];

/// Lower-case words, numbers and marks, without spaces or quotes.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    let marks: Vec<char> = text.chars().take(1000).flat_map(char::to_lowercase).collect();
    for (at, &mark) in marks.iter().enumerate() {
        let digits_after = || marks[at + 1..].iter().take_while(|m| m.is_ascii_digit()).count();
        if mark == ',' && before.is_ascii_digit() && digits_after() == 3 {
            continue;
        }
        let mark = if mark == '×' { 'x' } else { mark };
        let is_same = (mark.is_alphabetic() && before.is_alphabetic())
            || (mark.is_ascii_digit() && before.is_ascii_digit());
        match words.last_mut() {
            Some(word) if is_same => word.push(mark),
            _ if mark.is_whitespace() || "\"'“”’*`_".contains(mark) => {}
            _ => words.push(mark.into()),
        }
        before = mark;
    }
    words
}

fn number(word: &str) -> Option<i64> {
    word.parse().ok()
}

fn counted(noun: &str) -> Option<fn(i64) -> Assertion> {
    match noun {
        "turns" => Some(Assertion::Turns),
        "crossings" => Some(Assertion::Crossings),
        "cycles" | "circuits" => Some(Assertion::Cycles),
        _ => None,
    }
}

fn claims_in(text: &str) -> Vec<Assertion> {
    let words = words(text);
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let is_hedged = has(&HEDGES);
    let mut claims = Vec::new();
    // A number that one noun has taken, as in `turns 45 crossings 69`, is not the next one's.
    let mut taken = None;
    for at in 0..words.len() {
        let back = |steps: usize| at.checked_sub(steps).map_or("", word);
        if let Some(claim) = counted(word(at)).filter(|_| !is_hedged) {
            let is_announced = matches!(word(at + 1), ":" | "=");
            let is_field = at == 0 && matches!(word(1), "," | ";");
            let after = at + 1 + usize::from(is_announced || is_field);
            let is_plain =
                !matches!(word(after + 1), "n" | "." | "x") || word(after + 2).is_empty();
            let is_free = taken != at.checked_sub(1)
                && !matches!(back(2), "." | "-" | "+" | "x" | "tour" | "solution" | "#");
            match (number(back(1)).filter(|_| is_free), number(word(after)).filter(|_| is_plain)) {
                (Some(count), _) if !is_announced => claims.push(claim(count)),
                (_, Some(count)) => {
                    claims.push(claim(count));
                    taken = Some(after);
                }
                _ => {}
            }
        } else if let (Some(a), "x" | "by", Some(b)) =
            (number(back(1)), word(at), number(word(at + 1)))
            && a > 0
            && b > 0
            // A second size on a line is that of a part.
            && !claims.iter().any(|claim| matches!(claim, Assertion::Sides(_)))
        {
            claims.push(Assertion::Sides([a, b]));
        }
    }
    let is_about_shape = has(&["tour", "path", "type", "kind", "shape"]) || words.len() <= 4;
    // The 0 of `closed: 0` denies; that of `from 0` does not.
    let is_denied = has(&DENIALS) || words.last().is_some_and(|last| last == "0");
    if is_about_shape && !is_denied && !is_hedged {
        match (has(&["closed", "reentrant", "entrant"]), has(&["open"]) && has(&["tour", "path"])) {
            (true, false) => claims.push(Assertion::Closed),
            (false, true) => claims.push(Assertion::Open),
            _ => {}
        }
    }
    claims
}

/// Reads `leaper 2,3` and `(2,3)-leaper`.
fn leaper_in(words: &[String]) -> Option<Leaper> {
    let words: Vec<&str> =
        words.iter().map(String::as_str).filter(|w| !"()[]-:=".contains(w)).collect();
    words.windows(4).find_map(|four| match four {
        ["leaper", a, ",", b] | [a, ",", b, "leaper"] => {
            Leaper::new(a.parse().ok()?, b.parse().ok()?).ok()
        }
        _ => None,
    })
}

/// The one value that every line with an opinion agrees on.
fn agreed<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// Adds what the prose says of the board, the piece and the axes to what the user said.
pub fn strengthen(prose: &[Prose], hints: &Hints) -> Hints {
    let sides =
        prose.iter().flat_map(|line| claims_in(line.text)).filter_map(|claim| match claim {
            Assertion::Sides([a, b]) => Some([a as usize, b as usize]),
            _ => None,
        });
    let leapers = prose.iter().filter_map(|line| leaper_in(&words(line.text)));
    let names_rows_first = |line: &Prose| {
        let words = words(line.text);
        let place = |names: &[&str]| words.iter().position(|word| names.contains(&word.as_str()));
        place(&["row"]).zip(place(&["col", "column"])).is_some_and(|(row, column)| row < column)
    };
    Hints {
        sides: hints.sides.or_else(|| agreed(sides)),
        leaper: hints.leaper.or_else(|| agreed(leapers)),
        rows_first: hints.rows_first || prose.iter().take(100).any(names_rows_first),
        ..hints.clone()
    }
}

/// A line as a title: without its comment marks and empty fields.
pub fn title(text: &str) -> Option<String> {
    let text = text.trim_start_matches(|mark: char| mark.is_whitespace() || "#%/,;".contains(mark));
    let text = text.trim_end_matches(|mark: char| mark.is_whitespace() || ",;:=".contains(mark));
    let text = text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text);
    // Letters that stand alone label the columns.
    let has_word = words(text).iter().any(|word| word.len() > 2);
    clean_title(text).filter(|_| has_word)
}

/// Text that is safe to print on one line of a terminal.
pub fn clean_title(text: &str) -> Option<String> {
    let visible = text.trim().chars().take(MAX_TITLE).map(|m| if m.is_control() { ' ' } else { m });
    Some(visible.collect::<String>()).filter(|title| !title.is_empty())
}

/// Gives each tour the title and the claims of the lines that belong to it.
pub fn attach(prose: &[Prose], readings: &mut [Reading]) {
    let until = |line: u32| prose.partition_point(|other| other.line <= line);
    let first_word =
        |line: &Prose| words(line.text).into_iter().find(|w| w.starts_with(char::is_alphabetic));
    let last_end = readings.last().map_or(0, |last| until(*last.line_span().end()));
    let (has_heading, has_footing) = (
        readings.first().is_some_and(|first| until(*first.line_span().start()) > 0),
        last_end < prose.len(),
    );
    let mut start = 0;
    for index in 0..readings.len() {
        let span = readings[index].line_span();
        let end = readings.get(index + 1).map_or(prose.len(), |next| {
            // Lines between two tours follow the pattern of the file's first and last lines.
            let from = until(*span.end());
            let between = &prose[from..until(next.line_span().start() - 1).max(from)];
            let opens =
                |line: &Prose| line.follows_empty_line || first_word(line) == first_word(&prose[0]);
            from + match (has_heading, has_footing) {
                (_, false) => 0,
                (false, true) => between.len(),
                (true, true) => between.iter().position(opens).unwrap_or(between.len()),
            }
        });
        let end = end.max(start);
        describe(&prose[start..end], &mut readings[index]);
        start = end;
    }
}

pub fn describe(prose: &[Prose], reading: &mut Reading) {
    let first_line = *reading.line_span().start();
    let mut heading = prose.iter().take_while(|line| line.line < first_line);
    reading.title = reading.title.take().or_else(|| heading.find_map(|line| title(line.text)));
    let mut stated: Vec<Stated> = Vec::new();
    for line in prose {
        for claim in claims_in(line.text) {
            // A log counts down as it improves, so only its last word before the tour stands.
            let is_same_kind = |old: &Stated| discriminant(&old.assertion) == discriminant(&claim);
            if line.line <= first_line {
                stated.retain(|old| !is_same_kind(old));
            }
            stated.push(Stated { assertion: claim, line: Some(line.line) });
        }
    }
    reading.assertions.extend(stated);
    let is_boast = |line: &&Prose| words(line.text).iter().any(|word| word == "optimal");
    if let Some(line) = prose.iter().find(is_boast) {
        reading
            .notes
            .push(format!("line {} says optimal, which an audit does not check", line.line));
    }
}
