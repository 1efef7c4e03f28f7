//! Turns SVG into pixels with resvg. The font is built in, so every machine paints the same.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree, fontdb};

use super::Figure;
use super::figure::Page;
use crate::engine::budget::{Budget, Limit};

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    Arc::new(fonts)
});

/// The bytes that `paint` makes. It runs in a child process, since resvg cannot be interrupted.
pub(super) fn within(budget: &Budget, paint: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    // The child would wait for ever for fonts that another thread was still loading.
    LazyLock::force(&FONTS);
    let digits = budget.in_child_process(|| paint().map(hex::encode))?;
    Ok(hex::decode(digits.ok_or_else(|| budget.reached().unwrap_or(Limit::Interrupt))?)?)
}

/// Transparent pixels for a page, at `zoom` per unit or as near as a longest side allows.
pub(super) fn blank(page: &Page, zoom: f64, max_side: f64) -> Result<Pixmap> {
    let (width, height) = page.size;
    let zoom = zoom.min(max_side / width.max(height));
    Pixmap::new((width * zoom).round() as u32, (height * zoom).round() as u32)
        .context("the picture has no area")
}

pub(super) fn parse(svg: &str) -> Result<Tree> {
    let options = Options { fontdb: FONTS.clone(), ..Options::default() };
    Tree::from_str(svg, &options).context("the picture cannot be rendered")
}

/// Paints an SVG file over the whole of `pixels`.
pub(super) fn paint(pixels: &mut Pixmap, svg: &str) -> Result<()> {
    let tree = parse(svg)?;
    let fit = Transform::from_scale(
        pixels.width() as f32 / tree.size().width(),
        pixels.height() as f32 / tree.size().height(),
    );
    resvg::render(&tree, fit, &mut pixels.as_mut());
    Ok(())
}

pub(super) fn png(figure: &Figure) -> Result<Vec<u8>> {
    // A whole number of pixels per unit keeps the cells of a matrix equal.
    let mut pixels = blank(&figure.page(), figure.detail.ceil().max(2.0), 8000.0)?;
    paint(&mut pixels, &figure.svg())?;
    Ok(pixels.encode_png()?)
}
