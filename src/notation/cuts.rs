//! The places at which a table may hold one block and then another. These are only proposals:
//! `choose` reads the pieces, and keeps a cut if they read better than the whole.

use rustc_hash::FxHashSet;

use super::forms::{codes, grid};
use super::reading::Clues;
use super::text::{Gap, Table, file_of, plain};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    /// At every gap that is at least so strong.
    Gaps(Gap),
    /// After the first rows, if they are shorter than the rest or give its size.
    Head,
    /// Wherever the rows change in length.
    Widths,
    /// Between rows of a grid and rows of other numbers.
    Moves,
    /// Between grids of codes that no move joins.
    Codes,
    /// Where a column of steps starts again.
    Steps,
    /// Where the numbers, or else the pairs of numbers, start to repeat.
    Repeats { in_pairs: bool, may_return: bool },
    /// Between grids that stand side by side.
    Columns,
}

/// From the plainest to the most doubtful. A piece is cut again only by those that come later.
pub const CUTS: [Cut; 13] = [
    Cut::Gaps(Gap::Text),
    Cut::Gaps(Gap::Space),
    Cut::Gaps(Gap::Rule),
    Cut::Head,
    Cut::Widths,
    Cut::Moves,
    Cut::Codes,
    Cut::Steps,
    Cut::Repeats { in_pairs: false, may_return: true },
    Cut::Repeats { in_pairs: false, may_return: false },
    Cut::Repeats { in_pairs: true, may_return: true },
    Cut::Repeats { in_pairs: true, may_return: false },
    Cut::Columns,
];

impl Cut {
    /// The pieces of a table, or none if this cut finds no place in it.
    pub fn pieces<'a>(
        self,
        table: &'a Table,
        clues: &Clues,
    ) -> Box<dyn Iterator<Item = Table> + 'a> {
        let seams = self.seams(table, clues);
        let end = if self == Self::Columns { table.row(0).len() } else { table.height() };
        let bounds = if seams.is_empty() { seams } else { [vec![0], seams, vec![end]].concat() };
        Box::new((1..bounds.len()).map(move |at| match (self, bounds[at - 1]..bounds[at]) {
            (Self::Columns, columns) => table.columns(&columns),
            (_, rows) => table.pick(rows, |row| table.offsets(row)),
        }))
    }

    fn seams(self, table: &Table, clues: &Clues) -> Vec<usize> {
        let (later, length) = (1..table.height(), |row: usize| table.row(row).len());
        let first = |row: usize| plain(table.row(row)[0]);
        match self {
            // A stronger gap has been tried, and cuts the same unless there is one of just this kind.
            Self::Gaps(least) if later.clone().any(|row| table.gap(row) == least) => {
                later.filter(|&row| table.gap(row) >= least).collect()
            }
            Self::Steps
                if length(0) > 1
                    && table.height() > 8
                    && first(1) == first(0).map(|step| step + 1) =>
            {
                later.filter(|&row| first(row) == first(0)).collect()
            }
            Self::Repeats { in_pairs, may_return } if in_pairs || !table.has_squares => {
                repeats(table.height(), may_return, |row| {
                    keys(table.row(row), table.has_squares, in_pairs)
                })
            }
            // A list of squares may be wrapped anywhere.
            _ if table.has_squares => Vec::new(),
            Self::Head => {
                let size = table
                    .row(0)
                    .iter()
                    .take(2)
                    .fold(1, |area, &side| area * i64::from(plain(side).unwrap_or(0)));
                let is_size = length(0) <= 2
                    && size > 3
                    && (table.height() as i64 - 2..table.height() as i64).contains(&size);
                later
                    .clone()
                    .find(|&row| is_size || length(row) > 3.max(length(0)))
                    .into_iter()
                    .collect()
            }
            Self::Widths => later.filter(|&row| length(row) != length(row - 1)).collect(),
            Self::Moves if length(0) > 2 => grid::seams(table, clues),
            Self::Codes => codes::seams(table, clues),
            Self::Columns if table.height() > 2 && !table.heading.is_list => {
                let column = |at: usize| {
                    keys(&table.rows().map(|row| row[at]).collect::<Vec<_>>(), false, false)
                };
                let width = table.width().unwrap_or(0);
                let is_empty = |half: usize| {
                    (half * width / 2..(half + 1) * width / 2).all(|at| column(at).is_empty())
                };
                if width.is_multiple_of(2)
                    && grid::may_halve(table, clues)
                    && is_empty(0) != is_empty(1)
                {
                    return vec![width / 2];
                }
                repeats(width, false, column)
            }
            _ => Vec::new(),
        }
    }
}

/// What no tour uses twice: a row's squares, its pairs of numbers, or its numbers above 0.
fn keys(row: &[i32], has_squares: bool, in_pairs: bool) -> Vec<[i32; 2]> {
    let numbers = row.iter().copied().filter_map(plain);
    if has_squares {
        row.windows(2)
            .filter(|pair| file_of(pair[0]).is_some())
            .map(|pair| [pair[0], pair[1]])
            .collect()
    } else if in_pairs {
        numbers.clone().step_by(2).zip(numbers.skip(1).step_by(2)).map(<[i32; 2]>::from).collect()
    } else {
        numbers.filter(|&number| number > 0).map(|number| [number, 0]).collect()
    }
}

/// The rows at which most of what follows has been used since the last such row. If a tour
/// `may_return`, its start alone on a row is its end.
fn repeats(height: usize, may_return: bool, keys: impl Fn(usize) -> Vec<[i32; 2]>) -> Vec<usize> {
    let (mut seams, mut seen) = (Vec::new(), FxHashSet::default());
    let (mut start, mut highest) = (None, 0);
    for row in 0..height {
        let own = keys(row);
        let is_return =
            may_return && own.len() == 1 && start.take_if(|start| *start == own[0]).is_some();
        if seen.len() >= 6 && !is_return && own.iter().any(|key| seen.contains(key)) {
            let next: Vec<[i32; 2]> =
                (row..height.min(row + 8)).flat_map(&keys).take(own.len().max(8)).collect();
            let again = next.iter().filter(|key| seen.contains(*key)).count();
            let is_again = 4 * own.iter().filter(|key| seen.contains(*key)).count()
                > 3 * own.len().min(seen.len());
            let is_complete = highest as usize == seen.len() && 3 * again >= next.len();
            if next.len() >= 3
                && (is_complete || (is_again && 4 * again > 3 * next.len().min(seen.len())))
            {
                seams.push(row);
                (seen, highest) = (FxHashSet::default(), 0);
            }
        }
        if seen.is_empty() {
            start = own.first().copied();
        }
        highest = own.iter().fold(highest, |highest, key| key[0].max(highest));
        seen.extend(own);
    }
    seams
}
