//! A reason that a person can follow for "no closed tour", where no set of squares alone gives one.
//!
//! A square with only two moves forces both, and a square with two forced moves can use no other. A
//! tour passes along a run of forced moves as it does through one square, so taking out k runs must
//! not leave more than k pieces.  This rules out the 3 x 8 board.

use petgraph::unionfind::UnionFind;
use serde_json::json;

use super::{Objective, Tours};
use crate::board::{Cell, Cover, Move, Shape, squares};
use crate::engine::budget::Budget;
use crate::engine::store;

/// Every two runs are tried, and a longer argument would help nobody.
const MOST_RUNS: usize = 32;
const MOST_CELLS: usize = 1024;

/// The reason, if there is one with at most two runs, once the checker has accepted it.
pub fn explain(tours: &Tours, budget: &Budget) -> Option<String> {
    let Tours { board, leaper, shape, .. } = tours;
    if *shape != Shape::Closed || board.area() > MOST_CELLS {
        return None;
    }
    let mut forced = Cover::empty(board.clone(), *leaper);
    let has_two_moves = |cell| board.neighbours(*leaper, cell).count() == 2;
    let is_forced = |step: &Move| has_two_moves(step.from) || has_two_moves(step.to);
    board.moves(*leaper).filter(is_forced).for_each(|step| forced.toggle(step));
    let forced_at = |cell| forced.bits(cell).count_ones();
    if board.cells().any(|cell| forced_at(cell) > 2) {
        return None;
    }
    let is_left = |step: &Move| is_forced(step) || forced_at(step.from).max(forced_at(step.to)) < 2;
    let left: Vec<Move> = board.moves(*leaper).filter(is_left).collect();
    let pieces_without = |cells: &[Cell]| {
        let mut pieces = UnionFind::<usize>::new(board.area());
        let kept = left.iter().filter(|it| !cells.contains(&it.from) && !cells.contains(&it.to));
        let joins =
            kept.filter(|it| pieces.union(board.index(it.from), board.index(it.to))).count();
        board.cell_count() - cells.len() - joins
    };
    let mut runs = forced.circuits();
    runs.retain(|run| forced_at(run[0]) == 1);
    runs.truncate(MOST_RUNS);
    let singles = runs.iter().map(|run| vec![run.clone()]);
    let pairs = runs.iter().enumerate().flat_map(|(later, second)| {
        runs[..later].iter().map(|first| vec![first.clone(), second.clone()])
    });
    let taken = singles.chain(pairs).find(|taken| pieces_without(&taken.concat()) > taken.len())?;
    let (problem, cells) = (tours.problem(Objective::None), taken.concat());
    let claim = json!({"kind": "separator", "problem": problem, "cells": cells, "forced": true});
    store::verify(&claim, None, budget).ok()?;
    let names: Vec<String> = taken.iter().map(|run| squares(run).replace(' ', "-")).collect();
    Some(format!(
        "a square with only two moves must use both, and a square with two such forced moves can \
         use no other; then, without the forced {} {}, the board falls into {} pieces, and a \
         closed tour can join only {}",
        if taken.len() == 1 { "run" } else { "runs" },
        names.join(" and "),
        pieces_without(&cells),
        taken.len()
    ))
}
