//! Every simple linking, by walking round its polygon.
//!
//! Deleting one move from each circuit leaves paths, so the result is one tour exactly when the
//! polygon is a single cycle that meets each circuit once.

use std::ops::ControlFlow;

use super::Polygon;
use crate::board::{Cell, Pseudotour};

/// Calls `visit` on each simple linking once. It breaks off when `visit` or `stop` says so.
pub(crate) fn each_simple(
    pseudotour: &Pseudotour,
    stop: &dyn Fn() -> bool,
    mut visit: impl FnMut(Polygon) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (cover, count) = (pseudotour.cover(), pseudotour.circuit_count());
    let shortest = pseudotour.starts().iter().min_by_key(|&&(_, length)| length);
    let Some(&(root, _)) = shortest.filter(|_| count > 1) else { return ControlFlow::Continue(()) };
    let ring: Vec<Cell> = cover.walk(root).collect();
    // Deleted moves still to try, each with the number that come before it in the polygon.
    let mut pending: Vec<_> = super::polygon::sides(&ring).map(|(a, b)| (0, [a, b])).collect();
    let mut trail: Vec<[Cell; 2]> = Vec::new();
    let mut opened = vec![false; count];
    let mut steps = 0u64;
    while let Some((depth, deleted @ [_, head])) = pending.pop() {
        steps += 1;
        if steps.is_multiple_of(4096) && stop() {
            return ControlFlow::Break(());
        }
        for [cell, _] in trail.drain(depth..) {
            opened[pseudotour.circuit_of(cell)] = false;
        }
        trail.push(deleted);
        opened[pseudotour.circuit_of(head)] = true;
        let home = trail[0][0];
        let moves_left = 2 * (count - trail.len()) + 1;
        let distance = (home.x - head.x).abs().max((home.y - head.y).abs());
        if distance as usize > moves_left * cover.leaper().reach() as usize {
            continue;
        }
        for (_, next) in cover.board().neighbours(cover.leaper(), head) {
            if !opened[pseudotour.circuit_of(next)] {
                pending.extend(cover.partners(next).map(|parted| (depth + 1, [next, parted])));
            } else if next == home && moves_left == 1 {
                visit(Polygon::new(trail.concat()))?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// A simple linking, if the search meets one soon.
pub(crate) fn first_simple(pseudotour: &Pseudotour, stop: &dyn Fn() -> bool) -> Option<Polygon> {
    /// The search asks `stop` every 4096 steps, so this allows it about four million.
    const QUESTIONS: usize = 1000;
    let (asked, mut first) = (std::cell::Cell::new(0), None);
    let is_over = || asked.replace(asked.get() + 1) > QUESTIONS || stop();
    let _ = each_simple(pseudotour, &is_over, |polygon| {
        first = Some(polygon);
        ControlFlow::Break(())
    });
    first
}
