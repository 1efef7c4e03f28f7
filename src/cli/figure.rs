//! The flags that every command that draws shares.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::render::{Crop, Format, Look};

#[derive(clap::Args)]
#[command(next_help_heading = "Figure")]
#[allow(clippy::struct_excessive_bools)] // Each is a flag.
pub struct FigureFlags {
    /// Use only black, white and greys; lines then differ by their dashes
    #[arg(long, visible_alias = "bw")]
    black_and_white: bool,
    /// Draw moves this many times as wide as usual
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    line_width: f64,
    /// The plot's width on paper; the text keeps its size [default: at most 10 in PDF and TeX]
    #[arg(long, value_name = "CM")]
    plot_width: Option<f64>,
    /// Show only a corner, a side or the centre, as in top-left, left:4 or bottom:20x6
    #[arg(long, value_name = "PLACE[:SIZE]")]
    crop: Option<Crop>,
    /// The title, in place of the picture's own
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the title
    #[arg(long, conflicts_with = "title")]
    no_title: bool,
    /// Leave out the line under the title
    #[arg(long)]
    no_caption: bool,
    /// Leave out the legend
    #[arg(long)]
    no_legend: bool,
    /// Leave out the axes' ticks and labels
    #[arg(long)]
    no_axes: bool,
    /// Leave out all of these: the title, the caption, the legend and the axes
    #[arg(long)]
    bare: bool,
}

impl FigureFlags {
    /// The look of the pictures that go to these files. Any mistake is found before the work.
    pub fn look<'a>(&self, files: impl IntoIterator<Item = &'a Path>) -> Result<Look> {
        let look = Look {
            title: self.title.clone().or((self.no_title || self.bare).then(String::new)),
            has_caption: !(self.no_caption || self.bare),
            has_legend: !(self.no_legend || self.bare),
            has_axes: !(self.no_axes || self.bare),
            is_black_and_white: self.black_and_white,
            line_width: self.line_width,
            plot_width: self.plot_width,
            crop: self.crop,
        };
        look.validate()?;
        let formats = files.into_iter().map(Format::of).collect::<Result<Vec<_>>>()?;
        ensure!(
            !formats.is_empty() || look == Look::default(),
            "the flags of a figure need a picture to draw, as in -o figure.pdf"
        );
        Ok(look)
    }
}
