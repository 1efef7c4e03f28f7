//! An entry of the OEIS in its internal format, whose lines `%S`, `%T` and `%U` hold the terms.

use crate::engine::budget::Budget;
use crate::notation::text::{Gap, Lexer, Role, Scan, Table};

/// The letter of a line such as `%S A316667 1,10,3,`, and what follows its number.
fn field(line: &str) -> Option<(char, &str)> {
    let mut marks = line.strip_prefix('%')?.chars();
    let letter = marks.next().filter(char::is_ascii_alphabetic)?;
    let rest = marks.as_str().strip_prefix(char::is_whitespace)?;
    let numbered =
        rest.strip_prefix('A').filter(|it| it.starts_with(|mark: char| mark.is_ascii_digit()));
    Some((
        letter,
        numbered.map_or(rest, |it| it.trim_start_matches(|mark: char| mark.is_ascii_digit())),
    ))
}

pub fn read(scan: &mut Scan, text: &str, line: u32, _: &Budget) -> Option<usize> {
    field(text).filter(|&(letter, _)| letter == 'S')?;
    let (mut length, mut table) = (0, Table::default());
    table.part(Gap::Text);
    for (text, line) in text.split_inclusive('\n').zip(line..) {
        match field(text) {
            Some(('I', _)) | None => break,
            Some(('S' | 'T' | 'U', terms)) => {
                Lexer::new(terms, false, None).for_each(|(token, _)| table.push_token(token, line));
            }
            // Only the name is about these terms. Comments and examples speak of other boards too.
            Some(('N', name)) => scan.set_aside(line, name, Role::Alone),
            Some(_) => scan.set_aside(line, "", Role::Alone),
        }
        length += text.len();
    }
    table.end_row();
    scan.tables.push(table);
    Some(length)
}
