//! The legend under a figure, and the symbols that it shares with the plot.

use super::colour::Colour;
use super::pen::{Dash, Pen};
use super::svg::{self, Anchor, Outline, Point};

const TEXT_SIZE: f64 = 13.0;
const ROW_HEIGHT: f64 = 22.0;
const SYMBOL_WIDTH: f64 = 26.0;

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Line(Dash),
    Patch,
    Box,
    Dot,
    Ring,
    Diamond,
}

impl Symbol {
    /// The symbol at each of the points. Marks and their keys both come from here, and so agree.
    pub fn at(self, points: impl IntoIterator<Item = Point>, size: f64, colour: Colour) -> String {
        let radius = size / 2.0;
        let outline = Outline::of(points, |outline, (x, y)| match self {
            Self::Line(_) => outline.line([(x - 0.7 * size, y), (x + 0.7 * size, y)]),
            Self::Patch | Self::Box => outline.square((x, y), size),
            Self::Dot | Self::Ring => outline.disc((x, y), radius),
            Self::Diamond => outline.diamond((x, y), radius),
        });
        match self {
            Self::Line(Dash::Solid) => outline.stroked(colour, size / 4.0),
            Self::Line(dash) => Pen(dash, colour).draw(&outline, size / 5.0),
            Self::Box | Self::Ring => outline.stroked(colour, size / 7.0),
            Self::Patch | Self::Dot => outline.filled(colour),
            Self::Diamond => outline.bordered(Colour::WHITE, colour, size / 5.0),
        }
    }
}

pub(super) struct Key {
    symbol: Symbol,
    colour: Colour,
    label: String,
}

impl Key {
    pub fn new(symbol: Symbol, colour: Colour, label: impl Into<String>) -> Self {
        Self { symbol, colour, label: label.into() }
    }

    pub fn line(Pen(dash, colour): Pen, label: impl Into<String>) -> Self {
        Self::new(Symbol::Line(dash), colour, label)
    }

    fn width(&self) -> f64 {
        SYMBOL_WIDTH + svg::text_width(&self.label, TEXT_SIZE)
    }
}

/// Keys for the first pens of a series; the last one says how many more there are.
pub(super) fn series(count: usize, entry: impl Fn(usize) -> (Pen, String)) -> Vec<Key> {
    const MAX_KEYS: usize = 20;
    let key = |index: usize| {
        let unlisted = if index + 1 == MAX_KEYS { count - MAX_KEYS } else { 0 };
        let more = if unlisted > 0 { format!(", and {unlisted} more") } else { String::new() };
        let (pen, label) = entry(index);
        Key::line(pen, label + &more)
    };
    (0..count.min(MAX_KEYS)).map(key).collect()
}

pub(super) fn widest(keys: &[Key]) -> f64 {
    keys.iter().map(Key::width).fold(0.0, f64::max)
}

/// The keys in rows no wider than `width`, and the height that they take.
pub(super) fn lay_out(keys: &[Key], (left, top): Point, width: f64) -> (String, f64) {
    let mut elements = String::new();
    let (mut x, mut rows) = (f64::INFINITY, 0.0);
    for key in keys {
        let needed = key.width();
        if x + needed > width {
            (x, rows) = (0.0, rows + 1.0);
        }
        let y = top + (rows - 0.5) * ROW_HEIGHT;
        elements += &key.symbol.at([(left + x + 10.0, y)], 12.0, key.colour);
        let at = (left + x + SYMBOL_WIDTH, y);
        elements += &svg::text(&key.label, at, TEXT_SIZE, Anchor::Start, Colour::INK);
        x += needed + 14.0;
    }
    (elements, rows * ROW_HEIGHT)
}
