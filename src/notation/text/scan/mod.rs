//! Sorts the lines of a text into tables and prose.
//!
//! All rows of numbers go into one table, and all rows of squares into another, with the gaps
//! between them marked. Short lines with words, such as `Step 3: b3` or `move(1,1,2,3)`, go into a
//! table for each wording, and are kept as prose too. Where tours start and end is decided later.

mod worded;

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;

use super::lexer::{Lexer, Spanned, Token};
use super::runs::{self, MAX_DEPTH, Run};
use super::{BLANK, Gap, PADDED, Table, facts};
use crate::board::{Board, Cell};
use crate::engine::budget::Budget;

/// So much text with nothing of a tour in it is some other kind of file.
const MAX_IDLE_BYTES: usize = 4 << 20;
const NO_TOUR: &str = "over 4 MiB of text have gone by with no tour in them";
/// A step number and two coordinates for each cell of the largest board, and a little more.
const MAX_VALUES: usize = 3 * Board::MAX_AREA + 16;
/// Only a shorter text is laid out by eye, with blanks for holes.
const MAX_ALIGNED_BYTES: usize = 1 << 20;

/// How a piece of prose stands to the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is a whole line.
    Alone,
    /// It shares its line with values, or is only a rule.
    Beside,
    /// It is also a row of a table, and is prose only if that row is in no tour.
    Row,
}

#[derive(Clone, Debug)]
pub struct Prose {
    pub line: u32,
    pub text: Box<str>,
    pub role: Role,
}

/// Something on a line that looks like part of a tour, and could not be read.
pub struct Snag {
    pub line: u32,
    pub cause: String,
    /// Whether the whole row was left out, and not only a word at one end of it.
    pub is_whole_row: bool,
}

#[derive(Default)]
pub struct Scan {
    pub tables: Vec<Table>,
    pub prose: Vec<Prose>,
    pub snags: Vec<Snag>,
    pub empty_lines: Vec<u32>,
}

impl Scan {
    pub fn set_aside(&mut self, line: u32, text: &str, role: Role) {
        let end = text.char_indices().nth(1000).map_or(text.len(), |(at, _)| at);
        self.prose.push(Prose { line, text: text[..end].into(), role });
    }
}

/// Given the rest of the text from a line on, reads a part that declares its own notation, if one
/// starts there, and returns its length.
pub type Section<'a> = &'a mut dyn FnMut(&mut Scan, &str, u32) -> Result<Option<usize>>;

#[derive(Default)]
struct Scanner {
    scan: Scan,
    /// That of numbers, and that of squares.
    plain: [Table; 2],
    /// Which of the two the last values went to.
    current: usize,
    /// By their wording, and whether they are variables with values.
    worded: IndexMap<(String, bool), Table>,
    line: u32,
    /// The last line that made each kind of [`Gap`].
    last_gap: [u32; 4],
    /// The words of the last line with a row.
    wording: String,
    /// Whether the last list has the name of a first coordinate, as `x` or `rows`.
    has_first_list: bool,
    /// For each open bracket, its line and the offset of its first value.
    open: Vec<(u32, usize)>,
    last_square: Option<Cell>,
    keeps_spans: bool,
    budget: Budget,
}

/// Finds the tables of a text whose first line has the given number.
pub fn scan(text: &str, line: u32, budget: &Budget, section: Section) -> Result<Scan> {
    let keeps_spans = text.len() < MAX_ALIGNED_BYTES;
    let mut scanner = Scanner { line, keeps_spans, budget: budget.clone(), ..Scanner::default() };
    let (mut start, mut end, mut idle_since) = (0, 0, 0);
    while start < text.len() {
        let line = scanner.line;
        if end <= start {
            end = memchr::memchr(b'\n', &text.as_bytes()[start..])
                .map_or(text.len(), |at| start + at);
        }
        budget.check()?;
        if scanner.plain_row(&text.as_bytes()[start..end]) {
            idle_since = end;
        } else if let Some(length) = section(&mut scanner.scan, &text[start..], line)? {
            let read = &text.as_bytes()[start..start + length];
            scanner.last_gap[Gap::Text as usize] = line;
            scanner.line += memchr::memchr_iter(b'\n', read).count() as u32;
            (start, idle_since) = (start + length, end.max(start + length));
            continue;
        } else if scanner
            .any_line(text[start..end].trim_end_matches('\r'))
            .with_context(|| format!("line {line}"))?
        {
            idle_since = end;
        }
        let count = scanner.plain[scanner.current].values.len();
        ensure!(count <= MAX_VALUES, "line {line}: it is past the limit of 10^8 cells");
        ensure!(end <= idle_since + MAX_IDLE_BYTES, "line {line}: {NO_TOUR}");
        (start, scanner.line) = (end + 1, line.saturating_add(1));
    }
    scanner.abandon_list();
    let Scanner { mut scan, plain, worded, .. } = scanner;
    let worded =
        worded.into_iter().map(
            |((_, has_values), table)| {
                if has_values { facts::true_variables(table) } else { table }
            },
        );
    scan.tables.extend(plain.into_iter().chain(worded.filter(|table| table.height() >= 3)));
    scan.tables.retain(|table| table.height() > 0);
    scan.snags.sort_by_key(|snag| snag.line);
    Ok(scan)
}

/// Marks the strongest gap that lies between a table's last line and the present one.
fn mark_gap(table: &mut Table, last_gap: [u32; 4], line: u32) {
    let last = (table.height() > 0).then(|| table.lines.of(usize::MAX));
    let lies_between =
        |&gap: &Gap| last.is_none_or(|last| (last + 1..line).contains(&last_gap[gap as usize]));
    table.part(
        [Gap::Text, Gap::Space, Gap::Rule].into_iter().find(lies_between).unwrap_or_default(),
    );
}

impl Scanner {
    /// Reads a line of nothing but numbers, which nearly every line of a large file is.
    fn plain_row(&mut self, line: &[u8]) -> bool {
        let table = &mut self.plain[0];
        let before = table.values.len();
        if !self.open.is_empty() || !line.trim_ascii_end().last().is_some_and(u8::is_ascii_digit) {
            return false;
        }
        let mut values = std::mem::take(&mut table.values);
        // So many digits alone on a line are no number, but a row of single digits.
        let is_digits =
            line.trim_ascii().len() >= 9 && line.trim_ascii().iter().all(u8::is_ascii_digit);
        let (mut at, mut after_number) = (0, false);
        while let Some(&byte) = line.get(at) {
            if byte.is_ascii_digit() {
                let (start, mut number) = (at, 0_i32);
                while let Some(digit @ b'0'..=b'9') =
                    line.get(at).filter(|_| !is_digits || at == start)
                {
                    number = number.wrapping_mul(10).wrapping_add(i32::from(digit & 0xf));
                    at += 1;
                }
                after_number = at - start <= 9 && (0..PADDED).contains(&number);
                if !after_number || values.len() > MAX_VALUES {
                    break;
                }
                values.push(if byte == b'0' && at - start > 1 { number | PADDED } else { number });
                if self.keeps_spans {
                    table.spans.push([start as u16, at as u16]);
                }
            } else if byte == b' ' || byte == b'\r' {
                at += 1;
            } else if after_number && matches!(byte, b',' | b';' | b'\t') {
                (at, after_number) = (at + 1, false);
            } else {
                break;
            }
        }
        let is_row = at == line.len() && after_number;
        values.truncate(if is_row { values.len() } else { before });
        table.spans.truncate(values.len());
        table.values = values;
        if is_row {
            self.start_row(0, before);
            self.plain[0].end_row();
            self.wording.clear();
            self.last_gap[Gap::Text as usize] = self.line;
        }
        is_row
    }

    /// Says that this line's values start at an offset of one of the two plain tables.
    fn start_row(&mut self, kind: usize, offset: usize) {
        if kind != self.current {
            self.plain[self.current].end_row();
            self.open.iter_mut().for_each(|open| open.1 = offset);
            self.current = kind;
        }
        mark_gap(&mut self.plain[kind], self.last_gap, self.line);
        self.plain[kind].lines.begin(offset, self.line);
    }

    /// One line may hold a whole tour, so its tokens end early once the budget is spent.
    fn lexer<'a>(&self, text: &'a str) -> impl Iterator<Item = Spanned> + use<'a> {
        let budget = self.budget.clone();
        Lexer::new(text, !self.open.is_empty(), self.last_square)
            .take_while(move |_| !budget.is_spent())
    }

    fn snag(&mut self, line: u32, cause: String, is_whole_row: bool) {
        self.scan.snags.push(Snag { line, cause, is_whole_row });
    }

    fn abandon_list(&mut self) {
        let table = &mut self.plain[self.current];
        table.end_row();
        if let Some(&(line, _)) = self.open.first().filter(|open| open.1 < table.values.len()) {
            self.snag(line, "a bracket opens and never closes; is the file cut off?".into(), true);
        }
        self.open.clear();
    }

    /// Reads any other line, and says whether it had values.
    fn any_line(&mut self, text: &str) -> Result<bool> {
        let has_digit = |start: &[u8]| start.iter().any(u8::is_ascii_digit);
        ensure!(text.as_bytes().get(..MAX_IDLE_BYTES).is_none_or(has_digit), NO_TOUR);
        if text.chars().all(|mark| mark.is_whitespace() || ",;\"".contains(mark)) {
            self.scan.empty_lines.push(self.line);
            self.last_gap[Gap::Space as usize] = self.line;
            return Ok(false);
        }
        if facts::is_line_of_facts(text) {
            self.facts(text);
            return Ok(true);
        }
        let runs = runs::cut(text, self.lexer(text))?;
        let (first, words) = (&runs[0], runs.len() - 1);
        let table = &self.plain[self.current];
        let width = table.rows().next_back().map_or(0, <[i32]>::len);
        if words == 0 && first.items() == 0 && first.opens + first.closes == 0 {
            // Marks alone are a rule, unless they look like a row of holes.
            let is_rule = text.contains("--") || text.contains("|-") || text.contains('─');
            if is_rule || first.holes < width.clamp(1, 3) || text.trim() == "..." {
                self.scan.set_aside(self.line, "", Role::Beside);
                self.last_gap[Gap::Rule as usize] = self.line;
                return Ok(false);
            }
        }
        if words > 0 && first.is_empty() && !first.starts_comment(text) {
            // The next key of an object ends no list, but starts another.
            if text.trim_start().starts_with(['"', '\'']) {
                self.open.clear();
            }
            self.abandon_list();
        }
        let has_values = if words > 0 {
            self.worded_line(text, &runs, width)?
        } else {
            self.run(text, first)?;
            // `8 x 8` is a size, unless it is a row with a hole.
            if (first.numbers, first.holes, first.opens) == (2, 1, 0) {
                self.scan.set_aside(self.line, text, Role::Row);
            }
            self.wording.clear();
            true
        };
        if self.open.is_empty() {
            self.plain[self.current].end_row();
        }
        let has_content = words + first.items() + first.holes > 0;
        self.last_gap[if has_content { Gap::Text } else { Gap::None } as usize] = self.line;
        Ok(has_values)
    }

    fn run(&mut self, line: &str, run: &Run) -> Result<()> {
        let text = &line[run.span.clone()];
        if run.squares > 0 && run.numbers > 3 * run.squares {
            let squares = self.lexer(text).filter(|(token, _)| matches!(token, Token::Square(_)));
            self.snag(
                self.line,
                format!(
                    "it mixes numbers with squares such as {}",
                    squares.take(1).map(|(_, span)| &text[span]).collect::<String>()
                ),
                true,
            );
            return Ok(());
        }
        let is_marks = run.items() == 0 && (run.holes == 0 || !self.open.is_empty());
        let kind = if is_marks || (self.current == 1 && !self.open.is_empty()) {
            self.current
        } else {
            usize::from(run.squares > 0)
        };
        let has_fields = self.open.is_empty()
            && run.opens + run.closes + run.squares == 0
            && run.label.is_empty();
        if run.items() + run.holes > 0 {
            self.start_row(kind, self.plain[kind].values.len());
        }
        let mut before = (Token::Word, 0..0);
        for (token, span) in self.lexer(text) {
            let table = &mut self.plain[kind];
            match token {
                // Dashes join squares and pairs.
                Token::Hole if kind == 1 || (self.open.is_empty() && before.0 == Token::Close) => {}
                Token::Square(cell) => {
                    table.push_token(token, self.line);
                    self.last_square = Some(cell);
                }
                Token::Number(_) | Token::Hole => table.push_token(token, self.line),
                Token::Delimiter(mark) if has_fields => {
                    let is_empty_field = match before.0 {
                        Token::Delimiter('|') => mark == '|' && before.1.end < span.start,
                        Token::Delimiter(other) => other == mark,
                        Token::Word => mark != '|',
                        _ => false,
                    };
                    table.values.extend(is_empty_field.then_some(BLANK));
                }
                // The rows of a matrix of MATLAB or of MiniZinc.
                Token::Delimiter(';' | '|') if !self.open.is_empty() => table.end_row(),
                Token::Open => {
                    self.open.push((self.line, table.values.len()));
                    ensure!(
                        self.open.len() <= MAX_DEPTH,
                        "brackets nest past the limit of {MAX_DEPTH}"
                    );
                }
                Token::Close => close(table, &mut self.open),
                Token::Delimiter(_) | Token::Colon | Token::Word => {}
            }
            ensure!(table.values.len() <= MAX_VALUES, "it is past the limit of 10^8 cells");
            if self.keeps_spans && kind == 0 {
                table.spans.resize(
                    table.values.len(),
                    [span.start, span.end].map(|at| (run.span.start + at) as u16),
                );
            }
            before = (token, span);
        }
        if has_fields && matches!(before.0, Token::Delimiter(mark) if mark != '|') {
            self.plain[kind].values.push(BLANK);
            self.plain[kind].spans.extend(self.keeps_spans.then_some([0; 2]));
        }
        Ok(())
    }
}

/// Ends the innermost list, which is a row if it holds values and no other list.
fn close(table: &mut Table, open: &mut Vec<(u32, usize)>) {
    let Some((_, start)) = open.pop() else { return };
    let (row_start, length) =
        (table.start(table.height()), table.values.len().saturating_sub(start));
    let ends_pair =
        start + 2 == row_start && table.start(table.height().saturating_sub(1)) == start;
    if ends_pair && length == 3 && !table.has_squares {
        // The number of `((0, 1), 3)`.
        let label = table.values.remove(row_start);
        table.label_row(table.height() - 1, label);
    } else if start < row_start || (table.has_squares && length > 2) {
        table.end_row();
        table.part(if open.is_empty() { Gap::Text } else { Gap::Space });
    } else if length >= 2 {
        if start == row_start + 1 && !table.has_squares {
            let label = table.values.remove(row_start);
            table.label_row(table.height(), label);
        }
        table.end_row();
    }
}
