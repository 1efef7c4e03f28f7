//! Sets of pairs of numbers, as a square of dots.

use fixedbitset::FixedBitSet;

use super::colour::Colour;
use super::crop::Window;
use super::figure::{Axis, Figure, Layer};
use super::legend::{Key, Symbol};
use super::svg::Outline;
use super::{Look, Picture};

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
    fn figure(&self, look: &Look, _layers: usize) -> Figure {
        let Dots { size, block, side, .. } = self.layers[0].1;
        let window = Window::new((1, 1), (size as i64, size as i64), look.crop);
        let Window { least, most, .. } = window;
        let dots_between =
            |least: i64, most: i64| (least as usize - 1) / block..(most as usize).div_ceil(block);
        let (columns, rows) = (dots_between(least.0, most.0), dots_between(least.1, most.1));
        // Whole units, or rounding to pixels would add a pattern of its own.
        let dot = (MAX_DOTS / columns.len().max(rows.len())).min(40) as f64;
        let (width, height) = (dot * columns.len() as f64, dot * rows.len() as f64);
        let place =
            |number: f64, first: usize| ((number - 0.5) / block as f64 - first as f64) * dot;
        let is_in_view =
            |&at: &usize| rows.contains(&(at / side)) && columns.contains(&(at % side));

        let mut covered = FixedBitSet::with_capacity(side * side);
        let (mut layers, mut legend) = (Vec::new(), Vec::new());
        for (index, (label, dots)) in self.layers.iter().enumerate() {
            let colour = match self.layers.len() {
                1 => Colour::series(5),
                count => Colour::ordered(index as f64 / (count - 1) as f64),
            };
            let shown: Vec<usize> = dots.set.difference(&covered).filter(is_in_view).collect();
            covered.union_with(&dots.set);
            let runs = shown.chunk_by(|&at, &next| next == at + 1 && next % side != 0);
            let outline = Outline::of(runs, |outline, run| {
                let (row, column) = (run[0] / side - rows.start, run[0] % side - columns.start);
                let corner = (column as f64 * dot, height - (row + 1) as f64 * dot);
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
            plot_size: (width, height),
            x_axis: Axis::numbered(self.column_name, least.0, most.0, |x| place(x, columns.start)),
            y_axis: Axis::numbered(self.row_name, least.1, most.1, |y| {
                height - place(y, rows.start)
            }),
            unframed_sides: window.cut_sides,
            legend,
            layers,
            ..Figure::default()
        }
    }
}
