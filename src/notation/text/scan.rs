//! Sorts the lines of a text into tables and prose.

use anyhow::{Context, Result, bail, ensure};

use super::lexer::{Lexer, Spanned, Token};
use super::runs::{self, MAX_DEPTH, Run};
use super::{BLANK, HOLE, PADDED, Table};
use crate::board::{Board, Cell};
use crate::engine::budget::Budget;

/// So much text with nothing of a tour in it is some other kind of file.
const MAX_IDLE_BYTES: usize = 4 << 20;
const NO_TOUR: &str = "over 4 MiB of text have gone by with no tour in them";
/// A step number and two coordinates for each cell of the largest board, and a little more.
const MAX_VALUES: usize = 3 * Board::MAX_AREA + 16;

/// A line, or part of one, that is not a row of a tour.
#[derive(Clone, Copy, Debug)]
pub struct Prose<'a> {
    pub line: u32,
    pub text: &'a str,
    pub follows_empty_line: bool,
}

#[derive(Default)]
struct Scanner<'a> {
    tables: Vec<Table>,
    prose: Vec<Prose<'a>>,
    table: Table,
    /// Whether the table's rows are lists in brackets.
    bracketed: bool,
    /// Whether a heading says that each line starts with a square's coordinates.
    has_coordinate_columns: bool,
    line: u32,
    empty_line: Option<u32>,
    /// For each open bracket, its line and the offset of its first value.
    open: Vec<(u32, usize)>,
    last_square: Option<Cell>,
    /// Counts every value ever added.
    added: usize,
    budget: Budget,
}

/// Finds the tables of a text whose first line has the given number.
pub fn scan<'a>(
    text: &'a str,
    first_line: u32,
    budget: &Budget,
) -> Result<(Vec<Table>, Vec<Prose<'a>>)> {
    let mut scanner = Scanner { budget: budget.clone(), ..Scanner::default() };
    let (mut start, mut idle_since) = (0, 0);
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    for (end, line) in ends.zip(first_line..=u32::MAX) {
        let added = scanner.added;
        scanner.line = line;
        let read = if scanner.plain_row(&text.as_bytes()[start..end]) {
            Ok(())
        } else {
            scanner.any_line(text[start..end].trim_end_matches('\r'))
        };
        budget.check()?;
        read.with_context(|| format!("line {line}"))?;
        ensure!(scanner.added <= MAX_VALUES, "line {line}: it is past the limit of 10^8 cells");
        if scanner.added > added {
            idle_since = end;
        }
        ensure!(end - idle_since <= MAX_IDLE_BYTES, "line {line}: {NO_TOUR}");
        start = end + 1;
    }
    if let Some((line, _)) = scanner.open.last() {
        bail!("line {line}: a bracket opens and never closes; is the file cut off?");
    }
    scanner.finish_table();
    Ok((scanner.tables, scanner.prose))
}

/// What to say of a text in which no table was found.
pub fn why_no_tour(prose: &[Prose]) -> String {
    for Prose { line, text, .. } in prose.iter().take(100) {
        let mut numbers = text.split(|mark: char| !mark.is_ascii_digit());
        if let Some(number) = numbers.find(|digits| digits.len() > 9) {
            return format!("line {line}: {}", runs::describe_slip(number));
        }
    }
    let seen = prose
        .first()
        .map(|first| format!(" (line {} reads {})", first.line, runs::excerpt(first.text)));
    format!("it has no grid of numbers and no list of squares{}", seen.unwrap_or_default())
}

/// Whether a line starts as `x,y,note` does.
fn names_coordinates(heading: &str) -> bool {
    let mut fields = heading.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"']));
    let mut is_one_of = |names: [&str; 3]| {
        fields.next().is_some_and(|field| names.iter().any(|name| field.eq_ignore_ascii_case(name)))
    };
    is_one_of(["x", "r", "row"]) && is_one_of(["y", "col", "column"]) && fields.next().is_some()
}

impl<'a> Scanner<'a> {
    fn finish_table(&mut self) {
        let mut table = std::mem::take(&mut self.table);
        table.end_row();
        if table.numbers().next().is_some() {
            self.tables.push(table);
        }
        for (_, offset) in &mut self.open {
            *offset = 0;
        }
    }

    /// Goes on with the table if it is of this kind, and otherwise starts another.
    fn continue_as(&mut self, algebraic: bool, bracketed: bool) {
        let is_other = self.table.algebraic != algebraic || self.bracketed != bracketed;
        if is_other && !self.table.values.is_empty() {
            self.finish_table();
        }
        (self.table.algebraic, self.bracketed) = (algebraic, bracketed);
    }

    /// Reads a line of nothing but numbers, which nearly every line of a large file is.
    fn plain_row(&mut self, line: &[u8]) -> bool {
        if !self.open.is_empty() || self.table.algebraic || self.bracketed {
            return false;
        }
        let values = &mut self.table.values;
        let before = values.len();
        let (mut at, mut after_number) = (0, false);
        while let Some(&byte) = line.get(at) {
            if byte.is_ascii_digit() {
                let (start, mut number) = (at, 0_i32);
                while let Some(digit @ b'0'..=b'9') = line.get(at) {
                    number = number.wrapping_mul(10).wrapping_add(i32::from(digit & 0xf));
                    at += 1;
                }
                after_number = at - start <= 9 && (0..PADDED).contains(&number);
                if !after_number || values.len() > MAX_VALUES {
                    break;
                }
                values.push(if byte == b'0' && at - start > 1 { number | PADDED } else { number });
            } else if byte == b' ' || byte == b'\r' {
                at += 1;
            } else if after_number && matches!(byte, b',' | b';' | b'\t') {
                (at, after_number) = (at + 1, false);
            } else {
                break;
            }
        }
        if at < line.len() || !after_number {
            values.truncate(before);
            return false;
        }
        self.added += values.len() - before;
        self.table.lines.begin(before, self.line);
        self.table.end_row();
        true
    }

    /// One line may hold a whole tour, so its tokens end early once the budget is spent.
    fn lexer(&self, text: &'a str) -> impl Iterator<Item = Spanned> + use<'a> {
        let budget = self.budget.clone();
        Lexer::new(text, !self.open.is_empty(), self.last_square)
            .take_while(move |_| !budget.is_spent())
    }

    fn any_line(&mut self, text: &'a str) -> Result<()> {
        let has_digit = |start: &[u8]| start.iter().any(u8::is_ascii_digit);
        ensure!(text.as_bytes().get(..MAX_IDLE_BYTES).is_none_or(has_digit), NO_TOUR);
        let width = self.table.rows().next_back().map_or(0, <[i32]>::len);
        let due = if self.has_coordinate_columns {
            2
        } else {
            Some(width).filter(|&w| w >= 3).unwrap_or(0)
        };
        let line = runs::classify(text, self.lexer(text), !self.open.is_empty(), due)?;
        self.has_coordinate_columns |= self.added == 0 && line.words > 0 && names_coordinates(text);
        let mut prose_from = 0;
        for run in &line.runs {
            if run.is_data {
                if line.words > 0 && !line.is_step {
                    self.set_aside(&text[prose_from..run.span.start]);
                }
                self.run(text, run, width, line.is_step)?;
                prose_from = run.span.end;
            } else {
                let closed = run.closes.saturating_sub(run.opens).min(self.open.len());
                self.open.truncate(self.open.len() - closed);
            }
        }
        if self.open.is_empty() {
            self.table.end_row();
        }
        let is_empty = |mark: char| mark.is_whitespace() || ",;\"".contains(mark);
        if line.words > 0 {
            self.set_aside(&text[prose_from..]);
        } else if text.chars().all(is_empty) {
            self.empty_line = Some(self.line);
        }
        if prose_from == 0 && (line.words > 0 || self.empty_line == Some(self.line)) {
            self.table.mark_gap();
        }
        Ok(())
    }

    fn set_aside(&mut self, text: &'a str) {
        if text.chars().any(char::is_alphanumeric) {
            let follows_empty_line = self.empty_line == Some(self.line - 1);
            self.prose.push(Prose { line: self.line, text, follows_empty_line });
        }
    }

    fn run(&mut self, line: &'a str, run: &Run, width: usize, is_step: bool) -> Result<()> {
        let text = &line[run.span.clone()];
        let bracketed = run.opens > 0 || !self.open.is_empty();
        let has_items = run.numbers + run.squares > 0;
        if !has_items && !bracketed {
            // Marks alone are a rule, unless they look like a row of holes.
            let is_rule = text.contains("--") || text.contains("|-") || run.holes < 3;
            if is_rule || (run.holes != width && !text.contains(['.', 'x', 'X'])) {
                return Ok(());
            }
        }
        ensure!(
            run.squares == 0 || run.numbers <= 3 * run.squares,
            "it mixes numbers with squares such as a1"
        );
        let label = &line[run.label.clone()];
        if run.opens > 0 && self.open.is_empty() && !label.is_empty() && !is_step {
            self.finish_table();
            self.table.label = label.to_lowercase();
        }
        if has_items {
            // A bracket or two round single numbers, as LaTeX's \textbf leaves, make no list.
            let is_list = !self.open.is_empty() || (bracketed && !text.contains('&'));
            self.continue_as(run.squares > 0, is_list && run.squares == 0);
        }
        if !label.is_empty() && run.numbers + run.squares > if is_step { 4 } else { 3 } {
            self.table.mark_gap();
        }
        let has_fields = !bracketed && run.squares == 0 && label.is_empty();
        self.values(text, has_fields, run.squares > 0)
    }

    fn push(&mut self, value: i32) {
        self.table.lines.begin(self.table.values.len(), self.line);
        self.table.values.push(value);
        self.added += 1;
    }

    fn values(&mut self, text: &'a str, has_fields: bool, algebraic: bool) -> Result<()> {
        let mut before = (Token::Word, 0..0);
        for (token, span) in self.lexer(text) {
            match token {
                Token::Square(cell) => {
                    self.push(cell.x);
                    self.push(cell.y);
                    self.last_square = Some(cell);
                }
                // Beside squares, numbers count the moves and dashes join them.
                Token::Number(_) | Token::Hole if algebraic => {}
                Token::Number(number) => {
                    self.push(number);
                    if &text[before.1.end..span.start] == "/" {
                        self.end_group(self.table.values.len().saturating_sub(2));
                    }
                }
                Token::Hole if self.open.is_empty() && before.0 == Token::Close => {}
                Token::Hole => self.push(HOLE),
                Token::Delimiter(mark) if has_fields => {
                    let is_empty_field = match before.0 {
                        Token::Delimiter('|') => mark == '|' && before.1.end < span.start,
                        Token::Delimiter(other) => other == mark,
                        Token::Word => mark != '|',
                        _ => false,
                    };
                    if is_empty_field {
                        self.push(BLANK);
                    }
                }
                Token::Open => {
                    self.open.push((self.line, self.table.values.len()));
                    let depth = self.open.len();
                    ensure!(depth <= MAX_DEPTH, "brackets nest past the limit of {MAX_DEPTH}");
                }
                Token::Close => self.close(),
                Token::Delimiter(_) | Token::Colon | Token::Word => {}
            }
            ensure!(self.added <= MAX_VALUES, "it is past the limit of 10^8 cells");
            before = (token, span);
        }
        if has_fields && matches!(before.0, Token::Delimiter(mark) if mark != '|') {
            self.push(BLANK);
        }
        Ok(())
    }

    fn close(&mut self) {
        let Some((_, start)) = self.open.pop() else { return };
        if start < self.table.start(self.table.height()) {
            self.table.end_row();
            self.table.mark_gap();
        } else if self.table.values.len() >= start + 2 && self.table.algebraic {
            self.table.end_row();
            if self.table.values.len() > start + 2 {
                self.table.mark_gap();
            }
        } else if self.table.values.len() >= start + 2 {
            self.end_group(start);
        }
    }

    /// Makes a row of the values from `start`. A number just before them only counts the step.
    fn end_group(&mut self, start: usize) {
        let row_start = self.table.start(self.table.height());
        if start == row_start + 1 {
            self.table.values.remove(row_start);
        }
        self.table.end_row();
    }
}
