//! What all pictures share: a title and a caption above a plot, its axes, and a legend below.

use super::colour::Colour;
use super::legend::{self, Key};
use super::svg::{self, Anchor, Outline, Point, Short};

const MARGIN: f64 = 16.0;
const TICK_SIZE: f64 = 13.0;
/// Room for a caption beside even the narrowest plot.
const MIN_WIDTH: f64 = 360.0;

#[derive(Default)]
pub(super) struct Axis {
    pub name: &'static str,
    /// Each label with its place: from the plot's left side, or from its top.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis with round numbers between `least` and `most`, spaced so that they do not collide.
    pub fn numbered(name: &'static str, least: i64, most: i64, place: impl Fn(f64) -> f64) -> Self {
        let widest = least.to_string().len().max(most.to_string().len());
        let room = 30.0 + 9.0 * widest as f64;
        let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let is_roomy = |&step: &i64| (place(step as f64) - place(0.0)).abs() >= room;
        let step = steps.into_iter().find(is_roomy).unwrap_or(i64::MAX);
        let values = (least / step..=most / step).map(|count| count * step);
        let mut values: Vec<i64> = values.filter(|value| (least..=most).contains(value)).collect();
        if values.is_empty() {
            values.push(least);
        }
        let ticks = values.iter().map(|&value| (place(value as f64), value.to_string())).collect();
        Self { name, ticks }
    }
}

/// A part of the plot. An animation adds one layer per still.
#[derive(Default)]
pub(super) struct Layer {
    pub lines: String,
    /// These stay on top of the lines of all layers.
    pub marks: String,
    /// Shown only while this is the newest layer of an animation.
    pub head: String,
}

/// A picture, laid out. Its elements are in the plot's units, from the plot's top left corner.
#[derive(Default)]
pub(crate) struct Figure {
    pub(super) title: String,
    pub(super) caption: String,
    pub(super) plot_size: Point,
    /// The pixels per unit that the finest detail needs, if that is more than 1.
    pub(super) detail: f64,
    pub(super) x_axis: Axis,
    pub(super) y_axis: Axis,
    pub(super) legend: Vec<Key>,
    pub(super) ground: String,
    pub(super) layers: Vec<Layer>,
}

/// Where the plot lies, and everything around it.
pub(super) struct Page {
    pub size: Point,
    plot_corner: Point,
    shown_size: Point,
    pub surround: String,
}

impl Page {
    /// A whole SVG file of this page's size, with `plot` in the place of the plot.
    pub fn document(&self, surround: &str, plot: &str) -> String {
        let numbers = [self.size, self.shown_size, self.plot_corner];
        let [(width, height), (shown_width, shown_height), (left, top)] =
            numbers.map(|(x, y)| (Short(x), Short(y)));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" \
             height=\"{shown_height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" {}>\n{surround}\n\
             <g transform=\"translate({left} {top})\">\n{plot}\n</g>\n</svg>\n",
            svg::DEFAULTS
        )
    }
}

impl Figure {
    /// The finished picture as an SVG file.
    pub fn svg(&self) -> String {
        let lines = self.layers.iter().map(|layer| layer.lines.as_str());
        let marks = self.layers.iter().map(|layer| layer.marks.as_str());
        let plot: String = [self.ground.as_str()].into_iter().chain(lines).chain(marks).collect();
        let page = self.page();
        // Parsers built on libxml2 give up on 10 MB without a line break.
        page.document(&page.surround, &plot.replace("/><", "/>\n<"))
    }

    pub(super) fn page(&self) -> Page {
        let (plot_width, plot_height) = self.plot_size;
        let name_room = |axis: &Axis| if axis.name.is_empty() { 0.0 } else { 20.0 };
        let label_widths = self.y_axis.ticks.iter().map(|tick| svg::text_width(&tick.1, TICK_SIZE));
        let left = MARGIN + name_room(&self.y_axis) + label_widths.fold(0.0, f64::max).ceil() + 8.0;
        let text_width = plot_width.max(MIN_WIDTH);

        let mut elements = String::new();
        let mut top = MARGIN;
        for (words, size, height) in [(&self.title, 18.0, 26.0), (&self.caption, 13.0, 20.0)] {
            for line in wrap(words, size, text_width) {
                let at = (left, top + size / 2.0);
                elements += &svg::text(&line, at, size, Anchor::Start, Colour::INK);
                top += height;
            }
        }
        top += 4.0;
        elements += &self.axes((left, top));
        let below = top + plot_height + 28.0 + name_room(&self.x_axis);
        let (keys, legend_height) = legend::lay_out(&self.legend, (left, below), text_width);

        let size = ((left + text_width + 24.0).ceil(), (below + legend_height + 10.0).ceil());
        let mut paper = Outline::default();
        paper.rectangle((0.0, 0.0), size.0, size.1);
        let name = if self.title.is_empty() { &self.caption } else { &self.title };
        let (name, paper) = (svg::escape(name), paper.filled(Colour::WHITE));
        let zoom = self.detail.max(1.0);
        Page {
            size,
            plot_corner: (left, top),
            shown_size: ((size.0 * zoom).round(), (size.1 * zoom).round()),
            surround: format!("<title>{name}</title>{paper}{elements}{keys}"),
        }
    }

    fn axes(&self, (left, top): Point) -> String {
        let (width, height) = self.plot_size;
        let bottom = top + height;
        let label = |words: &str, at, anchor| svg::text(words, at, TICK_SIZE, anchor, Colour::INK);
        let mut rules = Outline::default();
        rules.rectangle((left - 0.5, top - 0.5), width + 1.0, height + 1.0);
        let mut labels = Vec::new();
        for (x, words) in &self.x_axis.ticks {
            rules.line([(left + x, bottom + 0.5), (left + x, bottom + 4.0)]);
            labels.push(label(words, (left + x, bottom + 14.0), Anchor::Middle));
        }
        for (y, words) in &self.y_axis.ticks {
            rules.line([(left - 4.0, top + y), (left - 0.5, top + y)]);
            labels.push(label(words, (left - 8.0, top + y), Anchor::End));
        }
        if !self.x_axis.name.is_empty() {
            let at = (left + width / 2.0, bottom + 34.0);
            labels.push(label(self.x_axis.name, at, Anchor::Middle));
            let at = (-top - height / 2.0, MARGIN + 4.0);
            let upright = label(self.y_axis.name, at, Anchor::Middle);
            labels.push(format!(r#"<g transform="rotate(-90)">{upright}</g>"#));
        }
        rules.stroked(Colour(0x66_6666), 1.0) + &labels.concat()
    }
}

/// Breaks a text into lines that fit, and cuts it short after a few.
fn wrap(words: &str, size: f64, width: f64) -> Vec<String> {
    const MAX_LINES: usize = 4;
    let mut lines = Vec::new();
    let mut line = String::new();
    // The count also bounds a text of marks that take no room.
    for mark in words.trim().chars().take(2000) {
        line.push(if mark.is_whitespace() { ' ' } else { mark });
        if svg::text_width(&line, size) > width {
            let cut = line.rfind(' ').map_or(line.len() - mark.len_utf8(), |space| space + 1);
            let rest = line.split_off(cut);
            if lines.len() + 1 == MAX_LINES {
                line.push('…');
                break;
            }
            lines.push(std::mem::replace(&mut line, rest));
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// Maps the cells of a rectangle to the plot.
#[derive(Clone, Copy)]
pub(super) struct Viewport {
    /// The outer corner of the top left cell, in the units of [`svg::centre`].
    pub corner: Point,
    pub cell_size: f64,
}

impl Viewport {
    pub fn place(self, (x, y): Point) -> Point {
        ((x - self.corner.0) * self.cell_size, (y - self.corner.1) * self.cell_size)
    }

    /// Places elements that are in units of cells.
    pub fn group(self, elements: &str) -> String {
        if elements.is_empty() {
            return String::new();
        }
        let (scale, x, y) = (self.cell_size as f32, Short(-self.corner.0), Short(-self.corner.1));
        format!(r#"<g transform="scale({scale}) translate({x} {y})">{elements}</g>"#)
    }

    /// Numbered x and y axes for the cells between two corners.
    pub fn axes(self, least: (i64, i64), most: (i64, i64)) -> (Axis, Axis) {
        (
            Axis::numbered("x", least.0, most.0, |x| self.place((x, 0.0)).0),
            Axis::numbered("y", least.1, most.1, |y| self.place((0.0, -y)).1),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_titles_wrap_at_spaces_and_are_cut_short() {
        assert_eq!(wrap("one one one", 10.0, 50.0), ["one one ", "one"]);
        let lines = wrap(&"é".repeat(1000), 10.0, 50.0);
        assert_eq!(lines.len(), 4);
        assert!(lines[3].ends_with('…'));
    }

    #[test]
    fn ticks_are_round_and_inside_the_range() {
        let axis = Axis::numbered("x", -27, 31, |x| 7.0 * x);
        let labels: Vec<&str> = axis.ticks.iter().map(|tick| tick.1.as_str()).collect();
        assert_eq!(labels, ["-20", "-10", "0", "10", "20", "30"]);
    }
}
