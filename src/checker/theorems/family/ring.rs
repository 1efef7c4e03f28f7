//! All large members of a family as one system of bundles: each cell of the ring is an arc between
//! its two edges, and a cell in a band stands for all its copies. See `models/families.md`, section 3.

use std::collections::HashMap;

use crate::checker::geometry::{Cell, each_code};
use crate::checker::theorems::family::bundle::{Affine, Bundle, End};
use crate::checker::theorems::family::member::{Family, Member};
use crate::checker::theorems::family::reduction::{Case, Doubt, Effort};

/// With its direction, a track holds at most one edge of each line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lane {
    Chords,
    Column(isize),
    Row(isize),
}

/// How a coordinate of the sample grows: by how many bands' widths with each s, and with each copy.
#[derive(Clone, Copy)]
struct Growth {
    with_s: isize,
    with_copy: isize,
}

/// A t such that every later member is one cycle. The seams must match, and the core be straight.
pub(super) fn last_needed(family: &Family, depth: isize, effort: &Effort) -> Result<isize, Doubt> {
    let (bands, width) = (&family.bands, family.width);
    // The sample's bands are the middle ones of 2 * padding + 1 copies, and so clear of the corners.
    let margin = bands[0].min(family.size - bands[bands.len() - 1] - width);
    let padding = (depth + 2 - margin + width - 1).max(0) / width;
    let sample = family.member(2 * padding);
    let starts = (0..).zip(bands).map(|(before, band)| band + (2 * before + 1) * padding * width);
    let starts: Vec<isize> = starts.collect();
    let growth = |at: isize| {
        let passed = starts.partition_point(|start| start + width <= at);
        let in_band = starts.get(passed).is_some_and(|&start| start <= at);
        Growth { with_s: passed.cast_signed(), with_copy: in_band.into() }
    };
    let mut case = Case::new(Affine { slope: 1, constant: 2 * padding }, 0, effort);
    let mut tracks = HashMap::new();
    for cell in ring(sample.size, depth) {
        let (across, up) = (growth(cell.0), growth(cell.1));
        let has_copies = across.with_copy + up.with_copy;
        let mut ends = each_code(sample.word(cell)).map(|code| {
            let (direction, lane) = (code % 4, lane(&sample, depth, cell, code));
            let Cell(dx, dy) = family.knight.step(direction);
            let place_of = |x: isize, y: isize| x * dy - y * dx;
            // Lines change by whole widths, so each remainder makes a track of its own.
            let (place, next) = (place_of(cell.0, cell.1), tracks.len());
            let track = *tracks.entry((direction, lane, place.rem_euclid(width))).or_insert(next);
            let start = Affine {
                slope: place_of(across.with_s, up.with_s),
                constant: place.div_euclid(width),
            };
            let step = if has_copies == 0 { 1 } else { place_of(across.with_copy, up.with_copy) };
            End { track, start, step }
        });
        let ends = ends.next().zip(ends.next()).ok_or(Doubt::Unfinished)?.into();
        case.add(Bundle { ends, count: Affine { slope: has_copies, constant: 1 } })?;
    }
    Ok(case.settle()?.max(2 * padding))
}

fn ring(size: isize, depth: isize) -> impl Iterator<Item = Cell> {
    (0..size).flat_map(move |y| {
        let gap = if (depth..size - depth).contains(&y) { depth..size - depth } else { 0..0 };
        (0..gap.start).chain(gap.end..size).map(move |x| Cell(x, y))
    })
}

/// The lane of the edge that leaves a cell of the ring by this code. Both its ends give the same.
fn lane(sample: &Member, depth: isize, cell: Cell, code: usize) -> Lane {
    let is_inner = |at: isize| (depth..sample.size - depth).contains(&at);
    let next = cell + sample.family.knight.step(code);
    let Cell(x, y) = if code < 4 { cell } else { next };
    if is_inner(next.0) && is_inner(next.1) {
        Lane::Chords
    } else if is_inner(x) {
        Lane::Row(y)
    } else {
        Lane::Column(x)
    }
}
