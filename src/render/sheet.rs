//! Several boards of one size in rows, each above its label. The labels count as a legend.

use super::board::Layout;
use super::colour::Colour;
use super::figure::{Figure, Layer, Viewport};
use super::svg::{self, Anchor, Outline};
use super::{BoardPicture, Look, Picture};

const GAP: f64 = 16.0;
const LABEL_SIZE: f64 = 16.0;

pub(crate) struct Sheet<'a> {
    pub title: String,
    pub caption: String,
    /// At least one.
    pub diagrams: Vec<(String, BoardPicture<'a>)>,
}

impl Picture for Sheet<'_> {
    fn figure(&self, look: &Look, _layers: usize) -> Figure {
        let count = self.diagrams.len();
        let columns = count.isqrt().max(4).min(count);
        let window = self.diagrams[0].1.window(look);
        let (cells_across, cells_down) = window.size();
        let side = (760.0 / columns as f64 - GAP).min(360.0);
        let cell_size = side / cells_across.max(cells_down);
        let (width, height) = (cells_across * cell_size, cells_down * cell_size);
        let label_room = if look.has_legend { 1.5 * LABEL_SIZE } else { 0.0 };
        let pitch = (width + GAP, height + label_room + GAP);

        let (mut layers, mut legend) = (Vec::new(), Vec::new());
        for (index, (label, picture)) in self.diagrams.iter().enumerate() {
            let (x, y) = ((index % columns) as f64 * pitch.0, (index / columns) as f64 * pitch.1);
            let corner = (window.corner().0 - x / cell_size, window.corner().1 - y / cell_size);
            let layout = Layout::new(picture, look);
            let mut frame = Outline::default();
            frame.rectangle((x, y), width, height);
            let letters = LABEL_SIZE.min(width / svg::text_width(label, 1.0));
            let under = (x + width / 2.0, y + height + LABEL_SIZE);
            let mut lines = vec![
                Viewport { corner, cell_size }.group(&layout.diagram(0.09 * look.line_width)),
                frame.stroked(Colour::RULE, 1.0),
            ];
            if look.has_legend {
                lines.push(svg::text(label, under, letters, Anchor::Middle, Colour::INK));
            }
            layers.push(Layer { lines: lines.concat(), ..Layer::default() });
            if legend.is_empty() {
                legend = layout.exchange_keys();
            }
        }
        let rows = count.div_ceil(columns);
        Figure {
            title: self.title.clone(),
            caption: self.caption.clone(),
            plot_size: (columns as f64 * pitch.0 - GAP, rows as f64 * pitch.1 - GAP),
            unframed_sides: [true; 4],
            legend,
            layers,
            ..Figure::default()
        }
    }
}
