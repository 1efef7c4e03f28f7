//! The boards of a table: sizes, ranges of sizes such as `3x10..30`, and mask files.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use crate::board::Board;
use crate::engine::budget::Budget;
use crate::notation::read_board;
use crate::run::cluster::MAX_JOBS;

/// So that any table can be split.
const MAX_BOARDS: usize = MAX_JOBS as usize;

pub struct NamedBoard {
    /// A size such as `3x10`, or a mask's file name.
    pub name: String,
    pub board: Board,
}

/// The boards that these arguments name, in order. Every range goes up by `step`, and a size in two
/// ranges is taken once.
pub fn read_boards(arguments: &[String], step: usize, budget: &Budget) -> Result<Vec<NamedBoard>> {
    let mut names: IndexMap<Board, String> = IndexMap::new();
    let mut add = |name: String, board| {
        let first = names.entry(board).or_insert_with(|| name.clone());
        ensure!(*first == name, "{first:?} and {name:?} are the same board; give it once");
        ensure!(names.len() <= MAX_BOARDS, "a table has at most {MAX_BOARDS} boards");
        Ok(())
    };
    for argument in arguments {
        if let Some(sizes) = sizes(argument, step).with_context(|| format!("in {argument}"))? {
            for (width, height) in sizes {
                add(format!("{width}x{height}"), Board::rectangle(width, height)?)?;
            }
        } else {
            ensure!(
                argument == "-" || Path::new(argument).exists(),
                "{argument:?} names no boards: give a size such as 12 or 6x8, a range such as \
                 6..20 or 3x10..30, or a mask file that exists"
            );
            add(argument.clone(), read_board(argument, budget)?)?;
        }
    }
    Ok(names.into_iter().map(|(board, name)| NamedBoard { name, board }).collect())
}

/// The widths and heights that a text names, or `None` if it is neither a size nor a range.
fn sizes(text: &str, step: usize) -> Result<Option<impl Iterator<Item = (usize, usize)>>> {
    let both = text.split_once(['x', 'X', '×']);
    let (across, up) = both.unwrap_or((text, text));
    let (Some(widths), Some(heights)) = (side(across), side(up)) else { return Ok(None) };
    ensure!(!widths.is_empty() && !heights.is_empty(), "a range goes from its smaller end up");
    let is_square = both.is_none();
    Ok(Some(widths.step_by(step).flat_map(move |width| {
        let heights = if is_square { width..=width } else { heights.clone() };
        heights.step_by(step).map(move |height| (width, height))
    })))
}

/// `10`, or `10..30` with both its ends.
fn side(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
}

/// The name of a board's certificate folder. It follows from the board alone, so a mask that is
/// renamed keeps its results, and one that is edited starts afresh.
pub(super) fn folder_name(board: &Board) -> String {
    let size = format!("{}x{}", board.width(), board.height());
    if !board.has_holes() {
        return size;
    }
    let holes: Vec<String> = board.holes().map(|hole| format!("{},{}", hole.x, hole.y)).collect();
    format!("{size}-mask-{}", hex::encode(&Sha256::digest(holes.join(" "))[..6]))
}
