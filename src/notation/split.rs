//! Where one tour of a file ends and the next begins. An empty line alone does not tell, since
//! people leave them inside a tour too: a new tour starts when the squares start to repeat.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::text::{BLANK, Lines, Table, plain};
use crate::board::Leaper;

/// The names of two lists that hold the coordinates of one tour between them.
const FIRST_LISTS: [&str; 6] = ["r", "row", "rows", "x", "xs", "i"];
const SECOND_LISTS: [&str; 8] = ["c", "col", "cols", "column", "columns", "y", "ys", "j"];

/// Cuts tables wherever their layout changes, and joins the two lists of `r = [...]; c = [...]`.
pub fn parts(tables: Vec<Table>) -> Vec<Table> {
    let mut parts: Vec<Table> = Vec::new();
    for table in tables {
        if let Some(last) = parts.last_mut().filter(|last| are_coordinates(last, &table)) {
            *last = interleaved(last, &last.values, &table.values);
        } else if table.algebraic {
            parts.push(table);
        } else {
            let cuts = layout_changes(&table);
            parts.extend(table.cut(&cuts));
        }
    }
    parts
}

fn are_coordinates(first: &Table, second: &Table) -> bool {
    FIRST_LISTS.contains(&first.label.as_str())
        && SECOND_LISTS.contains(&second.label.as_str())
        && (first.height(), second.height()) == (1, 1)
        && first.values.len() == second.values.len()
        && !(first.algebraic || second.algebraic)
}

/// A table of pairs from two lists, placed on the first line of `source`.
pub fn interleaved(source: &Table, first: &[i32], second: &[i32]) -> Table {
    let is_rows = source.label.starts_with(['r', 'i']);
    Table {
        label: if is_rows { "row".into() } else { String::new() },
        values: first.iter().zip(second).flat_map(|(&a, &b)| [a, b]).collect(),
        row_ends: (1..=first.len() as u32).map(|pairs| 2 * pairs).collect(),
        lines: Lines::single(source.first_line()),
        ..Table::default()
    }
}

/// The rows after a gap at which three rows of one width give way to three of another.
fn layout_changes(table: &Table) -> Vec<usize> {
    let steady = |from: usize| {
        let width = table.row(from).len();
        (from..from + 3).all(|row| table.row(row).len() == width).then_some(width)
    };
    let changes = |&row: &usize| {
        table.row(row - 1).len() != table.row(row).len()
            && steady(row - 3).and(steady(row)).is_some()
            && table.follows_gap(row)
    };
    (3..table.height().saturating_sub(2)).filter(changes).collect()
}

/// How many of a row's fields are not empty.
pub fn filled(row: &[i32]) -> usize {
    row.iter().filter(|&&value| value != BLANK).count()
}

/// Whether a row reads 0, 1, 2, ... or 1, 2, 3, ..., as the heading of a grid's columns does.
pub fn is_axis(row: &[i32]) -> bool {
    let mut numbers = row.iter().copied().filter_map(plain);
    let Some(first @ (0 | 1)) = numbers.next() else { return false };
    numbers.clone().nth(1).is_some() && numbers.zip(first + 1..).all(|(found, due)| found == due)
}

/// The keys that the current tour has used so far.
struct Seen {
    bits: FixedBitSet,
    distinct: usize,
    count: usize,
    highest: usize,
    /// How many of the keys are at most `distinct`: nearly all, once a numbering is complete.
    low: usize,
}

impl Seen {
    fn add(&mut self, key: usize) {
        self.count += 1;
        if key < self.bits.len() && !self.bits.put(key) {
            self.distinct += 1;
            self.highest = self.highest.max(key);
            self.low += usize::from(key < self.distinct);
            self.low += usize::from(self.bits.contains(self.distinct));
        }
    }

    fn repeats(&self, keys: impl Iterator<Item = usize>) -> bool {
        let (count, again) = keys.fold((0, 0), |(count, again), key| {
            (count + 1, again + usize::from(self.bits.contains(key)))
        });
        count >= 3 && 2 * again > count.min(self.distinct)
    }

    fn clear(&mut self) {
        self.bits.remove_range(..(self.highest + 1).min(self.bits.len()));
        (self.distinct, self.count, self.highest, self.low) = (0, 0, 0, 0);
    }

    fn new(keys: usize) -> Self {
        Self { bits: FixedBitSet::with_capacity(keys), distinct: 0, count: 0, highest: 0, low: 0 }
    }
}

/// Cuts a table of visit numbers or cell numbers into one table for each tour.
pub fn numberings(table: Table) -> Vec<Table> {
    let total = table.values.len();
    // One tour has numbers nearly as large as its count, and the largest files are one tour.
    let large = table.numbers().filter(|&number| number as usize > total * 3 / 4).count();
    if total > 1 << 16 && large > total / 8 {
        return vec![table];
    }
    let keys = |rows: Range<usize>| {
        let values = table.values[table.start(rows.start)..table.start(rows.end)].iter();
        values.filter_map(|&value| plain(value)).filter(|&key| key > 0).map(|key| key as usize)
    };
    let is_column = table.usual_width() < 3;
    let mut seen = Seen::new(2 * total);
    let mut cuts = Vec::new();
    for row in 0..table.height() {
        let is_complete = seen.distinct >= 7 && 10 * seen.low >= 9 * seen.distinct;
        if is_complete {
            let after_gap = table.follows_gap(row);
            let mut later = (row + 1..table.height()).take_while(|_| after_gap);
            let end = later.find(|&later| table.follows_gap(later)).unwrap_or(table.height());
            // With no paragraph to go by, numbers that wrap round must not pass for a new tour.
            let starts_anew = if after_gap && end >= row + 3 {
                seen.repeats(keys(row..end))
            } else if is_axis(table.row(row)) {
                let has_rows_after = row + 2 < table.height() && !is_axis(table.row(row + 1));
                has_rows_after && (after_gap || is_axis(table.row(0)))
            } else {
                let end = (row + if is_column { 8 } else { 1 }).min(table.height());
                20 * seen.distinct >= 19 * seen.count
                    && keys(row..end).next().is_some_and(|key| seen.bits.contains(key))
                    && seen.repeats(keys(row..end))
            };
            if starts_anew {
                cuts.push(row);
                seen.clear();
            }
        }
        keys(row..row + 1).for_each(|key| seen.add(key));
    }
    table.cut(&cuts)
}

/// The offsets at which a list of squares starts another tour. `lines` and `gaps` are the offsets
/// at which its lines and its paragraphs start.
pub fn routes(squares: &[[i32; 2]], lines: &[usize], gaps: &[usize]) -> Vec<usize> {
    let least = |axis: usize| squares.iter().map(|square| square[axis]).min().unwrap_or(0);
    let (left, bottom) = (least(0), least(1));
    let place = |square: &[i32; 2]| [square[0].abs_diff(left), square[1].abs_diff(bottom)];
    let side = |axis: usize| squares.iter().map(|s| place(s)[axis] as usize + 1).max().unwrap_or(1);
    let (width, height) = (side(0), side(1));
    let key = |square: &[i32; 2]| place(square)[1] as usize * width + place(square)[0] as usize;
    let mut seen = Seen::new(width.saturating_mul(height).min(64 * squares.len() + 4096));
    let mut starts: Vec<usize> = lines.iter().chain(gaps).copied().collect();
    starts.push(squares.len());
    starts.sort_unstable();
    starts.dedup();
    let leap = |at: usize| {
        let ([x, y], [to_x, to_y]) = (squares.get(at)?, squares.get(at + 1)?);
        Leaper::new(x.abs_diff(*to_x), y.abs_diff(*to_y)).ok()
    };
    // A tour's start, repeated at its end, may stand on a line of its own.
    let returns = |first: usize, at: usize| {
        squares[at] == squares[first]
            && leap(at - 1) == leap(first)
            && (leap(at) != leap(first) || gaps.binary_search(&(at + 1)).is_ok())
    };
    let mut cuts = Vec::new();
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    for pair in starts.windows(2) {
        let start = pair[0];
        let starts_anew = seen.distinct >= 8 && {
            let area = (high[0] - low[0] + 1) as usize * (high[1] - low[1] + 1) as usize;
            let is_full = 10 * seen.distinct >= area.saturating_mul(9);
            match gaps.binary_search(&start).map(|at| *gaps.get(at + 1).unwrap_or(&squares.len())) {
                Ok(end) if end >= start + 8 => seen.repeats(squares[start..end].iter().map(key)),
                _ if returns(*cuts.last().unwrap_or(&0), start) => false,
                _ => {
                    let next = squares.get(start..pair[1].max(start + 8));
                    is_full
                        && seen.bits.contains(key(&squares[start]))
                        && next.is_some_and(|next| seen.repeats(next.iter().map(key)))
                }
            }
        };
        if starts_anew {
            cuts.push(start);
            seen.clear();
            (low, high) = ([u32::MAX; 2], [0; 2]);
        }
        for square in &squares[start..pair[1]] {
            seen.add(key(square));
            let [x, y] = place(square);
            (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
        }
    }
    cuts
}
