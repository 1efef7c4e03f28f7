//! The few SVG elements that every picture is made of.

use std::fmt::{self, Write};

use super::colour::Colour;
use crate::board::Cell;

pub(super) type Point = (f64, f64);

/// A cell's centre. SVG's y points down, so pictures of cells lie above its x axis.
pub(super) fn centre(cell: Cell) -> Point {
    (f64::from(cell.x), -f64::from(cell.y))
}

/// Makes any text safe inside an element or a quoted attribute, of SVG or of HTML.
pub(crate) fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for mark in text.chars() {
        match mark {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            // XML cannot hold these even as references.
            _ if mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}') => safe.push(' '),
            _ => safe.push(mark),
        }
    }
    safe
}

/// A number to four decimals, in few characters.
pub(super) struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = (self.0 * 1e4).round() as i64;
        if rounded % 10_000 == 0 {
            write!(out, "{}", rounded / 10_000)
        } else {
            write!(out, "{}", rounded as f64 / 1e4)
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text, with the middle of its digits at the height of `at`.
pub(super) fn text(words: &str, at: Point, size: f64, anchor: Anchor, colour: Colour) -> String {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    // Not every converter to PDF knows `dominant-baseline`.
    let (x, y, size) = (Short(at.0), Short(at.1 + 0.36 * size), Short(size));
    let place = format!(r#"x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}""#);
    format!(r#"<text {place} fill="{colour}">{}</text>"#, escape(words))
}

/// A generous guess at the width of a text, since the viewer chooses the font.
pub(super) fn text_width(words: &str, size: f64) -> f64 {
    let width = |mark: char| match mark {
        ' ' | ',' | '.' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '(' | ')' => 0.4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2000}'.. => 1.0,
        'A'..='Z' | '<' | '>' | '&' | '=' | '+' | '#' => 0.8,
        _ => 0.64,
    };
    size * words.chars().map(width).sum::<f64>()
}

/// The outline of a `path` element.
#[derive(Default)]
pub(super) struct Outline {
    /// XML parsers refuse an attribute of over 10 MB, so a long outline is several elements.
    full: Vec<String>,
    data: String,
}

impl Outline {
    const MAX_BYTES: usize = 100_000;

    fn pair(&mut self, command: &str, (x, y): Point) {
        let gap = if y < -1e-4 { "" } else { " " };
        let _ = write!(self.data, "{command}{}{gap}{}", Short(x), Short(y));
    }

    fn start(&mut self, at: Point) {
        if self.data.len() > Self::MAX_BYTES {
            self.full.push(std::mem::take(&mut self.data));
        }
        self.pair("M", at);
    }

    /// Joins the points in order.
    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) {
        let mut points = points.into_iter();
        let Some(mut last) = points.next() else { return };
        self.start(last);
        let mut is_first = true;
        for point in points {
            if !is_first && self.data.len() > Self::MAX_BYTES {
                self.start(last);
                is_first = true;
            }
            let step = (point.0 - last.0, point.1 - last.1);
            let gap = if step.0 < -1e-4 { "" } else { " " };
            self.pair(if is_first { "l" } else { gap }, step);
            (last, is_first) = (point, false);
        }
    }

    pub fn rectangle(&mut self, corner: Point, width: f64, height: f64) {
        self.start(corner);
        let _ = write!(self.data, "h{}v{}h{}z", Short(width), Short(height), Short(-width));
    }

    pub fn square(&mut self, (x, y): Point, side: f64) {
        self.rectangle((x - side / 2.0, y - side / 2.0), side, side);
    }

    pub fn disc(&mut self, (x, y): Point, radius: f64) {
        self.start((x - radius, y));
        let (r, across) = (Short(radius), Short(2.0 * radius));
        let _ = write!(self.data, "a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0z");
    }

    pub fn diamond(&mut self, (x, y): Point, radius: f64) {
        self.start((x - radius, y));
        let r = Short(radius);
        let _ = write!(self.data, "l{r}-{r} {r} {r}-{r} {r}z");
    }

    pub fn of<T>(items: impl IntoIterator<Item = T>, mut add: impl FnMut(&mut Self, T)) -> Self {
        let mut outline = Self::default();
        for item in items {
            add(&mut outline, item);
        }
        outline
    }

    /// The elements, with these attributes. An empty outline gives none.
    pub fn with(&self, attributes: &str) -> String {
        let mut elements = String::new();
        for data in self.full.iter().chain([&self.data]).filter(|data| !data.is_empty()) {
            let _ = write!(elements, r#"<path {attributes} d="{data}"/>"#);
        }
        elements
    }

    pub fn filled(&self, colour: Colour) -> String {
        self.with(&format!(r#"fill="{colour}""#))
    }

    pub fn stroked(&self, colour: Colour, width: f64) -> String {
        self.with(&stroke(colour, width))
    }

    pub fn bordered(&self, fill: Colour, border: Colour, width: f64) -> String {
        self.with(&format!(r#"fill="{fill}" {}"#, stroke(border, width)))
    }
}

pub(super) fn stroke(colour: Colour, width: f64) -> String {
    format!(r#"stroke="{colour}" stroke-width="{}""#, Short(width))
}

/// The same elements in greys. No text is touched, since [`escape`] leaves it no quotation mark.
pub(super) fn in_greys(elements: &str) -> String {
    let mut parts = elements.split("=\"#");
    let mut grey = String::from(parts.next().unwrap_or_default());
    for (digits, rest) in parts.map(|part| part.split_at(6)) {
        let colour = u32::from_str_radix(digits, 16).map_or(Colour::INK, Colour);
        let _ = write!(grey, "=\"{}{rest}", colour.grey());
    }
    grey
}

/// What the root of every picture sets, so that its elements need not.
pub(super) const DEFAULTS: &str = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_control_characters_become_text() {
        assert_eq!(escape("<a b='c'>\"&\u{1}é"), "&lt;a b=&#39;c&#39;&gt;&quot;&amp; é");
    }

    #[test]
    fn a_line_is_written_in_relative_steps() {
        let cells = [[0, 0], [1, 2], [3, 1], [2, 3]].map(Cell::from);
        let outline = Outline::of([cells.map(centre)], Outline::line);
        assert_eq!(outline.data, "M0 0l1-2 2 1-1-2");
    }

    #[test]
    fn a_long_line_goes_on_where_its_last_element_ended() {
        let outline = Outline::of([(0..30_000).map(|x| (f64::from(x), 0.0))], Outline::line);
        let steps = outline.full[0].matches("1 0").count();
        assert!(outline.data.starts_with(&format!("M{steps} 0l1 0")), "{}", &outline.data[..20]);
    }
}
