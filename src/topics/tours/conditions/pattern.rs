//! The pattern file: a grid of move codes with `?` for a free cell, or part of a tour in any notation.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashSet;

use super::NamedMove;
use crate::board::{Board, Cell, Shape, codes_in};
use crate::checker::audit::{Moves, UNNUMBERED};
use crate::engine::budget::Budget;
use crate::notation::{self, Hints, Reading};
use crate::topics::tours::Tours;

impl Tours {
    /// Fixes the cells of a grid of codes, or requires every move that any other text shows.
    pub(crate) fn add_pattern(&mut self, text: &str, budget: &Budget) -> Result<()> {
        let filled = with_empty_fields_marked(text, &self.board);
        let text = filled.as_deref().unwrap_or(text);
        if let Some(rows) = rows_of_codes(text) {
            self.fixed = Some(rows);
            return Ok(());
        }
        if let Some(moves) = separate_moves(text) {
            for (line, step) in moves {
                step.on(&self.board, self.leaper).with_context(|| format!("line {line}"))?;
                self.require.push(step);
            }
            return Ok(());
        }
        let (board, leaper) = (Some(self.board.clone()), Some(self.leaper));
        let hints = Hints { board, leaper, expect: Some(Shape::Open), from: None, is_part: true };
        let mut shown = FxHashSet::default();
        for reading in notation::read(text.replace('?', ".").into(), &hints, budget)? {
            // A move too many or too few would silently change the question.
            if let Some(warning) = reading.warnings.first() {
                bail!("{warning}; to leave no doubt, write its paths as a1-b3-d4, f6-e4");
            }
            let (found, board) = (&reading.board, &self.board);
            let is_same_size = (found.width(), found.height()) == (board.width(), board.height());
            ensure!(is_same_size, "it shows a {found} board, not the {board} one");
            for (step, offset) in moves_shown(&reading)? {
                let line = || reading.line_of(Some(step.0), offset).map(|it| format!("line {it}"));
                let on_board = step
                    .on(board, self.leaper)
                    .with_context(|| line().unwrap_or("a move".into()))?;
                self.require.extend(shown.insert(on_board).then_some(step));
            }
        }
        ensure!(
            !shown.is_empty(),
            "it shows no moves; in a grid of codes, write ? for a free cell"
        );
        Ok(())
    }
}

/// The lines that say something, with their numbers and without their comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text.lines().map(|line| line.split_once('#').map_or(line, |(before, _)| before));
    (1..).zip(bare).filter(|(_, line)| !line.trim_matches(' ').is_empty())
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).map(str::trim).filter(|word| !word.is_empty())
}

/// A spreadsheet of the board's size with some fields empty, with `?` or for a hole `.` in those.
fn with_empty_fields_marked(text: &str, board: &Board) -> Option<String> {
    let fields = |(_, line)| str::split(line, ['\t', ',', ';']).map(str::trim).collect();
    let rows: Vec<Vec<&str>> = lines(text).map(fields).collect();
    let fits = rows.len() == board.height() as usize
        && rows.iter().all(|row| row.len() == board.width() as usize);
    let marked = |(y, row): (i32, &Vec<&str>)| {
        let mark = |x| if board.contains(Cell::new(x, y)) { "?" } else { "." };
        let words = (0..).zip(row).map(|(x, &word)| if word.is_empty() { mark(x) } else { word });
        words.collect::<Vec<_>>().join(" ") + "\n"
    };
    (fits && rows.iter().flatten().any(|word| word.is_empty()))
        .then(|| (0..board.height()).rev().zip(&rows).map(marked).collect())
}

/// The moves and their lines, if every line is whole paths. A reader of tours would join each path to
/// the next.
fn separate_moves(text: &str) -> Option<Vec<(usize, NamedMove)>> {
    let mut moves = Vec::new();
    for (number, line) in lines(text) {
        for path in paths(line)? {
            moves.extend(path.windows(2).map(|two| (number, NamedMove(two[0], two[1]))));
        }
    }
    Some(moves).filter(|moves| !moves.is_empty())
}

/// Reads `a1-b3-d4 f6-e4`, `(0,0) -> (1,2)`, `0,0-1,2` and `a1 b3, f6 e4`.
fn paths(line: &str) -> Option<Vec<Vec<Cell>>> {
    let line = line.replace("->", "-").replace(['→', '–'], "-");
    let line = line.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let cells = |path: Vec<&str>| {
        let cells: Option<Vec<Cell>> = path.iter().map(|it| it.parse().ok()).collect();
        cells.filter(|cells| cells.len() > 1)
    };
    let read = |between: &str, within: &str| -> Option<Vec<_>> {
        parts(&line, between).into_iter().map(|path| cells(parts(path, within))).collect()
    };
    if !line.contains('-') {
        return read(",;", " \t").filter(|paths| paths.len() != 1);
    }
    // A joint at either end goes on to another line.
    let is_whole = !line.starts_with('-') && !line.ends_with('-');
    read(" \t,;", "-").or_else(|| read(" \t;", "-")).filter(|_| is_whole)
}

/// Cuts at these marks, but not inside parentheses.
fn parts<'a>(text: &'a str, marks: &str) -> Vec<&'a str> {
    let mut depth = 0;
    let is_cut = |mark: char| {
        depth += i32::from(mark == '(') - i32::from(mark == ')');
        depth == 0 && marks.contains(mark)
    };
    let parts = text.split(is_cut).map(|part| part.trim().trim_end_matches(','));
    parts.filter(|part| !part.is_empty()).collect()
}

/// The rows as `fixed` has them, if the text is such a grid. Visit numbers from 1 are not, since only
/// the two ends of a tour can have a single code.
fn rows_of_codes(text: &str) -> Option<Vec<String>> {
    let rising = |word: &str| {
        let mut digits: Vec<char> = word.chars().collect();
        digits.sort_unstable();
        digits.into_iter().collect()
    };
    let rows = lines(text).map(|(_, line)| words(line).map(rising).collect());
    let rows: Vec<Vec<String>> = rows.filter(|row: &Vec<_>| !row.is_empty()).collect();
    let given = || rows.iter().flatten().filter(|word| !matches!(word.as_str(), "?" | "."));
    let is_codes = given().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
        && given().filter(|word| word.len() == 1).count() <= 2
        && rows.iter().flatten().any(|word| word == "?");
    is_codes.then(|| rows.iter().map(|row| row.join(" ")).collect())
}

/// Only the moves that are written down, so a path is never closed. Those of a list of squares come
/// with their place in it.
fn moves_shown(reading: &Reading) -> Result<Vec<(NamedMove, Option<usize>)>> {
    let board = &reading.board;
    Ok(match &reading.moves {
        Moves::Walks { squares, cuts } => (1..squares.len())
            .filter(|offset| cuts.binary_search(offset).is_err())
            .map(|at| (NamedMove(squares[at - 1].into(), squares[at].into()), Some(at)))
            .collect(),
        Moves::Numbers { numbers, .. } => {
            let mut cells = BTreeMap::new();
            for (index, &number) in numbers.iter().enumerate().filter(|it| *it.1 != UNNUMBERED) {
                let earlier = cells.insert(number, board.cell(index));
                ensure!(earlier.is_none(), "the number {number} stands twice");
            }
            let step =
                |(number, &cell): (&u32, &Cell)| Some(NamedMove(cell, *cells.get(&(number + 1))?));
            cells.iter().filter_map(step).map(|step| (step, None)).collect()
        }
        Moves::Edges { edges, .. } => {
            let named = edges.iter().map(|&[from, to]| NamedMove(from.into(), to.into()));
            named.zip((0..).map(Some)).collect()
        }
        Moves::Codes(codes) => {
            let from = |(index, &bits): (usize, &u8)| {
                let cell = board.cell(index);
                codes_in(bits).map(move |code| {
                    (NamedMove(cell, cell.shifted(reading.leaper.step(code))), None)
                })
            };
            codes.iter().enumerate().flat_map(from).collect()
        }
    })
}
