//! Rows of values, each of which remembers its line.

use std::ops::{Range, RangeInclusive};

/// A mark such as `.` or `x`.
pub const HOLE: i32 = i32::MIN;
/// An empty field between two delimiters.
pub const BLANK: i32 = i32::MIN + 1;
/// Added to a number with a leading zero, since the codes `02` and `2` differ.
pub const PADDED: i32 = 1 << 29;

/// The number that a value stands for, if any.
pub const fn plain(value: i32) -> Option<i32> {
    match value {
        HOLE | BLANK => None,
        0.. => Some(value & !PADDED),
        _ => Some(value),
    }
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

    pub fn span(&self) -> RangeInclusive<u32> {
        self.of(0)..=self.of(usize::MAX)
    }

    pub fn offsets(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().map(|&(offset, _)| offset as usize)
    }

    /// The same lines, once every two items have become one.
    pub fn halved(mut self) -> Self {
        for (offset, _) in &mut self.0 {
            *offset = offset.div_ceil(2);
        }
        self
    }

    /// The lines of a range of the items.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut lines = Self::single(self.of(range.start));
        let after = self.0.partition_point(|&(offset, _)| offset as usize <= range.start);
        let inside = self.0[after..].iter().take_while(|line| (line.0 as usize) < range.end);
        lines.0.extend(inside.map(|&(offset, line)| (offset - range.start as u32, line)));
        lines
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Whether the values are the x and y of squares such as `b3`, not numbers as written.
    pub algebraic: bool,
    /// The name in `name = [...]`, in lower case.
    pub label: String,
    pub values: Vec<i32>,
    /// A row is a line, or an innermost list in brackets.
    pub row_ends: Vec<u32>,
    /// The offsets that follow an empty line, prose, or the end of a list of lists.
    pub gaps: Vec<u32>,
    pub lines: Lines,
}

impl Table {
    pub fn first_line(&self) -> u32 {
        self.lines.of(0)
    }

    pub fn height(&self) -> usize {
        self.row_ends.len()
    }

    /// The offset of a row; for one past the last, the number of values in whole rows.
    pub fn start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.row_ends[before] as usize)
    }

    pub fn row(&self, row: usize) -> &[i32] {
        &self.values[self.start(row)..self.start(row + 1)]
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[i32]> + Clone {
        (0..self.height()).map(|row| self.row(row))
    }

    pub fn numbers(&self) -> impl Iterator<Item = i32> + Clone + '_ {
        self.values.iter().copied().filter_map(plain)
    }

    pub fn follows_gap(&self, row: usize) -> bool {
        self.gaps.binary_search(&(self.start(row) as u32)).is_ok()
    }

    /// The length of every row, if they all have one length.
    pub fn width(&self) -> Option<usize> {
        let first = self.rows().next()?.len();
        self.rows().all(|row| row.len() == first).then_some(first)
    }

    /// The row length that most rows have, if more than half agree.
    pub fn usual_width(&self) -> usize {
        super::super::fit::majority(self.rows().map(<[i32]>::len)).unwrap_or(0)
    }

    pub fn end_row(&mut self) {
        if self.values.len() > self.start(self.height()) {
            self.row_ends.push(self.values.len() as u32);
        }
    }

    pub fn mark_gap(&mut self) {
        let offset = self.values.len() as u32;
        if offset > 0 && self.gaps.last() != Some(&offset) {
            self.gaps.push(offset);
        }
    }

    /// Keeps the values for which `keep(row, column, value)` holds, and drops emptied rows.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, usize, i32) -> bool) {
        let row_ends = std::mem::take(&mut self.row_ends);
        let mut gaps = std::mem::take(&mut self.gaps).into_iter().peekable();
        let mut lines = std::mem::take(&mut self.lines.0).into_iter().peekable();
        let (mut start, mut kept, mut line) = (0, 0, 1);
        for (row, end) in row_ends.into_iter().enumerate() {
            let kept_before = kept;
            for at in start..end {
                if gaps.next_if_eq(&at).is_some() && self.gaps.last() != Some(&(kept as u32)) {
                    self.gaps.push(kept as u32);
                }
                while let Some((_, next)) = lines.next_if(|&(offset, _)| offset <= at) {
                    line = next;
                }
                let value = self.values[at as usize];
                if keep(row, (at - start) as usize, value) {
                    self.lines.begin(kept, line);
                    self.values[kept] = value;
                    kept += 1;
                }
            }
            if kept > kept_before {
                self.row_ends.push(kept as u32);
            }
            start = end;
        }
        self.values.truncate(kept);
        if kept == 0 {
            self.lines = Lines::single(line);
        }
    }

    /// Makes two values of each number of two digits.
    pub fn split_digits(&mut self) {
        self.values = self.numbers().flat_map(|number| [number / 10, number % 10]).collect();
        let lines = self.lines.0.iter_mut().map(|(offset, _)| offset);
        for offset in self.row_ends.iter_mut().chain(&mut self.gaps).chain(lines) {
            *offset *= 2;
        }
    }

    /// Cuts the table before each of these rising rows.
    pub fn cut(self, rows: &[usize]) -> Vec<Self> {
        if rows.is_empty() {
            return vec![self];
        }
        let starts = [0].into_iter().chain(rows.iter().copied());
        let ends = rows.iter().copied().chain([self.height()]);
        starts.zip(ends).map(|(start, end)| self.slice(start..end)).collect()
    }

    fn slice(&self, rows: Range<usize>) -> Self {
        let (start, end) = (self.start(rows.start), self.start(rows.end));
        let shift = |offset: &u32| offset - start as u32;
        let gap = |offset: usize| self.gaps.partition_point(|&gap| (gap as usize) < offset);
        Self {
            algebraic: self.algebraic,
            label: self.label.clone(),
            values: self.values[start..end].to_vec(),
            row_ends: self.row_ends[rows].iter().map(shift).collect(),
            gaps: self.gaps[gap(start)..gap(end)].iter().map(shift).collect(),
            lines: self.lines.slice(start..end),
        }
    }
}
