//! A mapping in braces, such as a dict of Python, between squares and their steps or from each square
//! to the next. As plain text it would be read in the order of its keys, whatever its values say.

use super::object::count_lines;
use crate::notation::Form;
use crate::notation::reading::Clues;
use crate::notation::text::{Gap, Heading, Lexer, Role, Scan, Table, Token};

/// So many braces of one line are tried, before it is taken for a list of something else.
const MAX_TRIES: usize = 16;

/// Reads the first mapping that starts on a line.
pub fn read(scan: &mut Scan, text: &str, line: u32, clues: &Clues) -> Option<usize> {
    let marks = memchr::memchr2_iter(b'{', b'\n', text.as_bytes());
    let mut braces = marks.take_while(|&at| text.as_bytes()[at] == b'{').take(MAX_TRIES);
    let (start, (table, length)) =
        braces.find_map(|at| Some((at, table(&text[at..], line, clues)?)))?;
    if text[..start].contains(char::is_alphanumeric) {
        scan.set_aside(line, &text[..start], Role::Beside);
    }
    scan.tables.push(table);
    let rest = text[start + length..].trim_start_matches([' ', ',', ')', ']', '}', '\r']);
    Some(text.len() - rest.strip_prefix('\n').unwrap_or(rest).len())
}

/// A row for each entry of the mapping that a text starts with, and the mapping's length.
pub fn table(text: &str, mut line: u32, clues: &Clues) -> Option<(Table, usize)> {
    let tokens = Lexer::new(text, false, None).skip(1).take_while(|_| !clues.budget.is_spent());
    let mut tokens = tokens.filter(|(token, _)| !matches!(token, Token::Delimiter(_))).peekable();
    let (mut table, mut counted) = (Table::default(), 0);
    table.part(Gap::Text);
    loop {
        let (token, span) = tokens.peek()?.clone();
        if token == Token::Close {
            return (table.height() >= clues.least_rows()).then_some((table, span.end));
        }
        (line, counted) = (line + count_lines(&text[counted..span.start]), span.start);
        let [key, value] = entry(tokens.by_ref().map(|(token, _)| token))?;
        // The last square of an open tour has no next.
        if value == [Token::Hole] {
            continue;
        }
        let steps = Heading { has_steps: true, spare_columns: 1, ..Heading::default() };
        let (heading, row) = match (&key[..], &value[..]) {
            ([Token::Number(_)], square) if is_square(square) => (steps, [key, value]),
            (square, [Token::Number(_)]) if is_square(square) => (steps, [value, key]),
            (from, to) if is_square(from) && is_square(to) && from.len() == to.len() => {
                (Heading { form: Some(Form::Edges), ..Heading::default() }, [key, value])
            }
            _ => return None,
        };
        if table.height() > 0 && heading.has_steps != table.heading.has_steps {
            return None;
        }
        table.heading = Heading { is_list: true, ..heading };
        row.into_iter().flatten().for_each(|token| table.push_token(token, line));
        table.end_row();
    }
}

fn is_square(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Square(_)] | [Token::Number(_), Token::Number(_)])
}

/// The next key and its value, without their brackets.
fn entry(mut tokens: impl Iterator<Item = Token>) -> Option<[Vec<Token>; 2]> {
    let key = up_to(&mut tokens, Token::Colon)?;
    let value = match tokens.next()? {
        Token::Open => up_to(&mut tokens, Token::Close)?,
        token => vec![token],
    };
    Some([key, value])
}

/// The values before a mark, if it comes no later than after a pair in brackets.
fn up_to(tokens: impl Iterator<Item = Token>, end: Token) -> Option<Vec<Token>> {
    let mut values = Vec::new();
    for token in tokens.take(5) {
        match token {
            _ if token == end => return Some(values),
            Token::Open | Token::Close => {}
            _ => values.push(token),
        }
    }
    None
}
