//! A figure as an animated GIF: each still adds a layer, and stores only the pixels that changed.

use std::cmp::Reverse;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame as Still, Repeat};
use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use rustc_hash::FxHashMap;

use super::{Figure, raster};

/// Enough for a still per move on a 12 x 12 board.
pub(super) const MAX_STILLS: usize = 150;
/// In hundredths of a second, as are the delays of stills.
const RUNNING_TIME: usize = 1200;
const FINAL_PAUSE: u16 = 300;
const UNCHANGED: u8 = 255;

type Rgb = [u8; 3];

pub(super) fn gif(figure: &Figure) -> Result<Vec<u8>> {
    let page = figure.page();
    let mut lines = raster::blank(&page, figure.detail.max(1.0), 1600.0)?;
    let (mut marks, mut shown) = (lines.clone(), lines.clone());
    raster::paint(&mut lines, &page.document(&page.surround, &figure.ground))?;

    let mut encoder = Encoder::new(Vec::new(), lines.width() as u16, lines.height() as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let delay = (RUNNING_TIME / figure.layers.len().max(1)).min(50) as u16;
    let mut has_marks = false;
    for (number, layer) in (1..).zip(&figure.layers) {
        raster::paint(&mut lines, &page.document("", &layer.lines))?;
        let mut next = lines.clone();
        has_marks |= !layer.marks.is_empty();
        if has_marks {
            raster::paint(&mut marks, &page.document("", &layer.marks))?;
            let paint = PixmapPaint::default();
            next.draw_pixmap(0, 0, marks.as_ref(), &paint, Transform::identity(), None);
        }
        let is_last = number == figure.layers.len();
        if !is_last {
            raster::paint(&mut next, &page.document("", &layer.head))?;
        }
        let delay = if is_last { FINAL_PAUSE } else { delay };
        encoder.write_frame(&Still { delay, ..difference(&shown, &next) })?;
        shown = next;
    }
    Ok(encoder.into_inner()?)
}

/// The still that turns one image into the next.
fn difference(shown: &Pixmap, next: &Pixmap) -> Still<'static> {
    let width = next.width() as usize;
    let pairs = shown.pixels().iter().zip(next.pixels()).enumerate();
    let changes: Vec<(usize, usize, Rgb)> = pairs
        .filter(|(_, (old, new))| old != new)
        .map(|(at, (_, new))| (at % width, at / width, [new.red(), new.green(), new.blue()]))
        .collect();
    let columns = changes.iter().map(|change| change.0);
    let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
    let [top, bottom] = [changes.first(), changes.last()].map(|end| end.map_or(0, |at| at.1));

    let (mut palette, index_of) = choose_palette(changes.iter().map(|change| change.2));
    palette.resize(256, [0; 3]);
    let (still_width, still_height) = (right - left + 1, bottom - top + 1);
    let mut indices = vec![UNCHANGED; still_width * still_height];
    for (x, y, colour) in changes {
        indices[(y - top) * still_width + x - left] = index_of[&colour];
    }
    Still {
        left: left as u16,
        top: top as u16,
        width: still_width as u16,
        height: still_height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette.concat()),
        buffer: indices.into(),
        ..Still::default()
    }
}

/// The commonest colours, and the nearest of them to every colour. A general quantiser would
/// shift the flat colours a little in each still, and the patches would show.
fn choose_palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, FxHashMap<Rgb, u8>) {
    let mut counts: FxHashMap<Rgb, usize> = FxHashMap::default();
    for colour in pixels {
        *counts.entry(colour).or_default() += 1;
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (Reverse(counts[colour]), *colour));
    let palette = colours[..colours.len().min(UNCHANGED.into())].to_vec();
    let nearest = |colour: Rgb| {
        let distance = |entry: Rgb| -> u32 {
            entry.iter().zip(colour).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        (0..palette.len()).min_by_key(|&index| distance(palette[index])).unwrap_or(0) as u8
    };
    let index_of = colours.iter().map(|&colour| (colour, nearest(colour))).collect();
    (palette, index_of)
}
