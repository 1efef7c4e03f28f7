//! How a line is drawn, and the pens that tell several lines apart with or without colour.

use super::Look;
use super::colour::Colour;
use super::svg::{Outline, Short, stroke};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dash {
    Solid,
    Thick,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pen(pub Dash, pub Colour);

const BLACK_AND_WHITE: [Pen; 6] = [
    Pen(Dash::Solid, Colour::INK),
    Pen(Dash::Dashed, Colour::INK),
    Pen(Dash::Solid, Colour::GREY),
    Pen(Dash::Dotted, Colour::INK),
    Pen(Dash::Thick, Colour::GREY),
    Pen(Dash::Dashed, Colour::GREY),
];

impl Pen {
    /// The pen of the `index`th of several lines of one kind.
    pub fn series(index: usize, look: &Look) -> Self {
        if look.is_black_and_white {
            BLACK_AND_WHITE[index % BLACK_AND_WHITE.len()]
        } else {
            Self(Dash::Solid, Colour::series(index))
        }
    }

    pub fn draw(self, outline: &Outline, width: f64) -> String {
        let Self(dash, colour) = self;
        let broken = |pattern: String| {
            outline.with(&format!(r#"{} stroke-dasharray="{pattern}""#, stroke(colour, width)))
        };
        match dash {
            Dash::Solid => outline.stroked(colour, width),
            Dash::Thick => outline.stroked(colour, 2.0 * width),
            Dash::Dashed => broken(Short(2.5 * width).to_string()),
            // The round ends of a very short dash make a dot.
            Dash::Dotted => broken(format!("{} {}", Short(0.1 * width), Short(2.0 * width))),
        }
    }
}
