//! The picture of the trapped knight's walk, on a board with no edges.

use super::Picture;
use super::colour::Colour;
use super::figure::{Figure, Layer, Viewport};
use super::legend::{self, Key, Symbol};
use super::svg::{Outline, Point, centre};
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

    fn colour(&self, index: usize) -> Colour {
        if self.strides() > 1 {
            Colour::series(self.leaps[index].stride)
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

    fn lines(&self, indices: &[usize], width: f64) -> String {
        let is_joined = |&one: &usize, &next: &usize| self.leaps[one].to == self.leaps[next].from;
        let of_one_colour = |part: &[usize]| {
            let outline = Outline::of(part.chunk_by(is_joined), |outline, run| {
                let arrivals = run.iter().map(|&index| self.leaps[index].to);
                let cells = [self.leaps[run[0]].from].into_iter().chain(arrivals);
                outline.line(cells.map(|cell| self.about_start(centre(cell))));
            });
            outline.stroked(self.colour(part[0]), width)
        };
        indices.chunk_by(|&a, &b| self.colour(a) == self.colour(b)).map(of_one_colour).collect()
    }

    fn legend(&self) -> Vec<Key> {
        let mut keys = vec![Key::new(Symbol::Ring, Colour::INK, "start")];
        if !self.traps.is_empty() {
            keys.push(Key::new(Symbol::Box, Colour::FAULT, "trap"));
        }
        if !self.primes.is_empty() {
            keys.push(Key::new(Symbol::Dot, Colour::INK, "prime"));
        }
        if self.strides() > 1 {
            keys.extend(legend::series(self.strides(), |index| format!("stride {}", index + 1)));
        } else if self.primes.is_empty() && self.leaps.len() > 2 {
            let moments = [0, self.leaps.len() / 2, self.leaps.len() - 1];
            let key =
                |at: usize| Key::new(Symbol::Line, self.colour(at), format!("step {}", at + 1));
            keys.extend(moments.map(key));
        }
        keys
    }
}

impl Picture for PlanePicture {
    fn figure(&self, layers: usize) -> Figure {
        let range = |part: fn(Cell) -> i32| {
            let values = self.leaps.iter().map(|leap| part(leap.to));
            let first = part(self.start);
            let (least, most) = values.fold((first, first), |(a, b), v| (a.min(v), b.max(v)));
            (i64::from(least), i64::from(most))
        };
        let ((left, right), (bottom, top)) = (range(|cell| cell.x), range(|cell| cell.y));
        let longest = (right - left).max(top - bottom) as f64;
        let border = 1.0 + (longest / 50.0).round();
        let cell_size = (760.0 / (longest + 2.0 * border)).min(60.0);
        let view = Viewport { corner: (left as f64 - border, -(top as f64) - border), cell_size };
        let side = |span: i64| (span as f64 + 2.0 * border) * cell_size;
        let (x_axis, y_axis) = view.axes((left, bottom), (right, top));

        // A walk that strays far has tiny cells, and its line must stay in sight all the same.
        let width = (40.0 / (self.leaps.len() as f64).sqrt()).clamp(0.3, 2.5) / cell_size;
        let width = width.max(0.14);
        let mark = |symbol: Symbol, cells: &[Cell], size: f64, colour| {
            symbol.at(cells.iter().map(|&cell| view.place(centre(cell))), size, colour)
        };
        let indices: Vec<usize> = (0..self.leaps.len()).collect();
        let layer = |part: &[usize]| Layer {
            lines: Viewport { corner: self.about_start(view.corner), cell_size }
                .group(&self.lines(part, width)),
            marks: String::new(),
            head: mark(Symbol::Dot, &[self.leaps[part[part.len() - 1]].to], 9.0, Colour::INK),
        };
        let per_layer = indices.len().div_ceil(layers).max(1);
        let mut layers: Vec<Layer> = indices.chunks(per_layer).map(layer).collect();
        let trap_size = (200.0 / (self.traps.len() as f64).sqrt()).clamp(2.0, 11.0);
        let marks = [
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
            legend: self.legend(),
            ground: String::new(),
            layers,
        }
    }
}
