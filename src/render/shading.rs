//! Cells shaded by a number, in few enough shades that a reader can match them to the legend.

use std::collections::BTreeSet;

use super::colour::Colour;
use super::crop::Window;
use super::legend::{Key, Symbol};
use super::svg::centre;
use crate::board::Cell;

const MAX_SHADES: usize = 6;

/// A shade for each cell whose value is above 0: the greater, the darker.
pub(crate) struct Shading {
    /// From pale to dark, each with its words in the legend.
    shades: Vec<(String, Vec<Cell>)>,
}

impl Shading {
    /// The legend has `name` and then a value as `word` writes it, as in "slack 1/3". Many
    /// different values are gathered into a few ranges.
    pub fn new(
        name: &str,
        values: impl IntoIterator<Item = (Cell, u64)>,
        word: impl Fn(u64) -> String,
    ) -> Self {
        let values: Vec<(Cell, u64)> = values.into_iter().filter(|&(_, value)| value > 0).collect();
        let distinct: BTreeSet<u64> = values.iter().map(|&(_, value)| value).collect();
        let distinct = Vec::from_iter(distinct);
        let shade = |range: &[u64]| {
            let (least, most) = (range[0], range[range.len() - 1]);
            let upto = if least < most { format!(" to {}", word(most)) } else { String::new() };
            let cells = values.iter().filter(|(_, value)| (least..=most).contains(value));
            (format!("{name} {}{upto}", word(least)), cells.map(|&(cell, _)| cell).collect())
        };
        let per_shade = distinct.len().div_ceil(MAX_SHADES).max(1);
        Self { shades: distinct.chunks(per_shade).map(shade).collect() }
    }

    fn colour(&self, index: usize) -> Colour {
        let last = self.shades.len() - 1;
        Colour::wash(if last == 0 { 0.5 } else { index as f64 / last as f64 })
    }

    pub(super) fn elements(&self, window: Window) -> String {
        let patches = |(index, (_, cells)): (usize, &(String, Vec<Cell>))| {
            let in_view = cells.iter().copied().map(centre).filter(|&at| window.shows(at));
            Symbol::Patch.at(in_view, 1.0, self.colour(index))
        };
        self.shades.iter().enumerate().map(patches).collect()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        let shades = self.shades.iter().enumerate();
        shades.map(|(index, (label, _))| Key::new(Symbol::Patch, self.colour(index), label))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_are_gathered_into_ranges_and_zero_is_left_bare() {
        let values = (0..=12).map(|x| (Cell::new(x, 0), x as u64));
        let shading = Shading::new("slack", values, |value| value.to_string());
        assert_eq!(shading.shades.len(), 6);
        assert_eq!(shading.shades[0], ("slack 1 to 2".into(), vec![[1, 0].into(), [2, 0].into()]));
    }
}
