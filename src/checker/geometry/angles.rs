//! The angle between a cell's two moves, to the nearest degree, in whole numbers alone.

use crate::checker::geometry::board::{Cell, Codes, Leaper, each_code, is_straight};

const FRACTION_BITS: u32 = 60;
/// The cosine and the sine of half a degree, times 2^60.
const HALF_DEGREE: (i128, i128) = (1_152_877_604_888_700_520, 10_061_010_436_790_338);

/// The angle at a cell that has these moves, if they are two. It is 180 only if the cell is
/// straight, and never 0.
pub(crate) fn degrees(leaper: &Leaper, codes: Codes) -> Option<u8> {
    let steps: Vec<Cell> = each_code(codes).map(|code| leaper.step(code)).collect();
    let &[Cell(ax, ay), Cell(bx, by)] = &steps[..] else { return None };
    let (along, across) = ((ax * bx + ay * by) as i128, (ax * by - ay * bx).abs() as i128);
    let (cos, sin) = HALF_DEGREE;
    let turned = |&(x, y): &(i128, i128)| {
        Some(((x * cos - y * sin) >> FRACTION_BITS, (x * sin + y * cos) >> FRACTION_BITS))
    };
    // Count those of the directions 0.5, 1.5, ... 179.5 degrees that the angle has passed.
    let halves = std::iter::successors(Some(HALF_DEGREE), turned).step_by(2).take(180);
    let passed = halves.fold(0_u8, |passed, (x, y)| passed + u8::from(across * x > along * y));
    Some(if is_straight(codes) { 180 } else { passed.clamp(1, 179) })
}
