//! The claims `separator` and `degree-count`: a set of cells that rules out every solution.
//! Conditions only take solutions away, so both hold whatever conditions the problem has.

use serde_json::Value;

use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::Cell;
use crate::checker::problems::cover::definition::{Cover, Shape};
use crate::checker::problems::cover::{reader, wording};
use crate::checker::syntax::json::Object;
use crate::checker::watch::Watch;
use crate::checker::wording::{Known, Statement};

/// Both checks visit every cell, however few bytes the claim has.
const MOST_CELLS: usize = 10_000_000;

/// The problem, the number of cells in the set, and which indices of the board are in it.
fn read(claim: &Value, watch: &Watch) -> Result<(Cover, usize, Vec<bool>)> {
    let claim = Object::new(claim, &["kind", "problem", "cells"])?;
    let cover = claim.read("problem", |value| reader::read_with_conditions(value, watch))?;
    limit("cells for an obstacle", cover.board.area(), MOST_CELLS)?;
    let cells: Vec<Cell> = claim.get("cells")?;
    let mut in_set = vec![false; cover.board.area()];
    for &cell in &cells {
        require!(cover.board.contains(cell), "square {cell} is not on the board");
        let index = cover.board.index(cell);
        require!(!in_set[index], "square {cell} is repeated");
        in_set[index] = true;
    }
    Ok((cover, cells.len(), in_set))
}

/// Removing k cells cuts a cycle into at most max(k, 1) pieces, and a path into at most k + 1,
/// or k if one of them is an end.
pub(crate) fn verify_separator(claim: &Value, watch: &Watch) -> Result<Statement> {
    let (cover, removed, mut seen) = read(claim, watch)?;
    let board = &cover.board;
    require!(cover.shape != Shape::TwoFactor, "a separator says nothing about 2-factors");
    let removes_end = cover.start.is_some_and(|start| seen[board.index(start)]);
    let mut pieces = 0;
    let mut frontier = std::collections::VecDeque::new();
    for first in board.cells() {
        if std::mem::replace(&mut seen[board.index(first)], true) {
            continue;
        }
        pieces += 1;
        frontier.push_back(first);
        while let Some(cell) = frontier.pop_front() {
            watch.spend(1)?;
            for (_, end) in board.moves(&cover.leaper, cell) {
                if !std::mem::replace(&mut seen[board.index(end)], true) {
                    frontier.push_back(end);
                }
            }
        }
    }
    let most =
        if cover.shape == Shape::Open && !removes_end { removed + 1 } else { removed.max(1) };
    require!(
        pieces > most,
        "the number of pieces left is {pieces}, and a tour allows up to {most}"
    );
    Ok(Statement::new(wording::describe(&cover), Known::NO_SOLUTION))
}

/// The cells of the set need more move ends than all their moves can bring them.
pub(crate) fn verify_degree_count(claim: &Value, watch: &Watch) -> Result<Statement> {
    let (cover, size, in_set) = read(claim, watch)?;
    let board = &cover.board;
    let need = (2 * size).saturating_sub(if cover.shape == Shape::Open { 2 } else { 0 });
    let mut supply = 0;
    for cell in board.cells() {
        watch.spend(1)?;
        let moves = board.moves(&cover.leaper, cell);
        let into_set = moves.filter(|&(_, end)| in_set[board.index(end)]).count();
        // A move inside the set is counted here from both its ends.
        supply += if in_set[board.index(cell)] { into_set } else { into_set.min(2) };
    }
    require!(need > supply, "the cells need {need} move ends, and can be supplied with {supply}");
    Ok(Statement::new(wording::describe(&cover), Known::NO_SOLUTION))
}
