//! The facts and variables that solvers print: `move(1,1,2,3).`, `x[1,9] = 1`, `x_1_1_2_3 1`.

use super::{Lexer, Table, Token};

/// A longer list in brackets is a tour of its own, and no fact.
const MAX_BYTES: usize = 100;
const MAX_ARGUMENTS: usize = 8;

pub struct Fact<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub arguments: Vec<Token>,
    /// The value that a variable is given.
    pub value: Option<i32>,
}

/// The length of the brackets that a text starts with, as in `(1,2)` or `[1][2]`.
fn bracketed(text: &str) -> usize {
    let (mut depth, mut length) = (0, 0);
    for (at, byte) in text.bytes().take(MAX_BYTES).enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            _ if depth == 0 => break,
            b')' | b']' => depth -= 1,
            _ => {}
        }
        length = if depth == 0 { at + 1 } else { length };
    }
    length
}

/// The fact that starts with a word of this length, and its own length.
fn fact(text: &str, word: usize) -> Option<(Fact<'_>, usize)> {
    let end = word + bracketed(&text[word..]);
    let name = if end > word { word } else { text[..word].find('_')? };
    let inside = text[name..end].replace('_', ",");
    let argument = |(token, span): (Token, std::ops::Range<usize>)| match (
        token,
        &inside.as_bytes()[span.start..],
    ) {
        (Token::Number(_) | Token::Square(_), _) => Some(token),
        // The letter of a file, as in `at(b,3)`.
        (Token::Word, [letter @ b'a'..=b'z', b',', ..]) => {
            Some(Token::Number((letter - b'a' + 1).into()))
        }
        _ => None,
    };
    let arguments: Vec<Token> = Lexer::new(&inside, true, None).filter_map(argument).collect();
    let least = if end > word { 1 } else { 2 };
    if !text.starts_with(char::is_alphabetic) || !(least..=MAX_ARGUMENTS).contains(&arguments.len())
    {
        return None;
    }
    let after = text[end..].trim_start_matches([' ', '\t', '=', ':']);
    let written = &after[..after.bytes().take_while(|it| b"0123456789.e+-".contains(it)).count()];
    // A solver's 0.9999999 is 1. The `2.` of a numbered list is no value.
    let value = written.parse::<f64>().ok().filter(|it| it.abs() < 1e8 && !written.ends_with('.'));
    let length = if value.is_some() { text.len() - after.len() + written.len() } else { end };
    let value = value.map(|value| value.round() as i32);
    Some((Fact { name: &text[..name], text: &text[..length], arguments, value }, length))
}

/// Each fact of a line, and `None` for each other word or number.
pub fn items(mut text: &str) -> impl Iterator<Item = Option<Fact<'_>>> {
    std::iter::from_fn(move || {
        text = &text[text.find(char::is_alphanumeric)?..];
        let ends = |(at, mark): (usize, char)| {
            let joins =
                mark == '_' || (mark == '.' && text[at + 1..].starts_with(char::is_alphabetic));
            (at > MAX_BYTES || !(mark.is_alphanumeric() || joins)).then_some(at)
        };
        let word = text.char_indices().find_map(ends).unwrap_or(text.len());
        let (fact, length) =
            fact(text, word).map_or((None, word), |(it, length)| (Some(it), length));
        text = &text[length..];
        Some(fact)
    })
}

/// Whether a line starts with at least as many facts as other things.
pub fn is_line_of_facts(text: &str) -> bool {
    let lead: i32 = items(text).take(24).map(|item| if item.is_some() { 3 } else { -2 }).sum();
    lead > 0
}

/// If the last column holds the values of 0/1 variables, keeps the arguments of those that are 1.
pub fn true_variables(table: Table) -> Table {
    if !table.rows().all(|row| matches!(row, [.., 0 | 1])) {
        return table;
    }
    let rows = (0..table.height()).filter(|&row| table.row(row).ends_with(&[1]));
    table.pick(rows, |row| table.start(row)..table.start(row + 1) - 1)
}
