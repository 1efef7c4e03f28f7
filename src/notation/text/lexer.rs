//! The tokens of one line. Whatever only separates or surrounds them is skipped.

use std::ops::Range;

use super::PADDED;
use crate::board::Cell;

/// A longer word is cut in pieces, so that the limit on words also bounds the time.
const MAX_WORD: usize = 1024;
/// The names in `{"x": 1, "y": 2}`.
const KEYS: [&str; 13] = [
    "square", "position", "x", "y", "r", "c", "row", "col", "column", "step", "move", "from", "to",
];
const HOLES: [&str; 8] = ["x", "xx", "xxx", "none", "null", "nan", "na", "nil"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// As a table holds it: see [`PADDED`].
    Number(i32),
    Square(Cell),
    Hole,
    Open,
    Close,
    /// Between two fields: a comma, semicolon, tab, ampersand or upright bar.
    Delimiter(char),
    /// A colon or an equals sign.
    Colon,
    Word,
}

/// A token, and where it stands in its line.
pub type Spanned = (Token, Range<usize>);

pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    in_list: bool,
    /// The end of a word such as `A1C2A3` that is being taken apart.
    squares_until: usize,
    last_square: Option<Cell>,
}

fn is_dash(mark: char) -> bool {
    matches!(mark, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn is_hole_mark(mark: char) -> bool {
    is_dash(mark) || matches!(mark, '.' | '*' | '#' | '_' | '·' | '•' | '×' | '■' | '█')
}

fn is_bar(mark: char) -> bool {
    matches!(mark, '|' | '│' | '┃' | '║')
}

/// The length of the letters and then digits that `text` starts with, and the square they name.
fn square_at(text: &str) -> Option<(usize, Cell)> {
    let bytes = text.as_bytes();
    let letters = bytes.iter().take(8).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let digits = bytes[letters..].iter().take(10).take_while(|byte| byte.is_ascii_digit()).count();
    // The piece's letter in English or German chess notation, and the x of a capture.
    let piece = match bytes[..letters] {
        [b'N' | b'S', b'x', b'a'..=b'z'] | [b'K', b't', b'a'..=b'z'] => 2,
        [b'N' | b'S', b'a'..=b'z'] => 1,
        _ => 0,
    };
    let length = letters + digits;
    // No rank starts with 0, and A316667 is an entry of the OEIS.
    if bytes.get(letters) == Some(&b'0') || (bytes[..letters] == *b"A" && digits == 6) {
        return None;
    }

    Some((length, Cell::from_algebraic(&text[piece..length])?))
}

impl<'a> Lexer<'a> {
    pub const fn new(text: &'a str, in_list: bool, last_square: Option<Cell>) -> Self {
        Self { text, at: 0, in_list, squares_until: 0, last_square }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_while(&mut self, mut is_inside: impl FnMut(char) -> bool) {
        let mut marks = self.rest().char_indices();
        let stop = marks.find(|&(at, mark)| at >= MAX_WORD || !is_inside(mark));
        self.at += stop.map_or(self.rest().len(), |(at, _)| at);
    }

    fn word(&mut self) -> Token {
        self.skip_while(|mark| mark.is_alphanumeric() || mark == '_');
        if let [b'/', b'a' | b'A', after @ ..] = self.rest().as_bytes() {
            // The rest of n/a.
            self.at += 2 * usize::from(!after.first().is_some_and(u8::is_ascii_alphanumeric));
        }
        Token::Word
    }

    fn number(&mut self, sign: i32) -> Token {
        let start = self.at;
        self.skip_while(|mark| mark.is_ascii_digit());
        let digits = &self.text[start..self.at];
        match self.rest().as_bytes() {
            [b'.', b'0'..=b'9', ..] | [b'e' | b'E', b'+', ..] => return self.decimal(start, sign),
            // A time, a range of MiniZinc, or a date.
            [b':', b'0'..=b'9', b'0'..=b'9', ..] | [b'.', b'.', b'0'..=b'9', ..] => {
                self.skip_while(|mark| mark.is_ascii_digit() || matches!(mark, ':' | '.'));
                return self.word();
            }
            [b'-' | b'/', b'0' | b'1', _, b'-' | b'/', b'0'..=b'3', _, after @ ..]
                if digits.len() == 4 && !matches!(after, [b'-' | b'0'..=b'9', ..]) =>
            {
                self.skip_while(|mark| mark.is_ascii_digit() || matches!(mark, '-' | '/'));
                return self.word();
            }
            [b',', _, _, _, b'"' | b',', ..] if self.text[..start].ends_with('"') => {
                if let Some(number) = self.thousands(start) {
                    return Token::Number(number);
                }
            }
            // The dot of a move number, or of numpy's `1.`.
            [b'.', ..] => self.skip_while(|mark| mark == '.'),
            _ if self.rest().starts_with(|mark: char| mark.is_alphabetic() || mark == '×') => {
                self.skip_while(|mark| mark == '×');
                return self.word();
            }
            _ => {}
        }
        let is_padded = sign > 0 && digits.len() > 1 && digits.starts_with('0');
        match digits.parse::<i32>() {
            Ok(size @ ..PADDED) => Token::Number(sign * size + i32::from(is_padded) * PADDED),
            _ => Token::Word,
        }
    }

    /// Reads the `1,024` that a spreadsheet puts in quotes.
    fn thousands(&mut self, start: usize) -> Option<i32> {
        let length = self.text[start..].bytes().take(12).position(|byte| byte == b'"')?;
        let mut groups = self.text[start..start + length].split(',');
        let highest = groups.next()?.parse::<i32>().ok().filter(|high| (1..1000).contains(high))?;
        let number = groups.try_fold(highest, |high, group| {
            let low: u16 = group.parse().ok().filter(|_| group.len() == 3)?;
            Some(high * 1000 + i32::from(low)).filter(|&number| number < PADDED)
        })?;
        self.at = start + length;
        Some(number)
    }

    /// `12.0` and `1.2e+01` are how tables of floats save whole numbers.
    fn decimal(&mut self, start: usize, sign: i32) -> Token {
        let mut before = ' ';
        self.skip_while(|mark| {
            let in_exponent = matches!(before, 'e' | 'E') && matches!(mark, '+' | '-');
            before = mark;
            mark.is_ascii_alphanumeric() || mark == '.' || in_exponent
        });
        match self.text[start..self.at].parse::<f64>() {
            Ok(size) if size.fract() == 0.0 && size < f64::from(PADDED) => {
                Token::Number(sign * size as i32)
            }
            _ => Token::Word,
        }
    }

    /// Whether a word is squares and nothing else. `tour1` has the shape of one, so a column of
    /// three letters or more counts only beside another like it.
    fn is_squares(&self, word: &str) -> bool {
        let Some((mut length, first)) = square_at(word) else { return false };
        while length < word.len() {
            let Some((more, _)) = square_at(&word[length..]) else { return false };
            length += more;
        }
        let is_near = |other: Cell| other.x.abs_diff(first.x) <= 1000;
        let after = || self.rest().trim_start_matches([' ', ',', '-']);
        first.x < 26 * 27
            || self.last_square.is_some_and(is_near)
            || square_at(after()).is_some_and(|(_, next)| is_near(next))
    }

    fn square(&mut self) -> Token {
        let Some((length, cell)) = square_at(self.rest()) else { return self.word() };
        self.at += length;
        self.last_square = Some(cell);
        Token::Square(cell)
    }

    fn letters(&mut self) -> Option<Token> {
        let start = self.at;
        self.word();
        let word = &self.text[start..self.at];
        // Squares with nothing between them may run on for longer than any word.
        let whole = if word.len() < MAX_WORD { word } else { word.get(..32).unwrap_or(word) };
        let whole = if word.len() < MAX_WORD { whole } else { trim_to_digit(whole) };
        if self.is_squares(whole) {
            let run = self.text[start..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            (self.at, self.squares_until) = (start, start + run);
            return Some(self.square());
        }
        let is_one_of = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let after = self.rest().strip_prefix(['"', '\'']).unwrap_or(self.rest());
        if let Some(value) = after.trim_start_matches(' ').strip_prefix([':', '=']) {
            if self.in_list && is_one_of(&KEYS) {
                self.at = self.text.len() - value.len();
                return None;
            }
        } else if is_one_of(&HOLES) {
            return Some(Token::Hole);
        } else if is_one_of(&["to", "then"]) {
            return None;
        }
        // The parenthesis of `array([` belongs to the name.
        self.at += usize::from(self.rest().starts_with("(["));
        Some(Token::Word)
    }

    /// Skips to just after the mark that ends a tag or an escape, if that is near.
    fn skip_past(&mut self, end: char) -> Option<Token> {
        let length =
            self.rest().chars().take(200).take_while(char::is_ascii).position(|it| it == end);
        self.at += length.map_or(0, |length| length + 1);
        None
    }

    /// Skips a LaTeX command, and the arguments of those that only lay a table out.
    fn latex(&mut self) {
        let start = self.at;
        self.skip_while(|mark| mark.is_ascii_alphabetic());
        let name = &self.text[start..self.at];
        if matches!(name, "begin" | "end" | "cline" | "cellcolor" | "rowcolor" | "label") {
            let mut depth = 0;
            self.skip_while(|mark| {
                depth += i32::from(matches!(mark, '{' | '['));
                let is_inside = depth > 0;
                depth -= i32::from(matches!(mark, '}' | ']'));
                is_inside
            });
        }
    }

    /// Dots and dashes are a hole when they stand alone, and join or surround things otherwise.
    fn marks(&mut self, start: usize, first: char) -> Option<Token> {
        let is_apart = |mark: Option<char>| {
            mark.is_none_or(|mark| {
                mark.is_whitespace() || is_bar(mark) || ",;&\"'[]{}$".contains(mark)
            })
        };
        let before = self.text[..start].chars().next_back();
        let starts_apart = is_apart(before) || before == Some('(');
        if is_dash(first) && starts_apart && self.rest().starts_with(|m: char| m.is_ascii_digit()) {
            let number = self.number(-1);
            // `-1-` marks a square, and is no negative number.
            let is_marked =
                self.rest().strip_prefix('-').is_some_and(|rest| is_apart(rest.chars().next()));
            self.at += usize::from(is_marked);
            return Some(if is_marked { Token::Word } else { number });
        }
        if first == '#' && self.rest().starts_with(|mark: char| mark.is_ascii_uppercase()) {
            // A spreadsheet's error, such as #DIV/0!.
            self.skip_while(|mark| !is_apart(Some(mark)));
            return Some(Token::Word);
        }
        self.skip_while(is_hole_mark);
        let is_short = self.text[start..self.at].chars().nth(4).is_none();
        (starts_apart && is_short && is_apart(self.rest().chars().next())).then_some(Token::Hole)
    }
}

/// The start of a word, up to its last digit.
fn trim_to_digit(word: &str) -> &str {
    word.trim_end_matches(|mark: char| !mark.is_ascii_digit())
}

impl Iterator for Lexer<'_> {
    type Item = Spanned;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.at;
            let mark = self.rest().chars().next()?;
            let token = match mark {
                _ if start < self.squares_until => Some(self.square()),
                '0'..='9' => Some(self.number(1)),
                _ if mark.is_alphanumeric() => self.letters(),
                _ => {
                    self.at += mark.len_utf8();
                    match mark {
                        ' ' => None,
                        '(' | '[' | '{' => {
                            self.in_list = true;
                            Some(Token::Open)
                        }
                        ')' | ']' | '}' => Some(Token::Close),
                        ',' | ';' | '\t' | '&' => Some(Token::Delimiter(mark)),
                        // Alone it stands for a value; after a chess move it is a comment.
                        '?' if self.text[..start].ends_with([' ', ',', ';', '\t']) => {
                            Some(Token::Word)
                        }
                        ':' | '=' => Some(Token::Colon),
                        '…' => Some(Token::Word),
                        // Mathematica's \[Rule], a terminal's colour, and a tag of HTML.
                        '\\' if self
                            .rest()
                            .strip_prefix('[')
                            .is_some_and(|it| it.starts_with(char::is_uppercase)) =>
                        {
                            self.skip_past(']')
                        }
                        '\u{1b}' => self.skip_past('m'),
                        '<' if ["t", "/", "b"].iter().any(|tag| self.rest().starts_with(tag)) => {
                            self.skip_past('>')
                        }
                        '\\' => {
                            self.latex();
                            None
                        }
                        _ if is_bar(mark) => Some(Token::Delimiter('|')),
                        _ if is_hole_mark(mark) => self.marks(start, mark),
                        _ => None,
                    }
                }
            };
            if let Some(token) = token {
                return Some((token, start..self.at));
            }
        }
    }
}
