//! A figure as a PDF of one page. Its text is outlines, so it needs no font, and it has no date, so
//! the same figure is always the same file.

use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Pdf, Rect, Ref};

use super::colour::Colour;
use super::paper::{Item, Paper, Segment, Shape};

pub(super) fn pdf(paper: &Paper) -> Result<Vec<u8>> {
    let mut content = Content::new();
    content.set_line_join(LineJoinStyle::RoundJoin);
    for item in &paper.items {
        match item {
            Item::Shape(shape) => paint(&mut content, shape),
            Item::Label(label) => label.outlines.iter().for_each(|it| paint(&mut content, it)),
        }
    }
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&content.finish())?;

    let [catalogue_id, tree_id, page_id, content_id] = [1, 2, 3, 4].map(Ref::new);
    let mut file = Pdf::new();
    // pdfLaTeX warns about a figure in a later version than its own.
    file.set_version(1, 4);
    file.catalog(catalogue_id).pages(tree_id);
    file.pages(tree_id).kids([page_id]).count(1);
    let mut page = file.page(page_id);
    page.parent(tree_id).media_box(Rect::new(0.0, 0.0, paper.size.0, paper.size.1));
    page.contents(content_id).resources();
    page.finish();
    file.stream(content_id, &packed.finish()?).filter(Filter::FlateDecode);
    Ok(file.finish())
}

fn paint(content: &mut Content, shape: &Shape) {
    // A printer's check would count a grey that is given as red, green and blue as colour.
    let shares = |colour: Colour| colour.channels().map(|channel| f32::from(channel) / 255.0);
    if let Some(fill) = shape.fill {
        match shares(fill) {
            [grey, ..] if fill.is_grey() => content.set_fill_gray(grey),
            [red, green, blue] => content.set_fill_rgb(red, green, blue),
        };
    }
    if let Some(stroke) = &shape.stroke {
        match shares(stroke.colour) {
            [grey, ..] if stroke.colour.is_grey() => content.set_stroke_gray(grey),
            [red, green, blue] => content.set_stroke_rgb(red, green, blue),
        };
        let ends =
            if stroke.has_round_ends { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap };
        content.set_line_width(stroke.width).set_line_cap(ends);
        content.set_dash_pattern(stroke.dashes.iter().copied(), 0.0);
    }
    for segment in shape.segments() {
        match segment {
            Segment::Move([x, y]) => content.move_to(x, y),
            Segment::Line([x, y]) => content.line_to(x, y),
            Segment::Curve([a, b, to]) => content.cubic_to(a[0], a[1], b[0], b[1], to[0], to[1]),
            Segment::Close => content.close_path(),
        };
    }
    match (shape.fill, &shape.stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, Some(_)) => content.stroke(),
        (None, None) => content.end_path(),
    };
}
