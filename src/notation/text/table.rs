//! Rows of values, each of which remembers its line.

use std::ops::Range;

use super::Token;
use crate::notation::Form;

/// A mark such as `.` or `x`.
pub const HOLE: i32 = i32::MIN;
/// An empty field between two delimiters.
pub const BLANK: i32 = i32::MIN + 1;
/// Added to a number with a leading zero, since the codes `02` and `2` differ.
pub const PADDED: i32 = 1 << 29;
/// Added to the x of a square such as `b3`. Its y is the next value.
const FILE: i32 = 1 << 30;

/// The number that a value stands for, if any.
pub const fn plain(value: i32) -> Option<i32> {
    match value {
        HOLE | BLANK => None,
        0.. => Some(value & (PADDED - 1)),
        _ => Some(value),
    }
}

/// The x of a square, if this is the first of its two values.
pub fn file_of(value: i32) -> Option<i32> {
    (value >= FILE).then(|| value - FILE)
}

/// For each line that holds items, the offset of its first item and its number.
#[derive(Clone, Debug, Default)]
pub struct Lines(Vec<(u32, u32)>);

impl Lines {
    pub fn single(line: u32) -> Self {
        Self(vec![(0, line)])
    }

    pub fn begin(&mut self, offset: usize, line: u32) {
        match self.0.last_mut() {
            Some(last) if last.1 == line => {}
            Some(last) if last.0 as usize == offset => last.1 = line,
            _ => self.0.push((offset as u32, line)),
        }
    }

    pub fn of(&self, item: usize) -> u32 {
        let after = self.0.partition_point(|&(offset, _)| offset as usize <= item);
        self.0.get(after.saturating_sub(1)).map_or(1, |&(_, line)| line)
    }

    /// The lowest line and the highest.
    pub fn span(&self) -> [u32; 2] {
        [self.numbers().min(), self.numbers().max()].map(|line| line.unwrap_or(1))
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> + '_ {
        self.0.iter().map(|&(_, line)| line)
    }

    pub fn offsets(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().map(|&(offset, _)| offset as usize)
    }
}

/// What parts a row from the one before it, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    /// A line of dashes, or of a drawn frame.
    Rule,
    /// An empty line, a label, or the end of an inner list of lists.
    Space,
    /// A line of something else, or the end of a whole list of lists.
    Text,
}

/// What the text says of a table, beyond its values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading {
    /// The only notation that it can be.
    pub form: Option<Form>,
    /// Whether its rows are steps or moves, and not rows of the board.
    pub is_list: bool,
    /// How many columns come before the squares, of which one may number the steps.
    pub spare_columns: usize,
    /// Whether it is named as doing so.
    pub has_steps: bool,
    /// Whether it names rows before columns, if it names them.
    pub rows_first: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub heading: Heading,
    pub has_squares: bool,
    /// Whether its rows are lines with words, which stay prose unless they make a tour.
    pub is_worded: bool,
    pub values: Vec<i32>,
    /// In a small text, the columns at which each value starts and ends.
    pub spans: Vec<[u16; 2]>,
    pub lines: Lines,
    /// Where each row ends, and the gap before it. A row is a line, or an innermost list.
    rows: Vec<(u32, Gap)>,
    next_gap: Gap,
    /// The rows that have a number beside their brackets, as in `3: (0, 1)`, each with that number.
    labels: Vec<(u32, i32)>,
}

impl Table {
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The offset of a row; for one past the last, the number of values in whole rows.
    pub fn start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.rows[before].0 as usize)
    }

    pub fn offsets(&self, row: usize) -> Range<usize> {
        self.start(row)..self.start(row + 1)
    }

    pub fn row(&self, row: usize) -> &[i32] {
        &self.values[self.offsets(row)]
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[i32]> + Clone {
        (0..self.height()).map(|row| self.row(row))
    }

    pub fn line(&self, row: usize) -> u32 {
        self.lines.of(self.start(row))
    }

    pub fn gap(&self, row: usize) -> Gap {
        self.rows[row].1
    }

    pub fn numbers(&self) -> impl Iterator<Item = i32> + Clone + '_ {
        self.values.iter().copied().filter_map(plain)
    }

    /// The length of every row, if they all have one length.
    pub fn width(&self) -> Option<usize> {
        let first = self.rows().next()?.len();
        self.rows().all(|row| row.len() == first).then_some(first)
    }

    pub fn push(&mut self, value: i32, line: u32) {
        self.lines.begin(self.values.len(), line);
        self.values.push(value);
    }

    /// Adds a number, a square or a hole, and ignores any other token.
    pub fn push_token(&mut self, token: Token, line: u32) {
        match token {
            Token::Number(number) => self.push(number, line),
            Token::Hole => self.push(HOLE, line),
            Token::Square(cell) if cell.y < PADDED => {
                self.has_squares = true;
                self.push(cell.x + FILE, line);
                self.values.push(cell.y);
            }
            _ => {}
        }
    }

    pub fn end_row(&mut self) {
        if self.values.len() > self.start(self.height()) {
            self.rows.push((self.values.len() as u32, std::mem::take(&mut self.next_gap)));
        }
    }

    /// Rows get their labels in order.
    pub fn label_row(&mut self, row: usize, label: i32) {
        self.labels.push((row as u32, label));
    }

    pub fn label(&self, row: usize) -> Option<i32> {
        let place = self.labels.binary_search_by_key(&(row as u32), |it| it.0).ok()?;
        Some(self.labels[place].1)
    }

    /// Puts at least this gap before the row that is to end next.
    pub fn part(&mut self, gap: Gap) {
        self.next_gap = self.next_gap.max(gap);
    }

    /// For rows that no longer stand in the order of their text.
    pub fn forget_gaps(&mut self) {
        self.rows.iter_mut().for_each(|(_, gap)| *gap = Gap::None);
    }

    /// A table of these rows, in this order, each with the values at the offsets given for it.
    pub fn pick<Offsets: Iterator<Item = usize>>(
        &self,
        rows: impl Iterator<Item = usize>,
        offsets: impl Fn(usize) -> Offsets,
    ) -> Self {
        let Self { heading, has_squares, is_worded, .. } = *self;
        let mut table = Self { heading, has_squares, is_worded, ..Self::default() };
        for row in rows {
            table.part(self.gap(row));
            if let Some(label) = self.label(row) {
                table.label_row(table.height(), label);
            }
            let line =
                Some(self.line(row)).filter(|&it| it == self.lines.of(self.start(row + 1) - 1));
            for at in offsets(row) {
                table.push(self.values[at], line.unwrap_or_else(|| self.lines.of(at)));
                table.spans.extend(self.spans.get(at));
            }
            table.end_row();
        }
        table
    }

    /// The same rows, with only these columns. Every row must have them.
    pub fn columns(&self, columns: &(impl Iterator<Item = usize> + Clone)) -> Self {
        self.pick(0..self.height(), |row| columns.clone().map(move |at| self.start(row) + at))
    }
}
