//! Pictures. Each kind lays itself out as a [`Figure`], which is SVG. Every other format is made
//! from that SVG with a built-in font, so they all agree on every machine.

mod animation;
mod board;
mod chart;
mod colour;
mod crop;
mod crossings;
pub(crate) mod explorer;
mod figure;
mod legend;
mod look;
mod matrix;
mod paper;
mod pdf;
mod pen;
mod plane;
mod raster;
mod shading;
mod sheet;
mod svg;
mod table;
mod tikz;
mod trail;

use std::path::Path;

use anyhow::{Result, bail};

pub(crate) use board::{BoardPicture, Exchanged};
pub(crate) use chart::StrideChart;
pub(crate) use crop::Crop;
pub(crate) use figure::Figure;
pub(crate) use look::Look;
pub(crate) use matrix::{Dots, MatrixPicture};
pub(crate) use plane::{Leap, PlanePicture};
pub(crate) use shading::Shading;
pub(crate) use sheet::Sheet;
pub(crate) use svg::escape;
pub(crate) use table::TableStyle;
pub(crate) use tikz::escape as tex_escape;
pub(crate) use trail::Trail;

use crate::engine::budget::Budget;
use crate::engine::files;
use paper::Paper;

/// Something that can be drawn.
pub(crate) trait Picture {
    /// Lays the picture out, with its plot cut into at most `layers` parts for an animation.
    /// It sees to the crop, the lines' width and the pens; [`Figure::in_look`] does the rest.
    fn figure(&self, look: &Look, layers: usize) -> Figure;

    /// The bytes of the picture's file.
    fn render(&self, format: Format, look: &Look, budget: &Budget) -> Result<Vec<u8>> {
        look.validate()?;
        let figure = |layers| self.figure(look, layers).in_look(look, format);
        match format {
            Format::Svg => Ok(figure(1).svg().into_bytes()),
            Format::Png => raster::within(budget, || raster::png(&figure(1))),
            Format::Gif => {
                raster::within(budget, || animation::gif(&figure(animation::MAX_STILLS)))
            }
            Format::Pdf => raster::within(budget, || pdf::pdf(&Paper::of(&figure(1))?)),
            Format::Tikz => raster::within(budget, || tikz::tikz(&Paper::of(&figure(1))?)),
        }
    }

    /// Writes the picture, whole or not at all, in the format that the file's name asks for.
    fn save(&self, path: &Path, look: &Look, budget: &Budget) -> Result<()> {
        let bytes = self.render(Format::of(path)?, look, budget)?;
        files::write_whole(path, budget, |out| Ok(out.write_all(&bytes)?))
    }
}

/// The kinds of file that a picture can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// SVG.
    Svg,
    /// PNG.
    Png,
    /// A GIF in which the piece walks the tour.
    Gif,
    /// A PDF of one page.
    Pdf,
    /// A `tikzpicture`, for LaTeX.
    Tikz,
}

impl Format {
    /// The format that a file's extension names. Standard output, `-`, takes SVG.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("pdf") => Ok(Self::Pdf),
            Some("tex" | "tikz") => Ok(Self::Tikz),
            None if path == Path::new("-") => Ok(Self::Svg),
            _ => bail!(
                "cannot draw {}: its name must end in .pdf, .tex, .svg, .png or .gif",
                path.display()
            ),
        }
    }
}
