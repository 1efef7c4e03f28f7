//! Squares in visiting order, as names or as coordinates: their board, and their circuits.

use anyhow::{Context, Result, bail, ensure};

use super::fit::{Fit, SAMPLE};
use super::text::{Lines, Table, plain};
use super::{Form, Hints, Reading, split};
use crate::board::{Board, Cell, Leaper, Shape};
use crate::checker::audit::{Moves, Square};

/// The columns NA to NZ: what `NC2` reads as when its N is not taken for the knight.
const KNIGHT_FILES: std::ops::Range<i32> = 14 * 26..15 * 26;

pub struct Route {
    pub squares: Vec<Square>,
    /// The offsets at which paragraphs start.
    pub gaps: Vec<usize>,
    pub lines: Lines,
}

/// Reads a table of pairs, which may hold several tours.
pub fn read(table: Table, form: Form, hints: &Hints) -> Result<Vec<Reading>> {
    let rows_first = hints.rows_first || table.label == "row";
    let number = |value| plain(value).unwrap_or(0);
    let squares = table.values.chunks_exact(2).map(|pair| [number(pair[0]), number(pair[1])]);
    let mut whole = Route {
        squares: squares.collect(),
        gaps: table.gaps.iter().map(|&gap| gap as usize / 2).collect(),
        lines: table.lines.halved(),
    };
    drop((table.values, table.row_ends));
    ensure!(whole.squares.len() > 1, "line {}: one square is no tour", whole.lines.of(0));
    let prefixed = whole.squares.iter().filter(|[x, _]| KNIGHT_FILES.contains(x)).count();
    let has_middle = || whole.squares.iter().any(|[x, _]| (26..KNIGHT_FILES.start).contains(x));
    if form == Form::Algebraic && 3 * prefixed > whole.squares.len() && !has_middle() {
        for [x, _] in whole.squares.iter_mut().filter(|[x, _]| KNIGHT_FILES.contains(x)) {
            *x -= KNIGHT_FILES.start;
        }
    }
    hints.budget.check()?;
    let was_moves = whole.join_moves();
    let lines: Vec<usize> = whole.lines.offsets().collect();
    let cuts = split::routes(&whole.squares, &lines, &whole.gaps);
    hints.budget.check()?;
    let read_one = |route: Route| {
        let line = route.lines.of(0);
        let mut reading =
            route.place(form, rows_first, hints).with_context(|| format!("line {line}"))?;
        if was_moves {
            reading.notes.push("each move is written with both its squares".into());
        }
        Ok(reading)
    };
    whole.cut(&cuts).into_iter().map(read_one).collect()
}

impl Route {
    /// Turns `a1-b3 b3-c5` into `a1 b3 c5`, and says whether the route was written so.
    fn join_moves(&mut self) -> bool {
        let count = self.squares.len();
        let repeats =
            |&at: &usize| at.is_multiple_of(2) && self.squares[at] == self.squares[at - 1];
        if count < 6 || 3 * (1..count).filter(repeats).count() < count {
            return false;
        }
        let mut joined = Self { squares: Vec::new(), gaps: Vec::new(), lines: Lines::default() };
        for at in (0..count).filter(|at| *at == 0 || !repeats(at)) {
            if self.gaps.binary_search(&at).is_ok() {
                joined.gaps.push(joined.squares.len());
            }
            joined.lines.begin(joined.squares.len(), self.lines.of(at));
            joined.squares.push(self.squares[at]);
        }
        *self = joined;
        true
    }

    fn cut(self, cuts: &[usize]) -> Vec<Self> {
        if cuts.is_empty() {
            return vec![self];
        }
        let gap = |offset: usize| self.gaps.partition_point(|&gap| gap < offset);
        let piece = |(start, end): (usize, usize)| Self {
            squares: self.squares[start..end].to_vec(),
            gaps: self.gaps[gap(start)..gap(end)].iter().map(|gap| gap - start).collect(),
            lines: self.lines.slice(start..end),
        };
        pieces(cuts, self.squares.len()).map(piece).collect()
    }

    /// Settles the origin, the order of the axes and the size of the board.
    fn place(mut self, form: Form, rows_first: bool, hints: &Hints) -> Result<Reading> {
        let least = |axis: usize| self.squares.iter().map(|s| s[axis]).min().unwrap_or(0);
        let lowest = least(0).min(least(1));
        let zeros = self.squares.iter().filter(|square| square.contains(&0)).count();
        let negatives = self.squares.iter().filter(|s| s[0] < 0 || s[1] < 0).count();
        // One stray square is a fault, and no reason to move the whole board.
        let origin = match lowest {
            _ if form == Form::Algebraic => [0, 0],
            ..0 if negatives > 2 => [least(0), least(1)],
            ..=0 if zeros != 1 || self.squares.len() < 20 => [0, 0],
            _ => [1, 1],
        };
        for square in &mut self.squares {
            *square = [square[0] - origin[0], square[1] - origin[1]];
        }
        hints.budget.check()?;
        let extent = self.extent(hints);
        let given = hints.board.as_ref();
        if given.is_none() {
            Board::rectangle(extent[0], extent[1])?;
        }
        let misses = |rows_first: bool| {
            let misses = |board: &Board| {
                let cell = |&[a, b]: &Square| {
                    if rows_first { Cell::new(b, board.height() - 1 - a) } else { Cell::new(a, b) }
                };
                self.squares.iter().filter(|square| !board.contains(cell(square))).count()
            };
            given.map_or(0, misses)
        };
        let form = match form {
            Form::Coordinates if misses(!rows_first) < misses(rows_first) => {
                if rows_first {
                    Form::Xy
                } else {
                    Form::RowColumn
                }
            }
            Form::Coordinates => {
                if rows_first {
                    Form::RowColumn
                } else {
                    Form::Xy
                }
            }
            _ => form,
        };
        let mut size = extent;
        if form == Form::RowColumn {
            size = [extent[1], extent[0]];
            let top = given.map_or(size[1] as i32, Board::height) - 1;
            for square in &mut self.squares {
                *square = [square[1], top - square[0]];
            }
        }
        let from = match origin {
            [x, y] if x == y => x.to_string(),
            [x, y] => format!("({x}, {y})"),
        };
        let words = match form {
            Form::Algebraic => "algebraic squares".into(),
            Form::RowColumn => format!("coordinates (row, column) from {from}, top row first"),
            _ => format!("coordinates (x, y) from {from}, with y up"),
        };
        let mut reading = self.on(size, form, hints)?;
        reading.understood.insert_str(0, &words);
        if form == Form::Xy && size[0] != size[1] && given.is_none() && hints.from != Some(form) {
            reading.notes.push(format!(
                "as (row, column) it is the same walk turned, on {} x {}; for that reading, say \
                 --from row-column",
                size[1], size[0]
            ));
        }
        Ok(reading)
    }

    /// The size of the board along the two axes as they are written.
    fn extent(&self, hints: &Hints) -> [usize; 2] {
        let count = self.squares.len();
        let reach = |axis: usize| self.squares.iter().map(|s| s[axis].max(0) as usize + 1).max();
        let bounds = [reach(0).unwrap_or(1), reach(1).unwrap_or(1)];
        if count >= bounds[0] * bounds[1] {
            return bounds;
        }
        // A mistyped square must not stretch the board, nor a partial path shrink it.
        let holds_most = |sides: &[usize; 2]| {
            let is_inside = |s: &&Square| (s[0] as usize) < sides[0] && (s[1] as usize) < sides[1];
            20 * self.squares.iter().filter(is_inside).count() >= 19 * count
        };
        let stated = hints.sides.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        let filled = [count, count - 1].into_iter().filter(|&area| area >= 20).flat_map(|area| {
            let with = move |side: usize| (area % side == 0).then_some(area / side);
            let square =
                with(area.isqrt()).filter(|&side| side == area.isqrt()).map(|side| [side; 2]);
            [
                square,
                with(bounds[0]).map(|b| [bounds[0], b]),
                with(bounds[1]).map(|a| [a, bounds[1]]),
            ]
        });
        // Only if the squares outside it are a slip or two; otherwise it is a board with holes.
        let slips = |sides: &[usize; 2]| {
            let is_outside = |s: &&Square| s[0] as usize >= sides[0] || s[1] as usize >= sides[1];
            self.squares.iter().filter(is_outside).nth(2).is_none()
        };
        stated.filter(holds_most).chain(filled.flatten().filter(slips)).next().unwrap_or(bounds)
    }

    /// The reading of squares that are already (x, y), on a board of this size unless one is given.
    pub fn on(self, [width, height]: [usize; 2], form: Form, hints: &Hints) -> Result<Reading> {
        let board = hints.board.clone().map_or_else(|| Board::rectangle(width, height), Ok)?;
        let count = self.squares.len();
        ensure!(
            board.cell_count() <= 1_000_000.max(100 * count),
            "{count} squares are no tour of a {board} board"
        );
        let steps =
            self.squares.windows(2).take(SAMPLE).map(|pair| [pair[0].into(), pair[1].into()]);
        let fit = Fit::of(steps, hints.leaper);
        let cuts = self.circuits(fit.leaper, hints.expect)?;
        let circuits = cuts.len() + 1;
        let moves = Moves::Walks { squares: self.squares, cuts };
        let mut reading = Reading::new(form, board, fit.leaper, moves, self.lines);
        if circuits > 1 {
            reading.understood = format!(", in {circuits} circuits");
        }
        reading.notes.extend(fit.note());
        Ok(reading)
    }

    /// Where the circuits of a pseudotour start; nowhere if the lines only wrap one route.
    fn circuits(&self, leaper: Leaper, expect: Option<Shape>) -> Result<Vec<usize>> {
        let squares = &self.squares;
        let inner = |offset: &usize| (1..squares.len()).contains(offset);
        let lines: Vec<usize> = self.lines.offsets().filter(inner).collect();
        let gaps: Vec<usize> = self.gaps.iter().copied().filter(inner).collect();
        let mut returns = Vec::new();
        let mut start = 0;
        for end in 1..=squares.len() {
            let may_end = || {
                end == squares.len()
                    || [&lines, &gaps].iter().any(|at| at.binary_search(&end).is_ok())
            };
            if end > start + 3 && squares[end - 1] == squares[start] && may_end() {
                returns.push(end);
                start = end;
            }
        }
        if returns.pop() == Some(squares.len()) {
            return Ok(returns);
        }
        let joins = |a: usize, b: usize| {
            leaper.code_between(squares[a].into(), squares[b].into()).is_some()
        };
        for cuts in [gaps, lines].into_iter().filter(|cuts| !cuts.is_empty()) {
            let closes = |&(start, end): &(usize, usize)| {
                end > start + 3 && (joins(end - 1, start) || squares[end - 1] == squares[start])
            };
            let open = pieces(&cuts, squares.len()).filter(|piece| !closes(piece)).count();
            let breaks = cuts.iter().filter(|&&cut| !joins(cut - 1, cut)).count();
            match (open, breaks, expect) {
                (0, 0, None) => bail!(
                    "each of its {} lines closes on itself and also leads to the next; say \
                     --expect two-factor for separate circuits, or --expect closed or open for \
                     one route",
                    cuts.len() + 1
                ),
                (0, 0, Some(Shape::TwoFactor)) => return Ok(cuts),
                // Whichever reading has fewer faults is the one that was meant.
                _ if open < breaks => return Ok(cuts),
                _ => {}
            }
        }
        Ok(Vec::new())
    }
}

/// The start and end of each piece that the cuts make.
fn pieces(cuts: &[usize], length: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
    [0].into_iter().chain(cuts.iter().copied()).zip(cuts.iter().copied().chain([length]))
}
