//! The conditions that bear on single cells: required and forbidden moves, ends, and a pattern. Each
//! is pinned to the cells that it touches, so that two which contradict each other are both named.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::NamedMove;
use super::term::expect_cell;
use crate::board::{Cell, Move, Shape, codes_in, opposite, parse_codes};
use crate::topics::tours::Tours;

/// What is asked of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pin {
    /// Code bits that it must have.
    pub needed: u8,
    /// Code bits that it must not have.
    pub barred: u8,
    pub is_end: bool,
}

impl Pin {
    pub const fn allows(self, bits: u8) -> bool {
        bits & self.needed == self.needed
            && bits & self.barred == 0
            && (!self.is_end || bits.count_ones() < 2)
    }
}

/// The pin of each cell that has one.
pub(super) fn pins(tours: &Tours) -> Result<BTreeMap<Cell, Pin>> {
    let Tours { board, leaper, shape, start, end, .. } = tours;
    let mut pins = Pins { tours, by_cell: BTreeMap::new(), sources: BTreeMap::new() };
    for (name, cell) in [("start", start), ("end", end)] {
        let Some(cell) = *cell else { continue };
        ensure!(*shape == Shape::Open, "only an open tour has a start or an end; add --open");
        expect_cell(board, cell).with_context(|| format!("the {name}"))?;
        pins.by_cell.entry(cell).or_default().is_end = true;
    }
    if let Some(cell) = start.filter(|_| start == end && board.cell_count() > 1) {
        bail!("{cell} is both the start and the end");
    }
    for (source, is_used, moves) in
        [("required", true, &tours.require), ("forbidden", false, &tours.forbid)]
    {
        for named in moves {
            let step =
                named.on(board, *leaper).with_context(|| format!("the {source} move {named}"))?;
            pins.settle(step, is_used, source)?;
            pins.pin(step.from, step.code, is_used);
            pins.pin(step.to, opposite(step.code), is_used);
        }
    }
    if let Some(rows) = &tours.fixed {
        pins.fix_rows(rows).context("in the pattern (\"fixed\")")?;
    }
    pins.expect_room()?;
    Ok(pins.by_cell)
}

struct Pins<'a> {
    tours: &'a Tours,
    by_cell: BTreeMap<Cell, Pin>,
    /// Whether a move is used, and the words for what said so, by its first cell and its code.
    sources: BTreeMap<(Cell, u8), (bool, &'static str)>,
}

impl Pins<'_> {
    fn pin(&mut self, cell: Cell, code: u8, is_used: bool) {
        let pin = self.by_cell.entry(cell).or_default();
        *if is_used { &mut pin.needed } else { &mut pin.barred } |= 1 << code;
    }

    fn settle(&mut self, step: Move, is_used: bool, source: &'static str) -> Result<()> {
        let (was_used, earlier) =
            *self.sources.entry((step.from, step.code)).or_insert((is_used, source));
        let named = NamedMove(step.from, step.to);
        ensure!(was_used == is_used, "the move {named} is both {earlier} and {source}");
        Ok(())
    }

    fn fix_rows(&mut self, rows: &[String]) -> Result<()> {
        let board = &self.tours.board;
        let (width, height) = (board.width() as usize, board.height() as usize);
        ensure!(rows.len() == height, "it has {} rows, but the board has {height}", rows.len());
        for (y, row) in (0..board.height()).rev().zip(rows) {
            let words: Vec<&str> = row.split_whitespace().collect();
            let (number, found) = (board.height() - y, words.len());
            ensure!(found == width, "row {number} has {found} squares, but the board has {width}");
            for (x, word) in (0..).zip(words) {
                let cell = Cell::new(x, y);
                self.fix(cell, word).with_context(|| format!("{word:?} at {cell}"))?;
            }
        }
        Ok(())
    }

    fn fix(&mut self, cell: Cell, word: &str) -> Result<()> {
        let Tours { board, leaper, shape, .. } = self.tours;
        ensure!(
            (word == ".") != board.contains(cell),
            "\".\" marks each hole, and \"?\" a free cell"
        );
        if matches!(word, "." | "?") {
            return Ok(());
        }
        let bits = parse_codes(word).filter(|_| word.as_bytes().is_sorted_by(|a, b| a < b));
        let bits = bits.context("it is not move codes from 0 to 7 in rising order")?;
        ensure!(
            word.len() == 2 || word.len() == 1 && *shape == Shape::Open,
            "a word gives all the moves of its cell, which are two, or one at an open tour's end; \
             to force a single move, require it"
        );
        for code in codes_in(bits) {
            ensure!(leaper.codes().any(|it| it == code), "this piece has no move {code}");
            ensure!(
                board.contains(cell.shifted(leaper.step(code))),
                "move {code} leaves the board"
            );
        }
        for (code, _) in board.neighbours(*leaper, cell) {
            let is_used = bits >> code & 1 == 1;
            let source = if is_used { "used by the pattern" } else { "left out by the pattern" };
            self.settle(Move::new(*leaper, cell, code), is_used, source)?;
            self.pin(cell, code, is_used);
        }
        self.by_cell.entry(cell).or_default().is_end |= word.len() == 1;
        Ok(())
    }

    /// No cell is given more moves than it can have, and no tour more ends.
    fn expect_room(&self) -> Result<()> {
        let mut partners: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
        for (&(cell, code), _) in self.sources.iter().filter(|(_, (is_used, _))| *is_used) {
            let Move { from, to, .. } = Move::new(self.tours.leaper, cell, code);
            partners.entry(from).or_default().push(to.to_string());
            partners.entry(to).or_default().push(from.to_string());
        }
        for (cell, others) in partners {
            let is_end = self.by_cell.get(&cell).is_some_and(|pin| pin.is_end);
            let (most, words) =
                if is_end { (1, "an end has one move") } else { (2, "a cell has two moves") };
            ensure!(
                others.len() <= most,
                "{cell} must be joined to {}, but {words}",
                others.join(" and ")
            );
        }
        let ends = self.by_cell.iter().filter(|(_, pin)| pin.is_end);
        let ends: Vec<String> = ends.map(|(cell, _)| cell.to_string()).take(3).collect();
        ensure!(ends.len() <= 2, "{} must all be ends, but a tour has two", ends.join(" and "));
        Ok(())
    }
}
