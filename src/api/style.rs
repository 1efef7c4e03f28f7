//! The choices of a picture, as one flat list that is named as the flags of `destrier draw` are.

use anyhow::Result;

use crate::board::{Cover, Pseudotour};
use crate::render::Look;
use crate::run::draw::{self, Circuits};

/// What a picture shows, and how. Start from [`Style::default`], which suits a screen.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct Style {
    /// Which tour of the input, from 1.
    pub tour: usize,
    /// Mark each turn.
    pub turns: bool,
    /// Mark each crossing.
    pub crossings: bool,
    /// Shade the cells at which the tour loses turns against the lower bound.
    pub slack: bool,
    /// Number the visits. By default they are numbered on a small board with no marks.
    pub numbers: Option<bool>,
    /// Show the tour as a linking of these circuits. A linking's certificate has its own.
    pub circuits: Option<Cover>,
    /// Use only black, white and greys.
    pub black_and_white: bool,
    /// A multiple of the usual width of a move's line, from 0.1 to 10.
    pub line_width: f64,
    /// The plot's width on paper, in centimetres.
    pub plot_width: Option<f64>,
    /// Show only a part, such as `top-left`, `left:4` or `bottom:20x6`.
    pub crop: Option<String>,
    /// In place of the input's own title. An empty one leaves it out.
    pub title: Option<String>,
    /// Show the line under the title, which says what the checker found.
    pub caption: bool,
    /// Show the legend.
    pub legend: bool,
    /// Show the axes' ticks and labels.
    pub axes: bool,
}

impl Default for Style {
    fn default() -> Self {
        let look = Look::default();
        Self {
            tour: 1,
            turns: false,
            crossings: false,
            slack: false,
            numbers: None,
            circuits: None,
            black_and_white: look.is_black_and_white,
            line_width: look.line_width,
            plot_width: look.plot_width,
            crop: None,
            title: look.title,
            caption: look.has_caption,
            legend: look.has_legend,
            axes: look.has_axes,
        }
    }
}

impl Style {
    pub(super) fn for_drawing(&self) -> Result<draw::Style> {
        let circuits = match &self.circuits {
            Some(cover) => Circuits::Given(Pseudotour::new(cover.clone())?.cover().clone()),
            None => Circuits::OfCertificate,
        };
        let look = Look {
            title: self.title.clone(),
            has_caption: self.caption,
            has_legend: self.legend,
            has_axes: self.axes,
            is_black_and_white: self.black_and_white,
            line_width: self.line_width,
            plot_width: self.plot_width,
            crop: self.crop.as_deref().map(str::parse).transpose()?,
        };
        Ok(draw::Style {
            tour: self.tour,
            numbers: self.numbers,
            marks_turns: self.turns,
            marks_crossings: self.crossings,
            shades_slack: self.slack,
            circuits,
            look,
        })
    }
}
