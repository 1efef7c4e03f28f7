//! What all pictures share: a title and a caption above a plot, its axes, and a legend below.

use super::colour::Colour;
use super::legend::{self, Key};
use super::svg::{self, Anchor, Outline, Point, Short};
use super::{Format, Look, paper};

const MARGIN: f64 = 16.0;
/// Around a plot that has no axes: room for its frame, and for marks at its edge.
const BARE_MARGIN: f64 = 4.0;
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

    /// Follows a plot that is scaled, and drops ticks until each label has the `room` it needs.
    fn scale(&mut self, factor: f64, room: impl Fn(&str) -> f64) {
        self.ticks.iter_mut().for_each(|tick| tick.0 *= factor);
        let [first, second, ..] = &self.ticks[..] else { return };
        let needed = self.ticks.iter().map(|tick| room(&tick.1)).fold(0.0, f64::max);
        let step = (needed / (second.0 - first.0).abs()).ceil() as usize;
        self.ticks = self.ticks.drain(..).step_by(step.max(1)).collect();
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
    /// Whether the frame leaves out the left, the right, the bottom and the top.
    pub(super) unframed_sides: [bool; 4],
    pub(super) is_black_and_white: bool,
    pub(super) legend: Vec<Key>,
    pub(super) ground: String,
    pub(super) layers: Vec<Layer>,
}

/// Where the plot lies, and everything around it.
pub(super) struct Page {
    pub size: Point,
    plot_corner: Point,
    shown_size: Point,
    is_black_and_white: bool,
    pub surround: String,
}

impl Page {
    /// A whole SVG file of this page's size, with `plot` in the place of the plot.
    pub fn document(&self, surround: &str, plot: &str) -> String {
        let numbers = [self.size, self.shown_size, self.plot_corner];
        let [(width, height), (shown_width, shown_height), (left, top)] =
            numbers.map(|(x, y)| (Short(x), Short(y)));
        let file = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" \
             height=\"{shown_height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" {}>\n{surround}\n\
             <g transform=\"translate({left} {top})\">\n{plot}\n</g>\n</svg>\n",
            svg::DEFAULTS
        );
        if self.is_black_and_white { svg::in_greys(&file) } else { file }
    }
}

impl Figure {
    /// Applies the choices that need no knowledge of what the plot shows.
    pub(super) fn in_look(mut self, look: &Look, format: Format) -> Self {
        self.title = look.title.clone().unwrap_or(self.title);
        self.is_black_and_white = look.is_black_and_white;
        if !look.has_caption {
            self.caption.clear();
        }
        if !look.has_legend {
            self.legend.clear();
        }
        if !look.has_axes {
            (self.x_axis, self.y_axis) = Default::default();
        }
        let ((width, height), largest) = (self.plot_size, paper::LARGEST_PLOT);
        let is_paper = matches!(format, Format::Pdf | Format::Tikz);
        if let Some(centimetres) = look.plot_width {
            self.scale_plot(centimetres * paper::UNITS_PER_CM / width);
        } else if is_paper {
            self.scale_plot((largest.0 / width).min(largest.1 / height).min(1.0));
        }
        if is_paper {
            self.detail = 1.0;
        }
        self
    }

    fn scale_plot(&mut self, factor: f64) {
        self.plot_size = (self.plot_size.0 * factor, self.plot_size.1 * factor);
        self.detail = self.detail.max(1.0) / factor;
        self.x_axis.scale(factor, |label| svg::text_width(label, TICK_SIZE) + 3.0);
        self.y_axis.scale(factor, |_| TICK_SIZE + 1.0);
        let layers = self.layers.iter_mut();
        let parts = layers.flat_map(|it| [&mut it.lines, &mut it.marks, &mut it.head]);
        for elements in parts.chain([&mut self.ground]) {
            *elements = Viewport { corner: (0.0, 0.0), cell_size: factor }.group(elements);
        }
    }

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
        let label_room = label_widths.fold(0.0, f64::max).ceil() + 8.0;
        // The room to the left of the plot, to its right, above it and below it.
        let [left, right, mut top, under] = if self.y_axis.ticks.is_empty() {
            [BARE_MARGIN, BARE_MARGIN, 0.0, BARE_MARGIN]
        } else {
            let left = MARGIN + name_room(&self.y_axis) + label_room;
            [left, 24.0, MARGIN, 28.0 + name_room(&self.x_axis)]
        };
        let has_heading = !(self.title.is_empty() && self.caption.is_empty());
        if has_heading {
            top = MARGIN;
        }
        let widest = if has_heading { MIN_WIDTH } else { legend::widest(&self.legend) };
        let text_width = plot_width.max(widest);

        let mut elements = String::new();
        for (words, size, height) in [(&self.title, 18.0, 26.0), (&self.caption, 13.0, 20.0)] {
            for line in wrap(words, size, text_width) {
                let at = (left, top + size / 2.0);
                elements += &svg::text(&line, at, size, Anchor::Start, Colour::INK);
                top += height;
            }
        }
        top += BARE_MARGIN;
        elements += &self.axes((left, top));
        let below = top + plot_height + under;
        let (keys, legend_height) = legend::lay_out(&self.legend, (left, below), text_width);

        let foot = if self.y_axis.ticks.is_empty() { 0.0 } else { 10.0 };
        let size = ((left + text_width + right).ceil(), (below + legend_height + foot).ceil());
        let mut paper = Outline::default();
        paper.rectangle((0.0, 0.0), size.0, size.1);
        let name = if self.title.is_empty() { &self.caption } else { &self.title };
        let (name, paper) = (svg::escape(name), paper.filled(Colour::WHITE));
        let zoom = self.detail.max(1.0);
        Page {
            size,
            plot_corner: (left, top),
            shown_size: ((size.0 * zoom).round(), (size.1 * zoom).round()),
            is_black_and_white: self.is_black_and_white,
            surround: format!("<title>{name}</title>{paper}{elements}{keys}"),
        }
    }

    fn axes(&self, (left, top): Point) -> String {
        let (width, height) = self.plot_size;
        let bottom = top + height;
        let label = |words: &str, at, anchor| svg::text(words, at, TICK_SIZE, anchor, Colour::INK);
        let mut rules = Outline::default();
        let (xs, ys) = ([left - 0.5, left + width + 0.5], [bottom + 0.5, top - 0.5]);
        let uprights = xs.map(|x| ys.map(|y| (x, y)));
        let sides = uprights.into_iter().chain(ys.map(|y| xs.map(|x| (x, y))));
        sides.zip(self.unframed_sides).filter(|side| !side.1).for_each(|side| rules.line(side.0));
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
        rules.stroked(Colour::RULE, 1.0) + &labels.concat()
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
