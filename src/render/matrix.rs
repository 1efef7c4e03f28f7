//! Sets of pairs of numbers, as a square of dots.

use fixedbitset::FixedBitSet;

use super::Picture;
use super::colour::Colour;
use super::figure::{Axis, Figure, Layer};
use super::legend::{Key, Symbol};
use super::svg::Outline;

const MAX_DOTS: usize = 800;

/// Pairs from 1 to `size`. Past [`MAX_DOTS`] a dot is a block of pairs, and is set if any of them is.
#[derive(Clone)]
pub(crate) struct Dots {
    size: usize,
    block: usize,
    side: usize,
    set: FixedBitSet,
}

impl Dots {
    pub fn new(size: usize) -> Self {
        let block = size.div_ceil(MAX_DOTS);
        let across = size.div_ceil(block);
        Self { size, block, side: across, set: FixedBitSet::with_capacity(across * across) }
    }

    /// How many numbers each dot spans.
    pub const fn block(&self) -> usize {
        self.block
    }

    pub fn insert(&mut self, row: usize, column: usize) {
        self.set.insert((row - 1) / self.block * self.side + (column - 1) / self.block);
    }

    pub fn add(&mut self, other: &Self) {
        self.set.union_with(&other.set);
    }
}

pub(crate) struct MatrixPicture {
    pub title: String,
    pub caption: String,
    pub row_name: &'static str,
    pub column_name: &'static str,
    /// At least one, all of one size, with their words in the legend. The earliest is on top.
    pub layers: Vec<(String, Dots)>,
}

impl Picture for MatrixPicture {
    fn figure(&self, _layers: usize) -> Figure {
        let Dots { size, block, side, .. } = self.layers[0].1;
        // Whole units, or rounding to pixels would add a pattern of its own.
        let dot = (MAX_DOTS / side).min(40);
        let (dot, extent) = (dot as f64, (dot * side) as f64);
        let place = |number: f64| (number - 0.5) / block as f64 * dot;

        let mut covered = FixedBitSet::with_capacity(side * side);
        let (mut layers, mut legend) = (Vec::new(), Vec::new());
        for (index, (label, dots)) in self.layers.iter().enumerate() {
            let colour = match self.layers.len() {
                1 => Colour::series(5),
                count => Colour::ordered(index as f64 / (count - 1) as f64),
            };
            let shown: Vec<usize> = dots.set.difference(&covered).collect();
            covered.union_with(&dots.set);
            let runs = shown.chunk_by(|&at, &next| next == at + 1 && next % side != 0);
            let outline = Outline::of(runs, |outline, run| {
                let (row, column) = ((run[0] / side) as f64, (run[0] % side) as f64);
                let corner = (column * dot, extent - (row + 1.0) * dot);
                outline.rectangle(corner, run.len() as f64 * dot, dot);
            });
            let lines = outline.with(&format!(r#"fill="{colour}" shape-rendering="crispEdges""#));
            layers.push(Layer { lines, ..Layer::default() });
            if index == 0 || !shown.is_empty() {
                legend.push(Key::new(Symbol::Patch, colour, label));
            }
        }
        Figure {
            title: self.title.clone(),
            caption: self.caption.clone(),
            plot_size: (extent, extent),
            x_axis: Axis::numbered(self.column_name, 1, size as i64, place),
            y_axis: Axis::numbered(self.row_name, 1, size as i64, |row| extent - place(row)),
            legend,
            layers,
            ..Figure::default()
        }
    }
}
