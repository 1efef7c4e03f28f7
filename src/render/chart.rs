//! A bar chart of stride lengths.

use super::colour::Colour;
use super::figure::{Axis, Figure, Layer};
use super::svg::{self, Anchor, Outline};
use super::{Look, Picture};

const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 380.0;

/// Each bar has the colour of its stride in a [`PlanePicture`](super::PlanePicture). It has no
/// corners to crop to, and is always drawn whole.
pub(crate) struct StrideChart<'a> {
    pub title: String,
    pub caption: String,
    pub lengths: &'a [u64],
}

impl Picture for StrideChart<'_> {
    fn figure(&self, look: &Look, layers: usize) -> Figure {
        let count = self.lengths.len().max(1);
        let longest = self.lengths.iter().copied().max().unwrap_or(0).max(1);
        let pitch = WIDTH / count as f64;
        let x_of = |number: f64| (number - 0.5) * pitch;
        let y_of = |length: f64| HEIGHT * (1.0 - length / (1.08 * longest as f64));
        let has_labels = svg::text_width(&longest.to_string(), 11.0) < pitch;
        let colours = Colour::strides(look);

        let bar = |&(index, length): &(usize, u64)| {
            let (x, y) = (x_of(index as f64 + 1.0), y_of(length as f64));
            let width = (0.75 * pitch).clamp(0.5, 80.0);
            let mut outline = Outline::default();
            outline.rectangle((x - width / 2.0, y), width, HEIGHT - y);
            // Hundreds of colours side by side would only blur.
            let mut elements =
                outline.filled(colours[if count > 100 { 0 } else { index % colours.len() }]);
            if has_labels {
                let label = length.to_string();
                elements += &svg::text(&label, (x, y - 9.0), 11.0, Anchor::Middle, Colour::INK);
            }
            elements
        };
        let bars: Vec<(usize, u64)> = self.lengths.iter().copied().enumerate().collect();
        let layer =
            |part: &[_]| Layer { lines: part.iter().map(bar).collect(), ..Layer::default() };

        let y_axis = Axis::numbered("squares first visited", 0, longest as i64, y_of);
        let levels = y_axis.ticks.iter().map(|&(y, _)| [(0.0, y), (WIDTH, y)]);
        Figure {
            title: self.title.clone(),
            caption: self.caption.clone(),
            plot_size: (WIDTH, HEIGHT),
            x_axis: Axis::numbered("stride", 1, count as i64, x_of),
            ground: Outline::of(levels, Outline::line).stroked(Colour(0xe4_e4e4), 1.0),
            y_axis,
            layers: bars.chunks(count.div_ceil(layers)).map(layer).collect(),
            ..Figure::default()
        }
    }
}
