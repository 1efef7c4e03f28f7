//! The warnings that only a verdict can give.

use crate::board::{Cell, Symmetry};
use crate::checker::audit::{Assertion, Judgement, Kind};
use crate::notation::{Form, Reading};

/// A program that gets stuck prints its unvisited squares as marks, just as a tour prints holes.
/// Holes that somebody chose are mostly symmetric, and seldom leave the piece at a dead end.
pub fn partial_path(reading: &Reading, verdict: &Judgement) -> Option<String> {
    let (board, last) = (&reading.board, Cell::from(verdict.ends?[1]));
    if !board.has_holes() || reading.form == Form::Json {
        return None;
    }
    let mut onward = reading.leaper.codes().map(|code| last.shifted(reading.leaper.step(code)));
    let is_stuck = onward.all(|cell| board.contains(cell) || !board.encloses(cell));
    let (holes, is_lopsided) = (board.area() - board.cell_count(), Symmetry::of(board).len() <= 1);
    let is_likely = if verdict.kind == Kind::Open {
        is_stuck || is_lopsided || holes < 4
    } else {
        is_stuck && ((is_lopsided && holes > 2) || holes > board.cell_count())
    };
    is_likely.then(|| {
        format!(
            "a partial path {} {last}",
            if is_stuck { "at a dead end on" } else { "that stops on" }
        )
    })
}

pub fn warnings(reading: &Reading, verdict: &Judgement, looks_like: Option<&str>) -> Vec<String> {
    let board = &reading.board;
    let partial = looks_like.map(|path| {
        format!(
            "it is a tour only if its marks are holes: it looks like {path}, with {} of {} squares \
         visited; --board {}x{} judges it so, and --board MASK confirms the holes",
            board.cell_count(),
            board.area(),
            board.width(),
            board.height()
        )
    });
    let unjudged = reading
        .assertions
        .iter()
        .filter(|it| verdict.counts.is_some() && verdict.holds(it.assertion).is_none());
    let unjudged = unjudged.map(|stated| {
        let source = stated.line.map_or("the command line".into(), |line| format!("line {line}"));
        format!("{source} has a claim that was not checked: the moves are given in no order")
    });
    let called_open = reading.assertions.iter().find(|it| it.assertion == Assertion::Open);
    let closes = called_open.and_then(|it| it.line).filter(|_| verdict.kind == Kind::Closed);
    let closes = closes.filter(|_| verdict.holds(Assertion::Open) == Some(true)).map(|line| {
        format!(
            "line {line} calls it open, but its ends are a move apart, so it is counted as closed; \
             --expect open counts it without that move"
        )
    });
    let [first, last] = reading.span;
    let inner = reading
        .skipped
        .iter()
        .find(|run| verdict.counts.is_none() && (first..last).contains(&run[0]));
    let inner = inner.map(|run| format!("line {} stands among its rows, and was skipped", run[0]));
    partial.into_iter().chain(inner).chain(unjudged).chain(closes).collect()
}
