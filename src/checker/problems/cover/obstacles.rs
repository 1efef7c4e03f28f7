//! The claims `separator` and `degree-count`: a set of cells that rules out every solution.
//! Conditions only take solutions away, so both hold whatever conditions the problem has.

use serde_json::Value;

use crate::checker::fault::{Result, limit, require};
use crate::checker::geometry::{Cell, Codes, FORWARD, each_code, opposite};
use crate::checker::problems::cover::definition::{Cover, Shape};
use crate::checker::problems::cover::{reader, wording};
use crate::checker::syntax::json::Object;
use crate::checker::watch::Watch;
use crate::checker::wording::{Known, Statement};

/// Both checks visit every cell, however few bytes the claim has.
const MOST_CELLS: usize = 10_000_000;

/// The problem, the number of cells in the set, and which indices of the board are in it.
fn read(claim: &Object, watch: &Watch) -> Result<(Cover, usize, Vec<bool>)> {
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
    let claim = Object::new(claim, &["kind", "problem", "cells", "forced"])?;
    let (cover, mut removed, mut seen) = read(&claim, watch)?;
    let board = &cover.board;
    let forced = if claim.optional("forced")? == Some(true) {
        forced_codes(&cover, watch)?
    } else {
        vec![0; board.area()]
    };
    // A tour passes along a forced move inside the set as it does through one cell.
    for cell in board.cells().filter(|&cell| seen[board.index(cell)]) {
        watch.spend(1)?;
        let ends = each_code(forced[board.index(cell)] & FORWARD)
            .map(|code| cell + cover.leaper.step(code));
        removed = removed.saturating_sub(ends.filter(|&end| seen[board.index(end)]).count());
    }
    // A cell with two forced moves has no other.
    let allows = |cell, code: usize| {
        let codes: Codes = forced[board.index(cell)];
        codes.count_ones() < 2 || codes >> code & 1 == 1
    };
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
            for (code, end) in board.moves(&cover.leaper, cell) {
                let is_usable = allows(cell, code) && allows(end, opposite(code));
                if is_usable && !std::mem::replace(&mut seen[board.index(end)], true) {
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

/// By index, the codes of the moves that have at one end a cell with only two. A closed tour has them.
fn forced_codes(cover: &Cover, watch: &Watch) -> Result<Vec<Codes>> {
    require!(cover.shape == Shape::Closed, "only a closed tour has forced moves");
    let (board, mut forced) = (&cover.board, vec![0; cover.board.area()]);
    for cell in board.cells() {
        watch.spend(1)?;
        if board.moves(&cover.leaper, cell).count() == 2 {
            for (code, end) in board.moves(&cover.leaper, cell) {
                forced[board.index(cell)] |= 1 << code;
                forced[board.index(end)] |= 1 << opposite(code);
            }
        }
    }
    Ok(forced)
}

/// The cells of the set need more move ends than all their moves can bring them.
pub(crate) fn verify_degree_count(claim: &Value, watch: &Watch) -> Result<Statement> {
    let (cover, size, in_set) = read(&Object::new(claim, &["kind", "problem", "cells"])?, watch)?;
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
