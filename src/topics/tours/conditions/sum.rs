//! A list of terms, gathered by what each depends on: one move, the moves at one cell, or two moves
//! that cross. Every objective and every cap is such a sum.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::{Counted, Term, is_straight};
use crate::board::{Board, Cell, Cover, Crossings, Leaper, Move, Symmetry, codes_in};
use crate::topics::tours::Tours;

/// A set of the ways in which a cell can have up to two moves.
#[derive(Clone, Copy, Debug)]
struct Ways(u64);

/// The code bits of every way to have one or two of a leaper's moves.
pub fn ways_of(leaper: Leaper) -> impl Iterator<Item = u8> + Clone {
    let from = move |low: u8| leaper.codes().filter(move |&high| high >= low);
    leaper.codes().flat_map(move |low| from(low).map(move |high| 1 << low | 1 << high))
}

impl Ways {
    /// By the lowest code and the highest. No moves at all get a place that no two codes have.
    const fn place(bits: u8) -> u32 {
        if bits == 0 { 8 } else { 8 * bits.trailing_zeros() + bits.ilog2() }
    }

    fn counted_by(term: &Term, leaper: Leaper) -> Self {
        let path = || {
            let code = |end: usize| leaper.code_between(term.cells[1], term.cells[end]);
            [0, 2].into_iter().filter_map(code).fold(0, |bits, code| bits | 1 << code)
        };
        let counts = |&bits: &u8| match term.of {
            Counted::Path => bits == path(),
            Counted::Turn => bits.count_ones() == 2 && !is_straight(bits),
            Counted::Straight => is_straight(bits),
            Counted::End => bits.count_ones() < 2,
            Counted::Angle => leaper.angle(bits) == term.degrees,
            Counted::Move | Counted::Crossings => false,
        };
        let ways = ways_of(leaper).chain([0]).filter(counts);
        Self(ways.fold(0, |set, bits| set | 1 << Self::place(bits)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sum {
    /// The terms that every cell has.
    everywhere: Vec<(i32, Ways)>,
    cells: BTreeMap<Cell, Vec<(i32, Ways)>>,
    /// By [`Move::from`] and [`Move::code`].
    moves: BTreeMap<(Cell, u8), i32>,
    /// By [`Move::from`], the total of the negative weights that went into `moves`.
    move_floors: BTreeMap<Cell, i32>,
    /// What each crossing adds.
    pub per_crossing: i32,
    names_cells: bool,
}

/// Equal for two sums that give every move and every state of a cell the same weight.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Normal(i32, Vec<(Cell, u8, i32)>, Vec<(Cell, u8, i32)>, Vec<i32>);

impl Sum {
    /// The terms, each times `sign`. They must be within the limits on weights.
    pub fn new(terms: &[Term], sign: i32, tours: &Tours) -> Result<Self> {
        let mut sum = Self::default();
        for (number, term) in (1..).zip(terms) {
            term.validate(tours).with_context(|| format!("term {number}"))?;
            sum.add(term, sign * term.weight, &tours.board, tours.leaper);
        }
        Ok(sum)
    }

    fn add(&mut self, term: &Term, weight: i32, board: &Board, leaper: Leaper) {
        self.names_cells |= !term.cells.is_empty();
        let weighted = (weight, Ways::counted_by(term, leaper));
        match (term.of, &term.cells[..]) {
            (Counted::Crossings, _) => self.per_crossing += weight,
            (Counted::Move, &[one, other]) => {
                let step = Move::between(leaper, one, other).expect("the term is valid");
                *self.moves.entry((step.from, step.code)).or_default() += weight;
                *self.move_floors.entry(step.from).or_default() += weight.min(0);
            }
            (_, []) => self.everywhere.push(weighted),
            (_, &[_, cell, _] | &[cell]) => self.cells.entry(cell).or_default().push(weighted),
            (_, corners) => {
                let span = |one: i32, other: i32| one.min(other)..=one.max(other);
                let row = |y| span(corners[0].x, corners[1].x).map(move |x| Cell::new(x, y));
                let inside = span(corners[0].y, corners[1].y).flat_map(row);
                for cell in inside.filter(|&cell| board.contains(cell)) {
                    self.cells.entry(cell).or_default().push(weighted);
                }
            }
        }
    }

    /// The cells that have terms of their own, apart from those of their moves.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        if self.everywhere.is_empty() {
            self.cells.keys().copied().collect()
        } else {
            board.cells().collect()
        }
    }

    /// The moves that have a weight, each with it.
    pub fn moves(&self, leaper: Leaper) -> impl Iterator<Item = (Move, i32)> + '_ {
        let weighted = self.moves.iter().filter(|(_, weight)| **weight != 0);
        weighted.map(move |(&(from, code), &weight)| (Move::new(leaper, from, code), weight))
    }

    fn terms_at(&self, cell: Cell) -> impl Iterator<Item = &(i32, Ways)> {
        self.everywhere.iter().chain(self.cells.get(&cell).into_iter().flatten())
    }

    /// What a cell's own terms add when it has the moves with these codes.
    pub fn of_cell(&self, cell: Cell, bits: u8) -> i32 {
        weight_of(self.terms_at(cell), bits)
    }

    /// As [`Self::of_cell`], with each move's weight added at its [`Move::from`]. Over all the
    /// cells of a cover, this gives the sum less its crossings.
    pub fn at(&self, cell: Cell, bits: u8) -> i32 {
        let moves = codes_in(bits & 0xf).filter_map(|code| self.moves.get(&(cell, code)));
        self.of_cell(cell, bits) + moves.sum::<i32>()
    }

    /// What [`Self::at`] would be if every negative term counted, and no other.
    pub fn floor_at(&self, cell: Cell) -> i32 {
        let own: i32 = self.terms_at(cell).map(|&(weight, _)| weight.min(0)).sum();
        own + self.move_floors.get(&cell).unwrap_or(&0)
    }

    /// Whether no term names a cell, so that it treats all parts of the board alike.
    pub const fn is_uniform(&self) -> bool {
        !self.names_cells
    }

    pub fn of(&self, cover: &Cover) -> i64 {
        let cells = cover.board().cells().map(|cell| i64::from(self.at(cell, cover.bits(cell))));
        let moves: Vec<Move> = cover.moves().filter(|_| self.per_crossing != 0).collect();
        let crossings = Crossings::among(cover.leaper(), &moves).pairs().count() as i64;
        cells.sum::<i64>() + i64::from(self.per_crossing) * crossings
    }

    /// The sum as a symmetry of the board leaves it.
    pub(super) fn image(&self, symmetry: Symmetry, board: &Board, leaper: Leaper) -> Normal {
        let mut moves: Vec<_> = (self.moves(leaper))
            .map(|(step, weight)| {
                let (cell, code) =
                    (symmetry.cell(board, step.from), symmetry.code(leaper, step.code));
                let image = Move::new(leaper, cell, code);
                (image.from, image.code, weight)
            })
            .collect();
        let mut cells = Vec::new();
        for (&cell, terms) in &self.cells {
            let weighted = ways_of(leaper).map(|bits| (bits, weight_of(terms.iter(), bits)));
            let weighted = weighted.filter(|&(_, weight)| weight != 0);
            let image = symmetry.cell(board, cell);
            cells.extend(
                weighted.map(|(bits, weight)| (image, symmetry.bits(leaper, bits), weight)),
            );
        }
        moves.sort_unstable();
        cells.sort_unstable();
        // These count angles and ends, which no symmetry changes.
        let everywhere = ways_of(leaper).map(|bits| weight_of(self.everywhere.iter(), bits));
        Normal(self.per_crossing, moves, cells, everywhere.collect())
    }

    pub fn is_kept_by(&self, symmetry: Symmetry, board: &Board, leaper: Leaper) -> bool {
        self.image(symmetry, board, leaper) == self.image(Symmetry::Identity, board, leaper)
    }
}

fn weight_of<'a>(terms: impl Iterator<Item = &'a (i32, Ways)>, bits: u8) -> i32 {
    let place = Ways::place(bits);
    terms.filter(|(_, ways)| ways.0 >> place & 1 == 1).map(|(weight, _)| weight).sum()
}
