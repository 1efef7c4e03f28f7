//! The pattern file: a grid of move codes with `?` for a free cell, or part of a tour in any notation.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use super::NamedMove;
use crate::board::{Cell, Shape, codes_in};
use crate::checker::audit::{Moves, UNNUMBERED};
use crate::engine::budget::Budget;
use crate::notation::{self, Hints, Reading};
use crate::topics::tours::Tours;

impl Tours {
    /// Fixes the cells of a grid of codes, or requires every move that any other text shows.
    pub(crate) fn add_pattern(&mut self, text: &str, budget: &Budget) -> Result<()> {
        if let Some(rows) = rows_of_codes(text) {
            self.fixed = Some(rows);
            return Ok(());
        }
        let (board, leaper) = (Some(self.board.clone()), Some(self.leaper));
        let hints = Hints { board, leaper, expect: Some(Shape::Open), ..Hints::default() };
        let before = self.require.len();
        for reading in notation::read(&text.replace('?', "."), &hints, budget)? {
            let (found, board) = (&reading.board, &self.board);
            let is_same_size = (found.width(), found.height()) == (board.width(), board.height());
            ensure!(is_same_size, "it shows a {found} board, not the {board} one");
            for (step, offset) in moves_shown(&reading)? {
                let line = || reading.line_of(Some(step.0), offset).map(|it| format!("line {it}"));
                step.on(board, self.leaper).with_context(|| line().unwrap_or("a move".into()))?;
                self.require.push(step);
            }
        }
        ensure!(self.require.len() > before, "it shows no moves");
        Ok(())
    }
}

/// The rows as `fixed` has them, if the text is such a grid. Visit numbers from 1 are not, since only
/// the two ends of a tour can have a single code.
fn rows_of_codes(text: &str) -> Option<Vec<String>> {
    let words = |line: &str| -> Vec<String> {
        let words = line.split([' ', '\t', ',', ';']).map(str::trim).filter(|it| !it.is_empty());
        let rising = |word: &str| {
            let mut digits: Vec<char> = word.chars().collect();
            digits.sort_unstable();
            digits.into_iter().collect()
        };
        words.map(rising).collect()
    };
    let lines = text.lines().map(|line| line.split_once('#').map_or(line, |(before, _)| before));
    let rows: Vec<Vec<String>> = lines.map(words).filter(|row| !row.is_empty()).collect();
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
