//! The layers of a tour in three dimensions. They are not read, but must not pass for a broken
//! tour of one tall board, nor for several tours.

use crate::notation::text::{Gap, Table, plain};

/// Whether the paragraphs of a table are layers: some steps change layer, and nearly all are then
/// moves of a knight.
pub fn are_layers(table: &Table) -> bool {
    let Some(width) = table.width().filter(|_| !table.has_squares) else { return false };
    let Some(depth) = (2..table.height()).find(|&row| table.gap(row) >= Gap::Space) else {
        return false;
    };
    if table.gap(1) >= Gap::Space || !table.height().is_multiple_of(depth) {
        return false;
    }
    let mut places = vec![None; table.values.len() + 1];
    for (at, &value) in table.values.iter().enumerate() {
        let place = plain(value).and_then(|number| places.get_mut(number as usize));
        if place.is_some_and(|place| place.replace(at).is_some()) {
            return false;
        }
    }
    let is_move = |from: usize, to: usize, depth: usize| {
        let [a, b] = [from, to].map(|at| [at % width, at / width % depth, at / width / depth]);
        let mut leap = [0, 1, 2].map(|axis| a[axis].abs_diff(b[axis]));
        leap.sort_unstable();
        leap == [0, 1, 2]
    };
    let legal = |depth| {
        places
            .windows(2)
            .filter(|pair| pair[0].zip(pair[1]).is_some_and(|(a, b)| is_move(a, b, depth)))
            .count()
    };
    2 * legal(depth) > table.values.len() && legal(depth) > legal(table.height())
}
