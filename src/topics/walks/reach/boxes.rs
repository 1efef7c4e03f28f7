//! Box counting. A finite set has dimension 0, so the slope only describes the scales measured.

use serde::Serialize;

use super::strip::{self, Row, Strip, WIDTH};

/// The least-squares slope of log(boxes) against log(boxes across the board).
#[derive(Debug, Serialize)]
pub(crate) struct Dimension {
    pub matrix: String,
    /// None if the board is too small for two sides, or the matrix is empty.
    pub estimate: Option<f64>,
    pub box_sides: Vec<usize>,
    /// For each side, the boxes of that grid that hold a pair.
    pub boxes: Vec<u64>,
}

/// Powers of two, up to a quarter of the board.
fn sides(size: usize) -> Vec<usize> {
    (0..=WIDTH.ilog2()).map(|power| 1 << power).filter(|side| 4 * side <= size).collect()
}

/// The occupied boxes of a strip, for each of the [`sides`].
pub(super) fn count(strip: &Strip) -> Vec<u64> {
    let mut rows = strip.rows.clone();
    let count_then_double = |side: usize| {
        let boxes = strip::count(&rows);
        rows = rows.chunks(2).map(|pair| merge(pair, side)).collect();
        boxes
    };
    sides(strip.rows.len()).into_iter().map(count_then_double).collect()
}

/// Joins two rows of boxes into one of twice the side. A box is the bit of its first column.
fn merge(pair: &[Row], side: usize) -> Row {
    let mut row = pair[0];
    strip::unite(&mut row, &pair[pair.len() - 1]);
    if side < 64 {
        let first_columns = (u128::from(u64::MAX) / ((1 << (2 * side)) - 1)) as u64;
        return row.map(|word| (word | word >> side) & first_columns);
    }
    let mut merged = Row::default();
    for (index, word) in row.into_iter().enumerate() {
        merged[index - index % (side / 32)] |= word;
    }
    merged
}

impl Dimension {
    pub(super) fn fit(matrix: String, size: usize, boxes: Vec<u64>) -> Self {
        let box_sides = sides(size);
        let estimate = (boxes.len() >= 2 && boxes[0] > 0).then(|| {
            // Counting the boxes across, cut ones too, gives a full matrix 2 at every size.
            let across = box_sides.iter().map(|&side| (size.div_ceil(side) as f64).log2());
            let mean = across.clone().sum::<f64>() / boxes.len() as f64;
            let offsets = across.map(|x| x - mean);
            let rise: f64 = offsets.clone().zip(&boxes).map(|(x, &n)| x * (n as f64).log2()).sum();
            let slope = rise / offsets.map(|x| x * x).sum::<f64>();
            (slope * 1000.0).round() / 1000.0
        });
        Self { matrix, estimate, box_sides, boxes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(holds: impl Fn(usize, usize) -> bool) -> Option<f64> {
        let mut strip = Strip { first: 1, rows: vec![Row::default(); 2048] };
        let pairs = (0..WIDTH).flat_map(|row| (0..WIDTH).map(move |column| (row, column)));
        for (row, column) in pairs.filter(|&(row, column)| holds(row, column)) {
            strip.insert(row + 1, column + 1);
        }
        Dimension::fit(String::new(), 2048, count(&strip)).estimate
    }

    #[test]
    fn a_line_a_gasket_and_a_square_have_their_dimensions() {
        assert_eq!(estimate(|row, column| row == column), Some(1.0));
        assert_eq!(estimate(|row, column| row & column == 0), Some(1.585));
        assert_eq!(estimate(|_, _| true), Some(2.0));
        assert_eq!(estimate(|_, _| false), None);
    }
}
