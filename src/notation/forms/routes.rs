//! What every list of squares or of moves needs: its origin, its axes, its board and its circuits.

use anyhow::{Result, ensure};

use crate::board::{Board, Leaper, Shape};
use crate::checker::audit::{Moves, Square};
use crate::notation::fit::Piece;
use crate::notation::reading::{Axes, Clues};
use crate::notation::text::{Gap, Lines, Table};
use crate::notation::{Form, Reading};

/// Squares as they are written: in visiting order, or else the two ends of each move in turn.
#[derive(Default)]
pub struct Route {
    pub squares: Vec<Square>,
    /// The offsets at which paragraphs start.
    gaps: Vec<usize>,
    lines: Lines,
    pub is_edges: bool,
    /// Whether it has several rows or lines, each of two squares.
    is_in_twos: bool,
}

/// The size of the board along the two axes as they are written, for so many visits.
fn extent(squares: &[Square], count: usize, clues: &Clues) -> [usize; 2] {
    let reach = |axis: usize| squares.iter().map(|s| s[axis].max(0) as usize + 1).max();
    let bounds = [reach(0).unwrap_or(1), reach(1).unwrap_or(1)];
    if count >= bounds[0] * bounds[1] {
        return bounds;
    }
    // A mistyped square must not stretch the board, nor a partial path shrink it.
    let holds_most = |sides: &[usize; 2]| {
        let is_inside = |s: &&Square| (s[0] as usize) < sides[0] && (s[1] as usize) < sides[1];
        20 * squares.iter().filter(is_inside).count() >= 19 * squares.len()
    };
    let stated = clues.sides.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    let filled =
        [count, count.saturating_sub(1)].into_iter().filter(|&area| area >= 20).flat_map(|area| {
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
        squares.iter().filter(is_outside).nth(2).is_none()
    };
    stated.filter(holds_most).chain(filled.flatten().filter(slips)).next().unwrap_or(bounds)
}

/// Where the numbers of the axes start, and which comes first.
fn axes(squares: &[Square], table: &Table, clues: &Clues) -> Axes {
    let least = |axis: usize| squares.iter().map(|s| s[axis]).min().unwrap_or(0);
    let zeros = squares.iter().filter(|square| square.contains(&0)).count();
    let negatives = squares.iter().filter(|s| s[0] < 0 || s[1] < 0).count();
    // One stray square is a fault, and no reason to move the whole board.
    let origin = match least(0).min(least(1)) {
        ..0 if negatives > 2 => [least(0), least(1)],
        ..=0 if zeros != 1 || squares.len() < 20 => [0, 0],
        _ => [1, 1],
    };
    let forced = clues.hints.from.filter(|form| matches!(form, Form::Xy | Form::RowColumn));
    let named = table.heading.rows_first.unwrap_or(clues.rows_first);
    let rows_first = forced.map_or(named, |form| form == Form::RowColumn);
    if clues.hints.is_part {
        return Axes { origin: [0, 0], rows_first };
    }
    let Some(board) = &clues.hints.board else { return Axes { origin, rows_first } };
    let others = [rows_first, rows_first == forced.is_some()];
    let all = [origin, [0, 0]]
        .into_iter()
        .flat_map(|origin| others.map(|rows_first| Axes { origin, rows_first }));
    let misses = |axes: &Axes| {
        squares
            .iter()
            .filter(|&&it| !board.contains(axes.square(it, board.height()).into()))
            .count()
    };
    all.min_by_key(misses).unwrap_or(Axes { origin, rows_first })
}

impl Route {
    /// The squares of a table, each with the offset of its first value.
    pub fn of(table: &Table, squares: impl Iterator<Item = (usize, Square)>) -> Self {
        let mut route = Self::default();
        let mut gaps = (1..table.height()).filter(|&row| table.gap(row) >= Gap::Space).peekable();
        let mut lines = table.lines.offsets().zip(table.lines.numbers()).peekable();
        for (offset, square) in squares {
            while let Some((_, line)) = lines.next_if(|&(start, _)| start <= offset) {
                route.lines.begin(route.squares.len(), line);
            }
            if std::iter::from_fn(|| gaps.next_if(|&row| table.start(row) <= offset)).count() > 0 {
                route.gaps.push(route.squares.len());
            }
            route.squares.push(square);
        }
        let count = route.squares.len();
        let by_rows = table.width().is_some() && count == 2 * table.height();
        let by_lines = route.lines.offsets().eq((0..count).step_by(2)) && count.is_multiple_of(2);
        route.is_in_twos = count > 2 && (by_rows || by_lines);
        route
    }

    /// Reads pairs of numbers, or else squares whose x and y are already those of the board.
    pub fn place(mut self, table: &Table, clues: &Clues) -> Result<Reading> {
        let visits = self.squares.len() / if self.is_edges { 2 } else { 1 };
        if table.has_squares {
            let size = extent(&self.squares, visits, clues);
            return self.on(size, Form::Algebraic, "algebraic squares", clues);
        }
        let axes = axes(&self.squares, table, clues);
        let upright = Axes { rows_first: false, ..axes };
        self.squares.iter_mut().for_each(|square| *square = upright.square(*square, 0));
        let mut size = extent(&self.squares, visits, clues);
        let from = match axes.origin {
            [x, y] if x == y => x.to_string(),
            [x, y] => format!("({x}, {y})"),
        };
        let mut reading = if axes.rows_first {
            size.reverse();
            let height = clues.hints.board.as_ref().map_or(size[1] as i32, Board::height);
            let turned = Axes { origin: [0, 0], ..axes };
            self.squares.iter_mut().for_each(|square| *square = turned.square(*square, height));
            let words = format!("coordinates (row, column) from {from}, top row first");
            self.on(size, Form::RowColumn, &words, clues)?
        } else {
            self.on(size, Form::Xy, &format!("coordinates (x, y) from {from}, with y up"), clues)?
        };
        if !axes.rows_first
            && size[0] != size[1]
            && !clues.insists()
            && table.heading.rows_first.is_none()
        {
            reading.notes.push(format!(
                "as (row, column) it is the same walk turned, on {} x {}; for that reading, say \
                 --from row-column",
                size[1], size[0]
            ));
        }
        reading.axes = Some(axes);
        Ok(reading)
    }

    /// The reading of squares that are already (x, y), on a board of this size unless one is given.
    pub fn on(
        mut self,
        [width, height]: [usize; 2],
        form: Form,
        words: &str,
        clues: &Clues,
    ) -> Result<Reading> {
        clues.budget.check()?;
        let board =
            clues.hints.board.clone().map_or_else(|| Board::rectangle(width, height), Ok)?;
        let count = self.squares.len();
        ensure!(count > 1, "one square is no tour");
        ensure!(
            board.cell_count()
                <= (100 * count).max(if clues.insists() { 1_000_000 } else { 10_000 }),
            "{count} squares are no tour of a {board} board"
        );
        let was_edges = self.is_edges;
        self.join_moves();
        let steps = self.squares.windows(2).step_by(if self.is_edges { 2 } else { 1 });
        let piece = Piece::of(steps.map(|pair| [pair[0], pair[1]]), clues);
        let cuts = if self.is_edges {
            Ok(Vec::new())
        } else if clues.hints.is_part {
            self.paths()
        } else {
            self.circuits(piece.leaper, clues.hints.expect).ok_or(
                "each of its lines closes on itself and also leads to the next; say --expect \
                 two-factor for separate circuits, or --expect closed or open for one route",
            )
        };
        let doubt = cuts.as_ref().err().map(|&doubt| doubt.into());
        let cuts = cuts.unwrap_or_default();
        let understood = match (self.is_edges, was_edges, cuts.len()) {
            (true, ..) => format!("moves in any order, between {words}"),
            (_, true, _) => format!("moves in order, between {words}"),
            (.., 0) => words.into(),
            (.., cuts) => format!("{words}, in {} circuits", cuts + 1),
        };
        let mut reading = if self.is_edges {
            let edges = self.squares.chunks_exact(2).map(|pair| [pair[0], pair[1]]).collect();
            let mut lines = Lines::default();
            self.lines
                .offsets()
                .zip(self.lines.numbers())
                .for_each(|(at, line)| lines.begin(at.div_ceil(2), line));
            let moves = Moves::Edges { edges, is_directed: false };
            Reading { form: Form::Edges, ..piece.reading(form, board, moves, lines) }
        } else {
            piece.reading(form, board, Moves::Walks { squares: self.squares, cuts }, self.lines)
        };
        (reading.understood, reading.doubt) = (understood, doubt);
        Ok(reading)
    }

    /// Turns `a1-b3 b3-c5` into `a1 b3 c5`, if every move starts where the one before it ends.
    fn join_moves(&mut self) {
        let (squares, mut lines) = (&self.squares, Lines::default());
        if self.is_edges && squares[1..].chunks_exact(2).all(|pair| pair[0] == pair[1]) {
            let places = self.lines.offsets().map(|at| at / 2 + usize::from(at > 0));
            places.zip(self.lines.numbers()).for_each(|(at, line)| lines.begin(at, line));
            let squares =
                squares[..1].iter().chain(squares[1..].iter().step_by(2)).copied().collect();
            *self = Self { squares, lines, ..Self::default() };
        }
    }

    /// Where the paths of part of a tour start: at each inner list, or each paragraph. The moves cannot
    /// tell, since one path may well end a move away from the next.
    fn paths(&self) -> Result<Vec<usize>, &'static str> {
        let count = self.squares.len();
        let gaps: Vec<usize> =
            self.gaps.iter().copied().filter(|it| (1..count).contains(it)).collect();
        let has_lone_square = pieces(&gaps, count).any(|(start, end)| end - start == 1);
        if gaps.len() + 1 == count {
            Ok(Vec::new())
        } else if has_lone_square || (gaps.is_empty() && self.is_in_twos) {
            Err(
                "it may be one path or several; write one as a1-b3-c5-e6, and several as a1-b3, c5-e6",
            )
        } else {
            Ok(gaps)
        }
    }

    /// Where the circuits of a pseudotour start; nowhere if the lines only wrap one route. `None` if
    /// both readings are sound.
    fn circuits(&self, leaper: Leaper, expect: Option<Shape>) -> Option<Vec<usize>> {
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
            return Some(returns);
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
                (0, 0, None) => return None,
                (0, 0, Some(Shape::TwoFactor)) => return Some(cuts),
                // Whichever reading has fewer faults is the one that was meant.
                _ if open < breaks => return Some(cuts),
                _ => {}
            }
        }
        Some(Vec::new())
    }
}

/// The start and end of each piece that the cuts make.
fn pieces(cuts: &[usize], length: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
    [0].into_iter().chain(cuts.iter().copied()).zip(cuts.iter().copied().chain([length]))
}
