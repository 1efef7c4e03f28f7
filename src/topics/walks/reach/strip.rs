//! A few hundred columns of a matrix of bits.
//!
//! Row s of the matrix of order k is the union of the rows of order k - 1 of s's neighbours, so no
//! column depends on another. A strip at a time fits the cache, and needs memory linear in n.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::graph::MoveGraph;
use crate::engine::Options;
use crate::engine::budget::{Budget, Limit};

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
    /// Works out something of each strip, in parallel, and joins the results. `of_strip` is given
    /// the first column, and may leave its work unfinished once the budget is spent.
    pub fn over_all<T: Send>(
        graph: &MoveGraph,
        options: &Options,
        budget: &Budget,
        of_strip: impl Fn(usize) -> T + Sync,
        join: impl Fn(T, T) -> T + Sync,
    ) -> Result<T, Limit> {
        let firsts: Vec<usize> = (1..=graph.size() as usize).step_by(WIDTH).collect();
        let done = AtomicUsize::new(1);
        let results = firsts.par_iter().map(|&first| {
            let result = budget.check().map(|()| of_strip(first))?;
            let done = done.fetch_add(1, Ordering::Relaxed);
            options.announce(format!("{}% of all pairs done", 100 * done / firsts.len()));
            budget.check().map(|()| result)
        });
        let reduce = || results.try_reduce_with(|one, other| Ok(join(one, other)));
        // Rayon's global threads would outlive the call, and be missing in a fork of the process.
        let threads = rayon::ThreadPoolBuilder::new().num_threads(options.threads.max(1));
        let joined = threads.build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(reduce));
        joined.map_err(|_| Limit::Memory)?.expect("a board has a square")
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
