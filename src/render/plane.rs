//! The picture of the trapped knight's walk, on a board with no edges.

use super::colour::Colour;
use super::crop::Window;
use super::figure::{Figure, Layer, Viewport};
use super::legend::{Key, Symbol};
use super::pen::Dash;
use super::svg::{Outline, Point, centre};
use super::{Look, Picture};
use crate::board::Cell;

/// How many colours show the passing of time along a single stride.
const TIME_BANDS: usize = 48;

/// A move to a new cell. After a step back, it does not leave from where the last one arrived.
#[derive(Clone, Copy)]
pub(crate) struct Leap {
    pub from: Cell,
    pub to: Cell,
    /// The number of traps before it.
    pub stride: usize,
}

pub(crate) struct PlanePicture {
    pub title: String,
    pub caption: String,
    pub start: Cell,
    pub leaps: Vec<Leap>,
    pub traps: Vec<Cell>,
    pub primes: Vec<Cell>,
}

impl PlanePicture {
    fn strides(&self) -> usize {
        self.leaps.last().map_or(1, |leap| leap.stride + 1)
    }

    fn colour(&self, index: usize, palette: &[Colour]) -> Colour {
        if self.strides() > 1 {
            palette[self.leaps[index].stride % palette.len()]
        } else if self.primes.is_empty() {
            Colour::ordered((index * TIME_BANDS / self.leaps.len()) as f64 / TIME_BANDS as f64)
        } else {
            Colour(0x9c_c7e4)
        }
    }

    /// Renderers keep about seven digits, too few for a walk that starts far out.
    fn about_start(&self, (x, y): Point) -> Point {
        let start = centre(self.start);
        (x - start.0, y - start.1)
    }

    fn lines(&self, indices: &[usize], width: f64, window: Window, palette: &[Colour]) -> String {
        let colour = |index: usize| self.colour(index, palette);
        let is_joined = |&one: &usize, &next: &usize| self.leaps[one].to == self.leaps[next].from;
        let of_one_colour = |part: &[usize]| {
            let outline = Outline::of(part.chunk_by(is_joined), |outline, run| {
                let arrivals = run.iter().map(|&index| self.leaps[index].to);
                let cells = [self.leaps[run[0]].from].into_iter().chain(arrivals);
                for piece in window.pieces(cells.map(centre)) {
                    outline.line(piece.into_iter().map(|point| self.about_start(point)));
                }
            });
            outline.stroked(colour(part[0]), width)
        };
        indices.chunk_by(|&a, &b| colour(a) == colour(b)).map(of_one_colour).collect()
    }

    fn legend(&self, palette: &[Colour]) -> Vec<Key> {
        let mut keys = vec![Key::new(Symbol::Ring, Colour::INK, "start")];
        if !self.traps.is_empty() {
            keys.push(Key::new(Symbol::Box, Colour::FAULT, "trap"));
        }
        if !self.primes.is_empty() {
            keys.push(Key::new(Symbol::Dot, Colour::INK, "prime"));
        }
        let line = Symbol::Line(Dash::Solid);
        if self.strides() > 1 {
            for (first, &colour) in (1..=self.strides()).zip(palette) {
                let numbers = (first..=self.strides()).step_by(palette.len());
                let shown = numbers.take(4).enumerate();
                let shown =
                    shown.map(|(at, it)| if at < 3 { it.to_string() } else { "...".into() });
                let label = format!("stride {}", shown.collect::<Vec<_>>().join(", "));
                keys.push(Key::new(line, colour, label));
            }
        } else if self.primes.is_empty() && self.leaps.len() > 2 {
            let moments = [0, self.leaps.len() / 2, self.leaps.len() - 1];
            let key =
                |at: usize| Key::new(line, self.colour(at, palette), format!("step {}", at + 1));
            keys.extend(moments.map(key));
        }
        keys
    }
}

impl Picture for PlanePicture {
    fn figure(&self, look: &Look, layers: usize) -> Figure {
        let range = |part: fn(Cell) -> i32| {
            let values = self.leaps.iter().map(|leap| part(leap.to));
            let first = part(self.start);
            let (least, most) = values.fold((first, first), |(a, b), v| (a.min(v), b.max(v)));
            (i64::from(least), i64::from(most))
        };
        let ((left, right), (bottom, top)) = (range(|cell| cell.x), range(|cell| cell.y));
        let window = Window::new((left, bottom), (right, top), look.crop);
        let Window { least: (left, bottom), most: (right, top), .. } = window;
        let longest = (right - left).max(top - bottom) as f64;
        let border = 1.0 + (longest / 50.0).round();
        let cell_size = (760.0 / (longest + 2.0 * border)).min(60.0);
        let view = Viewport { corner: (left as f64 - border, -(top as f64) - border), cell_size };
        let side = |span: i64| (span as f64 + 2.0 * border) * cell_size;
        let (x_axis, y_axis) = view.axes((left, bottom), (right, top));

        // A walk that strays far has tiny cells, and its line must stay in sight all the same.
        let width = (40.0 / (self.leaps.len() as f64).sqrt()).clamp(0.3, 2.5) / cell_size;
        let width = width.max(0.14) * look.line_width;
        let palette = Colour::strides(look);
        let mark = |symbol: Symbol, cells: &[Cell], size: f64, colour| {
            let in_view = cells.iter().copied().map(centre).filter(|&at| window.shows(at));
            symbol.at(in_view.map(|at| view.place(at)), size, colour)
        };
        let indices: Vec<usize> = (0..self.leaps.len()).collect();
        let layer = |part: &[usize]| Layer {
            lines: Viewport { corner: self.about_start(view.corner), cell_size }
                .group(&self.lines(part, width, window, &palette)),
            marks: String::new(),
            head: mark(Symbol::Dot, &[self.leaps[part[part.len() - 1]].to], 9.0, Colour::INK),
        };
        let per_layer = indices.len().div_ceil(layers).max(1);
        let mut layers: Vec<Layer> = indices.chunks(per_layer).map(layer).collect();
        let trap_size = (200.0 / (self.traps.len() as f64).sqrt()).clamp(2.0, 11.0);
        // A black box would be lost among black lines.
        let cleared = if look.is_black_and_white { &self.traps[..] } else { &[] };
        let marks = [
            mark(Symbol::Patch, cleared, 1.4 * trap_size, Colour::WHITE),
            mark(Symbol::Dot, &[self.start], 13.0, Colour::WHITE),
            mark(Symbol::Dot, &self.primes, (0.55 * cell_size).clamp(0.7, 14.0), Colour::INK),
            mark(Symbol::Box, &self.traps, trap_size, Colour::FAULT),
            mark(Symbol::Ring, &[self.start], 13.0, Colour::INK),
        ];
        layers.push(Layer { marks: marks.concat(), ..Layer::default() });
        Figure {
            title: self.title.clone(),
            caption: self.caption.clone(),
            plot_size: (side(right - left), side(top - bottom)),
            detail: (5.0 / cell_size).min(4.0),
            x_axis,
            y_axis,
            // The plane has no edges, so a frame only serves the axes.
            unframed_sides: [!look.has_axes; 4],
            legend: self.legend(&palette),
            layers,
            ..Figure::default()
        }
    }
}
