//! A few hundred columns of a matrix of bits.
//!
//! Row s of the matrix of order k is the union of the rows of order k - 1 of s's neighbours, so no
//! column depends on another. A strip at a time fits the cache, and needs memory linear in n.

use super::graph::MoveGraph;

pub(super) const WIDTH: usize = 512;

pub(super) type Row = [u64; WIDTH / 64];

pub(super) fn unite(row: &mut Row, other: &Row) {
    for (word, other) in row.iter_mut().zip(other) {
        *word |= other;
    }
}

pub(super) fn count(rows: &[Row]) -> u64 {
    rows.as_flattened().iter().map(|word| u64::from(word.count_ones())).sum()
}

#[derive(Clone)]
pub(super) struct Strip {
    /// The square of the first column.
    pub first: usize,
    /// Square s has row s - 1.
    pub rows: Vec<Row>,
}

impl Strip {
    /// The first column of each strip of a board.
    pub fn firsts(graph: &MoveGraph) -> Vec<usize> {
        (1..=graph.size() as usize).step_by(WIDTH).collect()
    }

    pub fn empty(graph: &MoveGraph, first: usize) -> Self {
        Self { first, rows: vec![Row::default(); graph.size() as usize] }
    }

    /// The matrix of order 0.
    pub fn identity(graph: &MoveGraph, first: usize) -> Self {
        let mut strip = Self::empty(graph, first);
        for square in strip.columns() {
            strip.insert(square, square);
        }
        strip
    }

    pub fn columns(&self) -> std::ops::Range<usize> {
        self.first..(self.first + WIDTH).min(self.rows.len() + 1)
    }

    pub fn insert(&mut self, row: usize, column: usize) {
        let offset = column - self.first;
        self.rows[row - 1][offset / 64] |= 1 << (offset % 64);
    }

    /// The columns that are set in a row, or in a union of rows.
    pub fn ones(&self, row: Row) -> impl Iterator<Item = usize> {
        self.columns()
            .enumerate()
            .filter(move |(at, _)| row[at / 64] >> (at % 64) & 1 == 1)
            .map(|(_, column)| column)
    }

    /// The matrix of the next order.
    pub fn after_a_move(&self, graph: &MoveGraph) -> Self {
        let row_of = |square: u32| {
            let mut row = Row::default();
            for &neighbour in graph.neighbours(square) {
                unite(&mut row, &self.rows[neighbour as usize - 1]);
            }
            row
        };
        Self { first: self.first, rows: (1..=graph.size()).map(row_of).collect() }
    }

    pub fn add(&mut self, other: &Self) {
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            unite(row, other);
        }
    }
}
