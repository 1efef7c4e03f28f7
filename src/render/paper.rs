//! A figure as a flat list of shapes and labels on paper, from which PDF and `TikZ` are written.
//!
//! The list is read back from the figure's SVG, so no picture knows of these formats. Lengths are
//! in points of 1/72 inch, from the bottom left corner.

use anyhow::{Result, ensure};
use resvg::tiny_skia::{Path, Transform};
use resvg::usvg::{self, Group, LineCap, Node, Paint, TextAnchor};

use super::colour::Colour;
use super::svg::Point;
use super::{Figure, raster};

/// It makes the text around a plot about 8.5 points high.
const POINTS_PER_UNIT: f64 = 0.65;
pub(super) const UNITS_PER_CM: f64 = 72.0 / 2.54 / POINTS_PER_UNIT;
/// With its axes, such a plot fits the text of LaTeX's `article`.
pub(super) const LARGEST_PLOT: Point = (10.0 * UNITS_PER_CM, 14.0 * UNITS_PER_CM);
/// The limit of PDF readers, and a little below that of TeX.
const MAX_POINTS: f64 = 14_400.0;

pub(super) struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of dashes and gaps in turn, or none for a solid line.
    pub dashes: Vec<f32>,
    pub has_round_ends: bool,
}

pub(super) struct Shape {
    pub path: Path,
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
}

/// One line of text.
pub(super) struct Label {
    pub words: String,
    /// On the baseline.
    pub at: (f32, f32),
    pub anchor: TextAnchor,
    pub size: f32,
    pub colour: Colour,
    /// Anticlockwise.
    pub degrees: f32,
    /// The same words in the built-in font.
    pub outlines: Vec<Shape>,
}

pub(super) enum Item {
    Shape(Shape),
    Label(Label),
}

pub(super) struct Paper {
    pub size: (f32, f32),
    /// From the lowest to the one on top.
    pub items: Vec<Item>,
}

impl Paper {
    pub fn of(figure: &Figure) -> Result<Self> {
        let (width, height) = figure.page().size;
        ensure!(
            width.max(height) * POINTS_PER_UNIT <= MAX_POINTS,
            "the figure would be over 5 metres high; give its plot a smaller width"
        );
        let size = ((width * POINTS_PER_UNIT) as f32, (height * POINTS_PER_UNIT) as f32);
        let tree = raster::parse(&figure.svg())?;
        let scale = size.0 / tree.size().width();
        let mut items = Vec::new();
        gather(tree.root(), Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, size.1), &mut items);
        Ok(Self { size, items })
    }
}

fn gather(group: &Group, outer: Transform, items: &mut Vec<Item>) {
    let to_paper = outer.pre_concat(group.transform());
    for node in group.children() {
        match node {
            Node::Group(inner) => gather(inner, to_paper, items),
            Node::Path(path) => items.extend(shape(path, to_paper).map(Item::Shape)),
            Node::Text(text) => items.extend(label(text, to_paper).map(Item::Label)),
            Node::Image(_) => unreachable!("no figure holds an image"),
        }
    }
}

fn colour(paint: &Paint) -> Colour {
    let Paint::Color(it) = paint else { unreachable!("every figure has plain colours") };
    Colour(u32::from_be_bytes([0, it.red, it.green, it.blue]))
}

/// Figures scale both axes alike.
fn scale(to_paper: Transform) -> f32 {
    to_paper.sx.hypot(to_paper.ky)
}

fn shape(path: &usvg::Path, to_paper: Transform) -> Option<Shape> {
    let scale = scale(to_paper);
    let stroke = path.stroke().map(|stroke| Stroke {
        colour: colour(stroke.paint()),
        width: stroke.width().get() * scale,
        dashes: stroke.dasharray().unwrap_or_default().iter().map(|dash| dash * scale).collect(),
        has_round_ends: stroke.linecap() == LineCap::Round,
    });
    let fill = path.fill().map(|fill| colour(fill.paint()));
    Some(Shape { path: path.data().clone().transform(to_paper)?, fill, stroke })
}

fn label(text: &usvg::Text, to_paper: Transform) -> Option<Label> {
    let line = text.chunks().first()?;
    let style = line.spans().first()?;
    let mut at = (line.x()?, line.y()?).into();
    to_paper.map_point(&mut at);
    let mut glyphs = Vec::new();
    gather(text.flattened(), to_paper, &mut glyphs);
    let outlines = glyphs.into_iter().filter_map(|item| match item {
        Item::Shape(shape) => Some(shape),
        Item::Label(_) => None,
    });
    Some(Label {
        words: line.text().into(),
        at: (at.x, at.y),
        anchor: line.anchor(),
        size: style.font_size().get() * scale(to_paper),
        colour: colour(style.fill()?.paint()),
        degrees: to_paper.ky.atan2(to_paper.sx).to_degrees().round(),
        outlines: outlines.collect(),
    })
}

/// A part of an outline. Both formats lack the quadratic curves that a font has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Segment {
    Move([f32; 2]),
    Line([f32; 2]),
    /// Two control points, and the end.
    Curve([[f32; 2]; 3]),
    Close,
}

impl Shape {
    /// The outline, to a thousandth of a point.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + '_ {
        use resvg::tiny_skia::{PathSegment, Point};
        let short = |at: Point| [at.x, at.y].map(|part| (part * 1e3).round() / 1e3);
        let toward = |end: Point, control: Point| {
            Point::from_xy((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0)
        };
        let mut pen = Point::zero();
        self.path.segments().map(move |segment| {
            let (segment, end) = match segment {
                PathSegment::MoveTo(to) => (Segment::Move(short(to)), to),
                PathSegment::LineTo(to) => (Segment::Line(short(to)), to),
                PathSegment::QuadTo(by, to) => {
                    (Segment::Curve([toward(pen, by), toward(to, by), to].map(short)), to)
                }
                PathSegment::CubicTo(a, b, to) => (Segment::Curve([a, b, to].map(short)), to),
                PathSegment::Close => (Segment::Close, pen),
            };
            pen = end;
            segment
        })
    }
}
