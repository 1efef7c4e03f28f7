//! How well a reading fits a leaper and fills its board. This only chooses between readings: the
//! checker judges the one that is chosen.

use fixedbitset::FixedBitSet;

use super::reading::Clues;
use super::text::{Lines, Table};
use super::{Form, Reading};
use crate::board::{Board, Cell, Leaper, codes_in, opposite};
use crate::checker::audit::{Moves, Square, UNNUMBERED};

/// How many steps are enough to choose by.
pub const SAMPLE: usize = 4096;

/// The item that makes up more than half, if one does; otherwise any of them (Boyer and Moore).
pub fn majority<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<T> {
    let (mut leader, mut lead) = (None, 0_usize);
    for item in items {
        if lead == 0 {
            (leader, lead) = (Some(item), 1);
        } else if leader.as_ref() == Some(&item) {
            lead += 1;
        } else {
            lead -= 1;
        }
    }
    leader
}

/// Whether a leaper is taken from the moves alone. Steps along a line or a diagonal are more
/// likely a mistake than a choice of piece, so those must be asked for.
pub fn is_inferred(leaper: Leaper) -> bool {
    let [short, long] = leaper.into();
    0 < short && short < long
}

/// The two steps of a leap, the shorter first.
fn leap([[ax, ay], [bx, by]]: [Square; 2]) -> [u32; 2] {
    let (across, up) = (ax.abs_diff(bx), ay.abs_diff(by));
    [across.min(up), across.max(up)]
}

/// The leaper that some first steps point to, and how many of them are its moves.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub leaper: Leaper,
    legal: usize,
    steps: usize,
    unassumed: Option<Leaper>,
}

impl Piece {
    pub fn of(steps: impl Iterator<Item = [Square; 2]>, clues: &Clues) -> Self {
        let leaps: Vec<[u32; 2]> = steps.take(SAMPLE).map(leap).collect();
        let count =
            |leaper: Leaper| leaps.iter().filter(|&&leap| leap == <[u32; 2]>::from(leaper)).count();
        let usual = majority(leaps.iter()).and_then(|&leap| Leaper::try_from(leap).ok());
        let usual = usual.filter(|&usual| 2 * count(usual) > leaps.len());
        let is_assumed = |&usual: &Leaper| {
            usual == Leaper::KNIGHT
                || Some(usual) == clues.leaper
                || (leaps.len() >= 3 && is_inferred(usual))
        };
        let leaper =
            clues.hints.leaper.or(usual.filter(is_assumed)).or(clues.leaper).unwrap_or_default();
        let unassumed = usual.filter(|&usual| usual != leaper && leaps.len() >= 3);
        Self { leaper, legal: count(leaper), steps: leaps.len(), unassumed }
    }

    pub fn of_route(mut squares: impl Iterator<Item = Square>, clues: &Clues) -> Self {
        let first = squares.next().unwrap_or_default();
        Self::of(squares.scan(first, |from, to| Some([std::mem::replace(from, to), to])), clues)
    }

    /// Whether squares that are taken two by two are rather one route, since each pair leads to the next.
    pub fn is_route(squares: impl Iterator<Item = Square>, table: &Table, clues: &Clues) -> bool {
        let mut between = squares.skip(1);
        let steps = std::iter::from_fn(|| Some([between.next()?, between.next()?]));
        clues.hints.from.or(table.heading.form) != Some(Form::Edges)
            && Self::of(steps, clues).is_good(9)
    }

    /// Whether so many steps in ten are legal.
    pub const fn is_good(self, tenths: usize) -> bool {
        self.steps > 0 && 10 * self.legal >= tenths * self.steps
    }

    /// Of some guesses at a layout, those that make every step legal, or else the one that makes
    /// the most. A guess among many must be good, unless the user has named the notation.
    pub fn best<T: Copy>(
        guesses: impl Iterator<Item = (T, Self)>,
        clues: &Clues,
    ) -> Vec<(T, Self)> {
        let mut guesses: Vec<(T, Self)> =
            guesses.take_while(|_| !clues.budget.is_spent()).collect();
        guesses.retain(|(_, it)| {
            if clues.hints.from.is_some() {
                it.is_good(0)
            } else {
                it.is_good(7) && (it.steps >= 5 || clues.insists() || clues.leaper.is_some())
            }
        });
        guesses.sort_by_key(|(_, it)| (it.steps - it.legal) * SAMPLE / it.steps);
        guesses.truncate(guesses.iter().filter(|(_, it)| it.is_good(10)).count().clamp(1, 4));
        guesses
    }

    pub fn reading(self, form: Form, board: Board, moves: Moves, lines: Lines) -> Reading {
        let mut reading = Reading::new(form, board, self.leaper, moves, lines);
        let note =
            |it| format!("most steps are moves of the leaper {it}; if meant, say --leaper {it}");
        reading.notes.extend(self.unassumed.map(note));
        reading.unassumed = self.unassumed;
        reading
    }
}

/// How many moves of the first cells of a grid of codes are not listed at their other end.
pub fn unanswered(board: &Board, leaper: Leaper, codes: &[u8], cells: usize) -> usize {
    let moves = board
        .cells()
        .take(cells)
        .flat_map(|cell| codes_in(codes[board.index(cell)]).map(move |code| (cell, code)));
    let faults = moves.filter(|&(cell, code)| {
        let other = cell.shifted(leaper.step(code));
        !board.contains(other) || codes[board.index(other)] >> opposite(code) & 1 == 0
    });
    faults.count()
}

/// The same few counts for every notation, so that their readings can be compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    pub legal: usize,
    pub illegal: usize,
    /// Squares or numbers that are used again, or lie off the board.
    pub repeats: usize,
    /// Numbers, squares or ends of moves that ought to be written somewhere, and are not.
    pub absent: usize,
    /// The squares of the rectangle that are not visited, holes included.
    pub empty: usize,
}

impl Fit {
    pub fn of(Reading { board, leaper, moves, .. }: &Reading) -> Self {
        match moves {
            Moves::Numbers { numbers, first } => Self::of_numbers(board, *leaper, numbers, *first),
            Moves::Walks { squares, cuts } => Self::of_walks(board, *leaper, squares, cuts),
            Moves::Edges { edges, .. } => Self::of_edges(board, *leaper, edges),
            Moves::Codes(codes) => {
                let (halves, absent) = (
                    codes.iter().map(|it| it.count_ones() as usize).sum::<usize>(),
                    unanswered(board, *leaper, codes, usize::MAX),
                );
                Self {
                    legal: (halves - absent) / 2,
                    illegal: absent,
                    absent,
                    ..Self::of_degrees(codes)
                }
            }
        }
    }

    fn of_degrees(codes: &[u8]) -> Self {
        let with = |moves: std::ops::Range<u32>| {
            codes.iter().filter(|it| moves.contains(&it.count_ones())).count()
        };
        Self {
            repeats: with(3..9) + with(1..2).saturating_sub(2) / 2,
            empty: with(0..1),
            ..Self::default()
        }
    }

    fn of_numbers(board: &Board, leaper: Leaper, numbers: &[u32], first: u32) -> Self {
        let mut seen = FixedBitSet::with_capacity(board.cell_count());
        let (mut count, mut strays, mut highest) = (0, 0, 0);
        for &number in numbers.iter().filter(|&&number| number != UNNUMBERED) {
            let slot = (number - first) as usize;
            if slot < seen.len() {
                seen.insert(slot);
            } else {
                strays += 1;
            }
            (count, highest) = (count + 1, highest.max(number));
        }
        let distinct = seen.count_ones(..);
        let missing = seen.maximum().map_or(0, |last| last + 1 - distinct);
        // Looking beside each square is not upset by repeats. A large board is only sampled.
        let stride = (numbers.len() >> 16) | 1;
        let is_stuck = |&at: &usize| {
            let mut others = leaper.codes().map(|code| board.cell(at).shifted(leaper.step(code)));
            numbers[at] < highest
                && !others
                    .any(|it| board.encloses(it) && numbers[board.index(it)] == numbers[at] + 1)
        };
        let stuck = stride * (0..numbers.len()).step_by(stride).filter(is_stuck).count();
        let steps: usize = usize::saturating_sub(count, 1);
        let (illegal, repeats) = (stuck.min(steps), count - strays - distinct);
        Self {
            legal: steps - illegal,
            illegal,
            repeats,
            absent: missing.max(strays),
            empty: numbers.len() - count,
        }
    }

    fn of_walks(board: &Board, leaper: Leaper, squares: &[Square], cuts: &[usize]) -> Self {
        let (mut fit, mut seen) = (Self::default(), FixedBitSet::with_capacity(board.area()));
        for pair in [&[0], cuts, &[squares.len()]].concat().windows(2) {
            let walk = &squares[pair[0]..pair[1]];
            let returns = walk.len() > 3 && walk.first() == walk.last();
            let cells = walk[usize::from(returns)..].iter().map(|&square| Cell::from(square));
            fit.repeats +=
                cells.filter(|&it| !board.contains(it) || seen.put(board.index(it))).count();
            let legal = walk
                .windows(2)
                .filter(|it| leap([it[0], it[1]]) == <[u32; 2]>::from(leaper))
                .count();
            (fit.legal, fit.illegal) = (fit.legal + legal, fit.illegal + walk.len() - 1 - legal);
        }
        let visited = seen.count_ones(..);
        Self { absent: board.cell_count() - visited, empty: board.area() - visited, ..fit }
    }

    fn of_edges(board: &Board, leaper: Leaper, edges: &[[Square; 2]]) -> Self {
        let (mut leaving, mut codes) = (vec![0_u8; board.area()], vec![0_u8; board.area()]);
        let (mut legal, mut illegal, mut again) = (0, 0, 0);
        for [from, to] in edges.iter().map(|edge| edge.map(Cell::from)) {
            let Some(code) = leaper
                .code_between(from, to)
                .filter(|_| board.contains(from) && board.contains(to))
            else {
                illegal += 1;
                continue;
            };
            let at = board.index(from);
            // The same move from its other end is no repeat.
            again += usize::from(leaving[at] >> code & 1);
            legal += usize::from(codes[at] >> code & 1 == 0);
            leaving[at] |= 1 << code;
            codes[at] |= 1 << code;
            codes[board.index(to)] |= 1 << opposite(code);
        }
        let Self { repeats, empty, .. } = Self::of_degrees(&codes);
        Self {
            legal,
            illegal,
            repeats: repeats + again + illegal,
            absent: empty + board.cell_count() - board.area(),
            empty,
        }
    }
}
