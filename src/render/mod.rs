//! Pictures. Each kind lays itself out as a [`Figure`], which is SVG; PNG and GIF are that SVG
//! rendered with a built-in font, so all three agree on every machine.

mod animation;
mod board;
mod chart;
mod colour;
mod crossings;
pub(crate) mod explorer;
mod figure;
mod legend;
mod matrix;
mod plane;
mod raster;
mod shading;
mod svg;
mod table;
mod trail;

use std::path::Path;

use anyhow::{Result, bail};

pub(crate) use board::BoardPicture;
pub(crate) use chart::StrideChart;
pub(crate) use figure::Figure;
pub(crate) use matrix::{Dots, MatrixPicture};
pub(crate) use plane::{Leap, PlanePicture};
pub(crate) use shading::Shading;
pub(crate) use svg::escape;
pub(crate) use table::TableStyle;
pub(crate) use trail::Trail;

use crate::engine::budget::Budget;
use crate::engine::files;

/// Something that can be drawn.
pub(crate) trait Picture {
    /// Lays the picture out, with its plot cut into at most `layers` parts for an animation.
    fn figure(&self, layers: usize) -> Figure;

    /// Writes the picture, whole or not at all, in the format that the file's name asks for.
    fn save(&self, path: &Path, budget: &Budget) -> Result<()> {
        let bytes = match Format::of(path)? {
            Format::Svg => self.figure(1).svg().into_bytes(),
            Format::Png => raster::within(budget, || raster::png(&self.figure(1)))?,
            Format::Gif => {
                raster::within(budget, || animation::gif(&self.figure(animation::MAX_STILLS)))?
            }
        };
        files::write_whole(path, budget, |out| Ok(out.write_all(&bytes)?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Gif,
}

impl Format {
    /// The format that a file's extension names. Standard output, `-`, takes SVG.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            None if path == Path::new("-") => Ok(Self::Svg),
            _ => bail!("cannot draw {}: its name must end in .svg, .png or .gif", path.display()),
        }
    }
}
