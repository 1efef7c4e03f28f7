//! The angles that the two moves of a cell make, in whole degrees and without floats.

use std::collections::BTreeMap;

use crate::checker::geometry::{Cell, Grid, each_code, is_straight};

/// The cosine and the sine of half a degree, times 2^60.
const HALF_DEGREE: [i128; 2] = [1_152_877_604_888_700_520, 10_061_010_436_790_338];

/// The angle between two steps from one cell, to the nearest degree from 1 to 179.
fn degrees(Cell(ax, ay): Cell, Cell(bx, by): Cell) -> u8 {
    // This vector makes the same angle with the x axis. It is turned back until it is below.
    let mut vector = [ax * bx + ay * by, (ax * by - ay * bx).abs()].map(|it| (it as i128) << 40);
    let [cos, sin] = HALF_DEGREE;
    let turned_back = |[x, y]: [i128; 2]| [(x * cos + y * sin) >> 60, (y * cos - x * sin) >> 60];
    vector = turned_back(vector);
    let mut degrees = 0;
    while vector[1] > 0 {
        (vector, degrees) = (turned_back(turned_back(vector)), degrees + 1);
    }
    degrees.clamp(1, 179)
}

/// How many cells have each angle. The ends of an open tour have none.
pub(super) fn count(grid: &Grid) -> BTreeMap<u8, u64> {
    let mut cells = [0_u64; 256];
    grid.codes().iter().for_each(|&codes| cells[usize::from(codes)] += 1);
    let mut angles = BTreeMap::new();
    for (codes, count) in (0..=u8::MAX).zip(cells).filter(|&(_, count)| count > 0) {
        let mut steps = each_code(codes).map(|code| grid.leaper.step(code));
        if let (Some(one), Some(other)) = (steps.next(), steps.next()) {
            let angle = if is_straight(codes) { 180 } else { degrees(one, other) };
            *angles.entry(angle).or_default() += count;
        }
    }
    angles
}
